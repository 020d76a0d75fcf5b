"""Do first ratings mean anything? python -m benchmarks.puzzles_ratings [PUZZLES A VARIANT]

The players here had no part in those ratings. They use no proof and no table of temptations: each
looks ahead along as many lines as it can hold, and plays the one that ends on the tidiest board.
"""

import random
import sys
from bisect import bisect
from statistics import fmean, median

from eightoff import VARIANTS, puzzle
from eightoff.coach.progress import disorder, identity
from eightoff.engine.moves import HOME
from eightoff.engine.notation import write_move
from eightoff.engine.rules import legal_moves
from eightoff.puzzles import shipped
from eightoff.puzzles.glicko import FIRST_DEVIATION, NEW_PLAYER, rated
from eightoff.puzzles.search import cards_home, over_next_cards, played

WIDTHS = (2, 8, 32)
PAST_THE_GOAL = 3
BANDS = (1300, 1500, 1700, 1900)
RUNS, TRIES = 200, 100


def untidiness(board):
    nearest = min((len(over) for _, over in over_next_cards(board)), default=0)
    return disorder(board) - board.cells.count(None) + nearest


def solves(task, width, chance):
    start = task.game.board
    wanted = cards_home(start) + 1 if task.kind == "save" else 52
    lines, seen, met = [(start, [], 0)], {identity(start)}, []
    while lines:
        longer = []
        for board, line, made in lines:
            for move in legal_moves(board):
                after, count = played(board, move), made + (move.target != HOME)
                limit = task.max_moves + PAST_THE_GOAL * (cards_home(board) >= wanted)
                if count <= limit and identity(after) not in seen:
                    seen.add(identity(after))
                    longer.append((after, [*line, write_move(board, *move)], count))
        scored = [(untidiness(entry[0]) + chance.random(), entry) for entry in longer]
        met += [(score, line) for score, (board, line, _) in scored if cards_home(board) >= wanted]
        lines = [entry for _, entry in sorted(scored)[:width]]
    return bool(met) and task.judge(min(met)[1]).status == "solved"


def career(results, chance):
    """A new player's rating after each try, always given a puzzle near it."""
    player, untried, ratings = NEW_PLAYER, results.copy(), []
    for _ in range(TRIES):
        untried.sort(key=lambda result: abs(result[0] - player.rating))
        rating, solved = untried.pop(chance.randrange(30))
        opponent = NEW_PLAYER._replace(rating=rating, deviation=FIRST_DEVIATION)
        player = rated(player, [(opponent, solved)])
        ratings.append(player)
    return ratings


def main(size=100):
    chance = random.Random(1)
    ids = [i for name in VARIANTS for i in list(shipped.table(name))[: int(size)]]
    tasks = list(map(puzzle, ids))
    results = {w: [(task.rating, solves(task, w, chance)) for task in tasks] for w in WIDTHS}

    print("| first rating from | puzzles |", *(f"solved with {w} lines |" for w in WIDTHS))
    for band, least in enumerate((0, *BANDS)):
        rows = [[s for rating, s in results[w] if bisect(BANDS, rating) == band] for w in WIDTHS]
        print(f"| {least} | {len(rows[0])} |", *(f"{fmean(row):.0%} |" for row in rows))

    print(f"\n| lines | mean rating after {TRIES} | median error after 5, 10, 30, 60 | deviation |")
    for width in WIDTHS:
        careers = [career(results[width], chance) for _ in range(RUNS)]
        level = fmean(ratings[-1].rating for ratings in careers)
        errors = (median(abs(r[n - 1].rating - level) for r in careers) for n in (5, 10, 30, 60))
        deviation = fmean(ratings[29].deviation for ratings in careers)
        print(f"| {width} | {level:.0f} |", *(f"{e:.0f}" for e in errors), f"| {deviation:.0f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
