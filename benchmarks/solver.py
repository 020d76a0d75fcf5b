"""The solver beside Freecell Solver, on one core: python -m benchmarks.solver"""

import json
import os
import subprocess
import time
from statistics import fmean, median, quantiles

from benchmarks.peer import solve_deals
from eightoff import VARIANTS, Game, hint, solve
from eightoff.solver import catalog
from eightoff.solver.solving import DEFAULT_NODES, MAX_NODES
from eightoff.solver.surveying import survey
from tests.servers import EIGHTOFF

DEALS = range(1, 1001)


def p99(values):
    return quantiles(values, n=100)[98]


def mean_moves(results):
    return fmean(result.moves for result in results if result.moves)


def timed(function, *arguments):
    started = time.perf_counter()
    result = function(*arguments)
    return time.perf_counter() - started, result


def row(measure, ours, theirs, unit, note):
    scale = {"s": 1, "ms": 1e3, "µs": 1e6}[unit]
    times = f"{ours * scale:.3g} {unit} | {theirs * scale:.4g} {unit} | {theirs / ours:.1f}×"
    print(f"| {measure} | {times} | {note} |", flush=True)


def whole_survey():
    command = [*EIGHTOFF, "survey", "1-100000", "--jobs", "1", "--json"]
    runs, peer = [], []
    # In turns, so that a slow spell on the machine falls on both.
    for first in range(1, 100_000, 20_000):
        runs.append(timed(subprocess.check_output, command))
        peer += solve_deals("eight-off", "as", range(first, first + 20_000))
    report = json.loads(runs[0][1])
    assert (len(report["lost"]), report["unknown"]) == (130, [])
    note = f"{report['mean_moves']:.1f} against {mean_moves(peer):.1f}"
    ours, theirs = median(run[0] for run in runs), sum(result.seconds for result in peer)
    row("Eight Off, 100,000 deals: whole `survey` process; `-l as`", ours, theirs, "s", note)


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
    ours, theirs = [], []
    for _ in range(5):
        seconds, tally = timed(survey, variant, "any", MAX_NODES, False, DEALS)
        peer = solve_deals(variant.name, "as", DEALS)
        ours.append(seconds / len(DEALS))
        theirs.append(fmean(result.seconds for result in peer))
    assert not tally.unknown
    note = f"{tally.moves / tally.winnable:.1f} against {mean_moves(peer):.1f}"
    row(f"{variant.title}, mean; `-l as`", median(ours), median(theirs), "µs", note)


if __name__ == "__main__":
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print("| measure; peer's preset | ours | peer | faster by | moves |\n" + "| --- " * 5 + "|")
    whole_survey()
    shortest_and_hints()
    for other in list(VARIANTS.values())[1:]:
        other_variant(other)
