"""Whom the check of endings catches, whom it accuses, and what it costs.

python -m benchmarks.fair_play [--wins N] [VARIANT ...]
"""

import argparse
import itertools
import random
import statistics
import subprocess
import time
from collections import Counter
from functools import partial

from benchmarks.peer import RULES
from eightoff import VARIANTS, Game
from eightoff.bots.baselines import greedy_line
from eightoff.site.fair_play.endings import is_solver_ending
from tests.honest import HELP, disguised, expert, helped, trying

# No setting was chosen on deals from here on.
FIRST_DEAL = 10_001
WINS_PER_HELPED_GAME = 5
WINS_PER_EXPERT_GAME = 20


def fc_solve(preset, game, chance):
    command = ["fc-solve", "-l", preset, *RULES[game.variant.name].split()]
    command += ["--max-iters", "10000", "-m", "-snx"]
    said = subprocess.run(command, input=f"{game.board}\n", text=True, capture_output=True).stdout
    return game.replay(said) if "This game is solveable" in said else game


PLAYERS = {
    "`greedy`": lambda game, chance: game.replay(greedy_line(game.board)),
    "careful": trying,
    "noisy": partial(trying, noise=2),
    "wandering": partial(trying, straying=0.15),
    "Freecell Solver, `-l as`": partial(fc_solve, "as"),
    "Freecell Solver, `-l ve`": partial(fc_solve, "ve"),
}


def wins(variant, players):
    """Each deal's different wins, with the name of the player, for ever."""
    for deal in itertools.count(FIRST_DEAL):
        seen = set()
        for name, play in players.items():
            game = play(Game(deal, variant), random.Random(f"{deal}:{name}"))
            if game.board.won and tuple(game.history) not in seen:
                seen.add(tuple(game.history))
                yield name, game


def checked(games):
    """The verdicts, and the milliseconds of processor time that each took."""
    verdicts, times = [], []
    for game in games:
        started = time.process_time()
        verdicts.append(is_solver_ending(game))
        times.append((time.process_time() - started) * 1000)
    return verdicts, times


def share(verdicts):
    return f"{sum(verdicts)} of {len(verdicts):,} ({statistics.mean(verdicts):.1%})"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def measure(variant, count):
    """Print the variant's row, and return each honest player's name and verdict."""
    names, honest = zip(*itertools.islice(wins(variant, PLAYERS), count), strict=True)
    chance = random.Random(variant)
    starts = chance.sample(honest, max(1, count // WINS_PER_HELPED_GAME))
    switched = map(helped, starts, itertools.cycle(HELP), itertools.repeat(chance))
    switched = [game for game in switched if game]
    hidden = [Game(g.deal, variant).replay(disguised(g.deal, g.history, variant)) for g in switched]
    experts = itertools.islice(wins(variant, {"": expert}), max(1, count // WINS_PER_EXPERT_GAME))

    accused, times = checked(honest)
    others = [checked(games) for games in (switched, hidden, [game for _, game in experts])]
    caught, caught_hidden, accused_experts = (share(verdicts) for verdicts, _ in others)
    longest = max(*times, *(max(spent) for _, spent in others))
    costs = (f"{ms:,.0f}" for ms in (statistics.median(times), statistics.mean(times), longest))
    row(f"`{variant}`", caught, caught_hidden, share(accused), accused_experts, *costs)
    return zip(names, accused, strict=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wins", type=int, default=800, help="honest wins of each variant")
    parser.add_argument("variants", nargs="*", metavar="VARIANT", default=list(VARIANTS))
    asked = parser.parse_args()
    shares = "caught", "in disguise", "honest wins accused", "expert's accused"
    row("variant", *shares, "median ms", "mean ms", "longest ms")
    row(*["---"] * 8)
    tally = Counter()
    for variant in asked.variants:
        tally.update(measure(variant, asked.wins))
    print("\n| player | wins | accused |\n| --- | --- | --- |")
    for name in PLAYERS:
        row(name, f"{tally[name, False] + tally[name, True]:,}", tally[name, True])


if __name__ == "__main__":
    main()
