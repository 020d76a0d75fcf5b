"""Tunes one set of search weights, and prints it for solver/weights.toml.

It scores by counted work, so a run repeats exactly, and on deals that no benchmark or table uses.
"""

import argparse
import itertools
import random
from dataclasses import asdict
from statistics import fmean, pstdev

from eightoff import VARIANTS
from eightoff.solver._search import Weights
from eightoff.solver.native_bridge import ANY_LENGTH, solver_for
from eightoff.solver.strategies import Mode, strategy

FIRST_DEAL = 2_000_001
UNSOLVED_GAP = 20
"""A search that finds no line is scored as if it had found one this far above the bound."""
PAIRS = 16
GAP_NODES = 4000
AWKWARDNESS = {"homeless", "placeable", "burden", "stacked"}
STIFFNESS = {"aces", "short_runs", "long_runs", "burying", "built_over"}
STIFFNESS |= {"free_loose", "free_bases", "parked_pairs"}
UNUSED = {
    Mode.HASTY: {"bound", "repeats", *AWKWARDNESS},
    Mode.QUICK: {"bound", "repeats", *AWKWARDNESS, *STIFFNESS},
    Mode.WARY: {"bound", *AWKWARDNESS, *STIFFNESS},
    Mode.EXACT: {"haste", "repeats", *STIFFNESS},
}
STRIDES = dict.fromkeys(("cost", "live", "digging", "digging_next", "crowded", "haste"), 0.4)
"""These features change by more from one position to the next, so their weights move by less."""


def search(solver, deal, mode, weights, budget, proof=None):
    solver.load_deal(deal)
    proof = proof or (budget // 8 if mode == Mode.EXACT else budget)
    return solver.solve(mode, weights, budget, ANY_LENGTH, proof, budget)


def training_deals(variant, count, after, gap):
    """Winnable deals that the first `after` tries give up on, or with a wide `gap`."""
    solver, plan = solver_for(variant), strategy(variant)

    def is_wanted(deal):
        if any(search(solver, deal, *each)[0] for each in plan.tries[:after]):
            return False
        if gap:
            least = search(solver, deal, Mode.EXACT, plan.exact, GAP_NODES, GAP_NODES)[3]
            return least - solver.lower_bound() >= gap
        # No order of search shortens the proof that a deal is lost.
        return not search(solver, deal, Mode.QUICK, plan.thorough[1], 5000)[1]

    return list(itertools.islice(filter(is_wanted, itertools.count(FIRST_DEAL)), count))


def rounded(weights):
    return {name: round(weight) for name, weight in weights.items()}


def results(variant, mode, weights, deals, budget):
    """Each deal's work and line length. Giving up costs as much again, for the next try."""
    solver, weights = solver_for(variant), Weights(**rounded(weights))
    for deal in deals:
        if line := search(solver, deal, mode, weights, budget)[0]:
            yield solver.work(), len(line) // 2
        elif mode == Mode.EXACT:
            yield solver.work(), solver.lower_bound() + UNSOLVED_GAP
        else:
            yield solver.work() + 2 * budget, 100


def tune(cost, centre, deals, rounds, spread, sample):
    """An evolution strategy: step down the slope that pairs of opposite trials show.

    Each pair draws new deals, so that luck on a few is not learned.
    """
    chance, path = random.Random(0), []

    def slope(step):
        drawn = chance.sample(deals, sample)
        up, down = ({k: w + sign * step[k] for k, w in centre.items()} for sign in (1, -1))
        return cost(up, drawn) - cost(down, drawn)

    for _ in range(rounds):
        steps = [
            {name: chance.gauss(0, spread * STRIDES.get(name, 1)) for name in centre}
            for _ in range(PAIRS)
        ]
        slopes = [slope(step) for step in steps]
        scale = 2 * (pstdev(slopes) or 1)
        centre = {
            name: weight - fmean(s * d[name] for s, d in zip(slopes, steps, strict=True)) / scale
            for name, weight in centre.items()
        }
        path.append(centre)
    # Each round's step is mostly luck, which cancels over many.
    return {name: fmean(each[name] for each in path[rounds * 2 // 3 :]) for name in centre}


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=VARIANTS)
    parser.add_argument("--after", type=int, default=0, help="tune the try that follows so many")
    parser.add_argument("--exact", action="store_true", help="tune the exact search instead")
    parser.add_argument("--gap", type=int, default=0, help="par is this far above the bound")
    parser.add_argument("--deals", type=int, default=5000)
    parser.add_argument("--sample", type=int, default=24, help="the deals of one trial")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--spread", type=float, default=15, help="the size of a trial's step")
    parser.add_argument("--budget", type=int, help="a try's patience, or else 2,000")
    parser.add_argument("--work-per-move", type=float, default=2, help="the price of length")
    parser.add_argument("--cells", type=int, help="fewer cells make hard deals common")
    args = parser.parse_args(arguments)

    plan = strategy(VARIANTS[args.variant])
    mode, start, patience = [*plan.tries, (*plan.thorough, 2000)][args.after]
    if args.exact:
        mode, start, patience = Mode.EXACT, plan.exact, 2000
    variant, budget = VARIANTS[args.variant].with_rules(cells=args.cells), args.budget or patience
    unused = UNUSED[mode] | (AWKWARDNESS if variant.by_suit else set())
    start = {name: weight for name, weight in asdict(start).items() if name not in unused}
    deals = training_deals(variant, args.deals, args.after, args.gap)

    def cost(weights, drawn):
        # The root keeps a few long searches from drowning the rest.
        scored = results(variant, mode, weights, drawn, budget)
        return fmean((work + args.work_per_move * (moves - 52)) ** 0.5 for work, moves in scored)

    tuned = rounded(tune(cost, start, deals, args.rounds, args.spread, args.sample))
    for weights in (start, tuned):
        work, moves = map(fmean, zip(*results(variant, mode, weights, deals, budget), strict=True))
        print(f"{weights}  # {work:.0f} work, {moves:.2f} moves")
    return tuned


if __name__ == "__main__":
    main()
