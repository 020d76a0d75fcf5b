"""What judging costs beside a hint, and how often easy ways solve: python -m benchmarks.puzzles"""

import random
import time
from pathlib import Path
from statistics import fmean, quantiles
from tempfile import TemporaryDirectory

from eightoff import VARIANTS, puzzle
from eightoff.api import create_app
from eightoff.bots.baselines import greedy_line
from eightoff.puzzles import shipped
from eightoff.settings import Settings

SAMPLE = 30


def sample(variant):
    return map(puzzle, list(shipped.table(variant))[:SAMPLE])


def timed(client, path, body):
    started = time.process_time()
    reply = client.post(path, json=body)
    assert reply.status_code == 200, reply.json
    return (time.process_time() - started) * 1e3


def costs(client, variant, chance):
    """Each move of the solution, and a random move in its place. No answer is in the cache."""
    judging, hinting = [], []
    for task in sample(variant):
        for made, right in enumerate(task.solution):
            before = task.solution[:made]
            for move in sorted({right, chance.choice(task.judge(before).game.legal_moves())}):
                moves = [*before, move]
                judging.append(timed(client, f"/puzzles/{task.id}/moves", {"moves": moves}))
                game = task.judge(moves).game
                asked = {"variant": variant, "deal": game.deal, "history": game.history}
                hinting.append(timed(client, "/hint", asked))
    cells = (f"{fmean(ms):.2f} / {quantiles(ms, n=100)[98]:.1f} |" for ms in (judging, hinting))
    print(f"| {variant} | {len(judging)} |", *cells, f"{fmean(judging) / fmean(hinting):.2f} |")


def easy_ways(variant, chance):
    at_random, first_wrong, greedy = [], [], []
    for task in sample(variant):
        line = greedy_line(task.game.board)
        first_wrong.append(task.judge(line[:1]).status == "failed")
        greedy.append(task.judge(line).status == "solved")
        for _ in range(5):
            moves, judged = [], task.judge()
            while judged.status == "playing":
                moves.append(chance.choice(judged.game.legal_moves()))
                judged = task.judge(moves)
            at_random.append(judged.status == "solved")
    print(f"| {variant} |", *(f"{fmean(x):.0%} |" for x in (at_random, first_wrong, greedy)))


def main(folder):
    client = create_app(
        Settings(rate_limit=None, log_requests=False, data_dir=folder)
    ).test_client()
    chance = random.Random(1)
    print("| variant | moves | judging, mean / p99 ms | hint | ratio of means |")
    for variant in VARIANTS:
        costs(client, variant, chance)
    print("\n| variant | random play solves | greedy's first move fails | greedy solves |")
    for variant in VARIANTS:
        easy_ways(variant, chance)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
