"""The solver beside Freecell Solver, on one core: python -m benchmarks.solver"""

import argparse
import json
import os
import subprocess
import time
from statistics import fmean, median, quantiles

from benchmarks.peer import replays, solve_deals
from eightoff import VARIANTS, Game, hint, solve
from eightoff.solver import catalog
from eightoff.solver.solving import DEFAULT_NODES, MAX_NODES
from eightoff.solver.surveying import Survey
from tests.servers import EIGHTOFF

DEALS = range(1, 1001)
FASTEST = {
    "eight-off": "eo",
    "eight-off-any": "lg",
    "eight-off-alternating": "ak",
    "eight-off-doubling": "eo",
    "bakers-game": None,
    "seahaven": "eo",
    "freecell": "lg",
}
"""The fastest preset whose lines all replay, as `python -m benchmarks.peer` finds it."""


def p99(values):
    return quantiles(values, n=100)[98]


def mean_moves(results):
    return fmean(len(result.line) for result in results if result.line)


def timed(function, *arguments):
    started = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - started, result


def row(measure, ours, theirs, unit, note):
    scale = {"ms": 1e3, "µs": 1e6}[unit]
    times = f"{ours * scale:.3g} {unit} | {theirs * scale:.4g} {unit} | {theirs / ours:.1f}×"
    print(f"| {measure} | {times} | {note} |", flush=True)


def whole_survey(name, presets):
    """A whole process solves 100,000 deals, and the peer every fifth of them."""
    command = [*EIGHTOFF, "survey", "1-100000", "--variant", name, "--jobs", "1", "--json"]
    runs, peers = [], {preset: [] for preset in presets}
    # In turns, so that a slow spell on the machine falls on both.
    for first in (1, 6, 11):
        runs.append(timed(subprocess.check_output, command))
        for preset, results in peers.items():
            results += solve_deals(name, preset, range(first, 100_001, 15))
    report = json.loads(runs[0][1])
    assert not report["unknown"]
    for preset, results in peers.items():
        note = f"{report['mean_moves']:.1f} against {mean_moves(results):.1f}"
        ours, theirs = median(run[0] for run in runs) / 100_000, fmean(r.seconds for r in results)
        row(f"{VARIANTS[name].title}, a whole `survey`; `-l {preset}`", ours, theirs, "µs", note)


def surveys():
    whole_survey("freecell", [FASTEST["freecell"]])
    whole_survey("eight-off", [FASTEST["eight-off"], "as"])


def shortest_and_hints():
    peer, solved, hinted = [], [], []
    for first in DEALS[::100]:
        deals = range(first, first + 100)
        peer += solve_deals("eight-off", "ve", deals)
        solved += [timed(solve, Game(deal).board, "shortest", DEFAULT_NODES) for deal in deals]
        hinted += [timed(hint, Game(deal).board) for deal in deals]
    theirs = [result.seconds for result in peer]
    assert all(solution.shortest for _, solution in solved if solution.line)
    par = fmean(len(solution.line) for _, solution in solved if solution.line)
    ours = fmean(seconds for seconds, _ in solved)
    note = f"{par:.2f} against {mean_moves(peer):.1f}"
    row("Eight Off shortest line, mean; `-l ve`", ours, fmean(theirs), "ms", note)

    pars = [catalog.look_up(VARIANTS["eight-off"], deal).par for deal in DEALS]
    excess = [len(h.line) / par - 1 for (_, h), par in zip(hinted, pars, strict=True) if par]
    note = f"{fmean(excess):.3%} over par; {excess.count(0) / len(excess):.1%} at par"
    row("Eight Off cold hint, p99; `-l ve`", p99([s for s, _ in hinted]), p99(theirs), "ms", note)


def other_variant(variant):
    ours, theirs, preset = [], [], FASTEST[variant.name]
    for _ in range(3):
        seconds, tally = timed(Survey(variant, "any", MAX_NODES).of, DEALS)
        peer = list(solve_deals(variant.name, preset, DEALS))
        ours.append(seconds / len(DEALS))
        theirs.append(fmean(result.seconds for result in peer))
    assert not tally.unknown
    lines = {deal: result.line for deal, result in zip(DEALS, peer, strict=True) if result.line}
    assert all(replays(variant, deal, line) for deal, line in lines.items())
    note = f"{tally.moves / tally.winnable:.1f} against {mean_moves(peer):.1f}"
    option = f"`-l {preset}`" if preset else "no preset"
    row(f"{variant.title}, mean; {option}", median(ours), median(theirs), "µs", note)


def other_variants():
    for name, variant in VARIANTS.items():
        if name not in ("eight-off", "freecell"):
            other_variant(variant)


PARTS = {"surveys": surveys, "variants": other_variants, "shortest": shortest_and_hints}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=", ".join(PARTS))
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print("| measure; peer's preset | ours | peer | faster by | moves |\n" + "| --- " * 5 + "|")
    for part in parser.parse_args().parts:
        PARTS[part]()
