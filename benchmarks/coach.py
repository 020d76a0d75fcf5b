"""Plans and reviews: python -m benchmarks.coach [PYTHON]

PYTHON is the interpreter of another installed version, whose review is timed on the same games.
"""

import random
import subprocess
import sys
import time
from itertools import pairwise
from statistics import fmean, quantiles

import orjson

from eightoff import VARIANTS, Game, deal_info, hint, solve
from eightoff.coach.plans import plan_for
from tests.games import wandering, wandering_win

# It reads one game a line, and answers with its time and what its review could tell.
REVIEWER = """
import json, sys, time
from eightoff import Game, review
review(Game(9999, "freecell"), 1000)
for line in sys.stdin:
    deal, variant, history = json.loads(line)
    game = Game(deal, variant).replay(history)
    started = time.process_time()
    found = review(game)
    print(json.dumps({
        "seconds": time.process_time() - started,
        "key": bool(found.summary.key_moves),
        "exact": sum(move.wasted is not None for move in found.moves),
        "pinned": sum(move.at_least for move in found.moves),
        "wasted": found.summary.wasted,
    }), flush=True)
"""
OVER_PAR = 5


def plans(variant, deals):
    """Follow hints to the win. Each is a fresh search, so the goal could change at any move."""
    seconds, kept = [], []
    for deal in deals:
        game, seen = Game(deal, variant), []
        while line := hint(game.board).line:
            started = time.thread_time()
            seen.append(plan_for(game.board, line))
            seconds.append(time.thread_time() - started)
            game.play(line[0])
        kept += [
            (now.goal, now.card, now.column) == (then.goal, then.card, then.column)
            for then, now in pairwise(seen)
            if then.moves[1:]
        ]
    times = f"{fmean(seconds) * 1e3:.2f} | {quantiles(seconds, n=100)[98] * 1e3:.2f}"
    print(f"| {variant} | {len(seconds):,} | {times} | {fmean(kept):.1%} |", flush=True)


def reviews(reviewers, title, games):
    """The versions take turns on each game, so that a slow spell falls on both."""
    results = {name: [] for name in reviewers}
    for game in games:
        for name, reviewer in reviewers.items():
            reviewer.stdin.write(orjson.dumps([game.deal, game.variant.name, game.history]) + b"\n")
            results[name].append(orjson.loads(reviewer.stdout.readline()))
    moves = sum(len(game.history) for game in games)
    for name, found in results.items():
        total = {figure: sum(one[figure] for one in found) for figure in found[0]}
        cells = [
            f"{total['key'] / len(games):.1%}",
            f"{total['pinned'] / total['wasted']:.1%}",
            f"{total['exact'] / moves:.1%}",
            f"{total['seconds'] / len(games) * 1e3:.0f}",
        ]
        print(f"| {title} | {len(games)} | {name} | {' | '.join(cells)} |", flush=True)


def poor_opening(game, chance):
    """Follow a hint's line to the win, but try a random move at half of the first ten turns.

    These are the hardest games to review, since all their slips lie where proof costs most.
    """
    line = hint(game.board).line
    while line:
        if len(game.history) < 10 and chance.random() < 0.5:
            stray = Game(board=game.board).replay([chance.choice(game.legal_moves())])
            if solve(stray.board, max_nodes=20_000).line:
                line = stray.history + hint(stray.board).line
        game.play(line.pop(0))
    return game


def wins_over_par(play, variant, deals):
    for deal in deals:
        par = deal_info(deal, variant).par
        game = play(Game(deal, variant), random.Random(deal))
        if par and len(game.history) >= par + OVER_PAR:
            yield game


def main(peer=None):
    print("| variant | plans | mean ms | p99 ms | goal kept |")
    for variant in VARIANTS.values():
        plans(variant.name, range(1, 11 if variant.by_suit else 6))

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    reviewers = {
        name: subprocess.Popen([python, "-c", REVIEWER], bufsize=0, **pipes)
        for name, python in (("this", sys.executable), ("peer", peer))
        if python
    }
    print("\n| games | count | version | key move | waste pinned | exact | CPU ms a game |")
    # No setting was chosen on these deals.
    for variant in VARIANTS:
        deals = range(101, 161 if variant == "freecell" else 111)
        reviews(reviewers, variant, [*wins_over_par(wandering_win, variant, deals)])
    games = [*wins_over_par(poor_opening, "freecell", range(101, 251))]
    reviews(reviewers, "freecell, poor openings", games)
    reviews(reviewers, "one card from cell to cell", [Game(1).replay(wandering(10_000))])
    for reviewer in reviewers.values():
        reviewer.communicate()


if __name__ == "__main__":
    main(*sys.argv[1:])
