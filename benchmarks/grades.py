"""Whether the difficulty grades separate, and winnability: python -m benchmarks.grades"""

import argparse
import itertools
import random
from collections import Counter
from statistics import fmean, median

from benchmarks.peer import solve_deals
from eightoff import VARIANTS, Game
from eightoff.bots.baselines import greedy_line
from eightoff.engine.deals import read_span
from eightoff.solver import catalog

DEALS = range(1, catalog.DEALS + 1)

# Blake and Gent, "The Winnability of Klondike Solitaire and Many Other Patience Games".
PUBLISHED = {"eight-off": 99.8805, "bakers-game": 75.053, "seahaven": 89.332, "freecell": 99.998881}


def greedy_player_wins(variant, deal):
    game = Game(deal, variant)
    return game.replay(greedy_line(game.board)).board.won


def by_grade(variant):
    deals = {grade: [] for grade in catalog.DIFFICULTIES}
    for deal in DEALS:
        if grade := catalog.look_up(variant, deal).difficulty:
            deals[grade].append(deal)
    return deals.values()


def mean_par(variant, deals):
    return fmean(par for deal in deals if (par := catalog.look_up(variant, deal).par))


def separation(variant, sample):
    """A table row, with a figure for each grade in each cell."""
    grades = by_grade(variant)
    samples = [random.Random(0).sample(deals, sample) for deals in grades]
    searches = [solve_deals(variant.name, "as", deals) for deals in samples]
    cells = [
        [f"{len(deals):,}" for deals in grades],
        [f"{mean_par(variant, deals):.1f}" for deals in grades],
        [f"{median(result.positions for result in results):,.0f}" for results in searches],
    ]
    return " | ".join([f"| `{variant.name}`", *map(" / ".join, cells)]) + " |"


def foresight(variant, deals):
    """A row with the AUC: the chance that a deal that `greedy` loses is graded above a win."""
    ranks = {True: Counter(), False: Counter()}
    for deal in deals:
        if grade := catalog.look_up(variant, deal).difficulty:
            ranks[greedy_player_wins(variant, deal)][catalog.DIFFICULTIES.index(grade)] += 1
    pairs = itertools.product(ranks[True].items(), ranks[False].items())
    right = sum(wins * losses * ((a < b) + (a == b) / 2) for (a, wins), (b, losses) in pairs)
    won = ranks[True]
    rates = " / ".join(f"{won[n] / (won[n] + ranks[False][n]):.0%}" for n in range(4))
    return f"| `{variant.name}` | {rates} | {right / won.total() / ranks[False].total():.3f} |"


def winnability():
    print("\n| variant | lost | winnable | published | 95% sampling error |\n" + "| --- " * 5 + "|")
    for name, variant in VARIANTS.items():
        lost = sum(not catalog.look_up(variant, deal).winnable for deal in DEALS)
        theirs = " | "
        if percent := PUBLISHED.get(name):
            theirs = f"{percent}% | ±{1.96 * (percent * (100 - percent) / len(DEALS)) ** 0.5:.3f}"
        print(f"| `{name}` | {lost:,} | {1 - lost / len(DEALS):.3%} | {theirs} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=VARIANTS)
    parser.add_argument("--sample", type=int, default=300, help="deals of each grade to play")
    parser.add_argument("--greedy", type=read_span, metavar="LO-HI", help="deals for it to play")
    args = parser.parse_args()
    if args.greedy:
        print("| variant | `greedy` wins | AUC |\n" + "| --- " * 3 + "|")
        for name in args.variants:
            print(foresight(VARIANTS[name], args.greedy), flush=True)
    else:
        print("| variant | deals | mean par | positions |\n" + "| --- " * 4 + "|")
        for name in args.variants:
            print(separation(VARIANTS[name], args.sample), flush=True)
        winnability()
