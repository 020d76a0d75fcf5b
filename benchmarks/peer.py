"""Freecell Solver, in this process, through the library of Debian's freecell-solver-bin.

python -m benchmarks.peer tries each of its presets on each variant, to find the fastest.
"""

import argparse
import ctypes
import ctypes.util
import math
import time
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from eightoff import VARIANTS, Game, IllegalMove, deal_info
from eightoff.engine.moves import FIRST_CELL, HOME, Move
from eightoff.engine.rules import check

# Freecell Solver has no counterpart of eight-off-doubling's run limit. Every Eight Off win is a win
# there too, so it plays Eight Off.
RULES = {
    "eight-off": "-g eight_off",
    "eight-off-any": "-g eight_off --empty-stacks-filled-by any",
    "eight-off-alternating": "-g eight_off --sequences-are-built-by alternate_color",
    "eight-off-doubling": "-g eight_off",
    "bakers-game": "-g bakers_game",
    "seahaven": "-g seahaven",
    "freecell": "-g freecell",
}
PRESETS = Path("/usr/share/freecell-solver/presetrc")

# For each of the library's kinds of move, the first pile of its source and of its target.
_PILES = [
    *((0, 0), (0, FIRST_CELL), (FIRST_CELL, 0), (FIRST_CELL, FIRST_CELL)),
    *((0, HOME), (FIRST_CELL, HOME)),
]


class Result(NamedTuple):
    seconds: float
    line: list[Move] | None
    positions: int


def solve_deals(variant, preset, deals, most_positions=-1):
    """Only the library's solve call is timed: not dealing, recycling or reading the line."""
    library = ctypes.CDLL(ctypes.util.find_library("freecell-solver"))
    library.freecell_solver_user_alloc.restype = ctypes.c_void_p
    solver = ctypes.c_void_p(library.freecell_solver_user_alloc())
    words = f"{f'-l {preset}' if preset else ''} {RULES[variant]}".encode().split()
    error, last = ctypes.c_char_p(), ctypes.c_int()
    failed = library.freecell_solver_user_cmd_line_parse_args_with_file_nesting_count(
        *(solver, len(words), (ctypes.c_char_p * len(words))(*words), 0),
        *((ctypes.c_char_p * 1)(), None, None, ctypes.byref(error), ctypes.byref(last), -1, None),
    )
    assert not failed, error.value
    library.freecell_solver_user_limit_iterations_long(solver, ctypes.c_long(most_positions))
    try:
        for deal in deals:
            text = f"{Game(deal, variant).board}\n".encode()
            start = time.thread_time()
            solved = library.freecell_solver_user_solve_board(solver, text) == 0
            seconds = time.thread_time() - start
            line = list(_moves(library, solver)) if solved else None
            yield Result(seconds, line, library.freecell_solver_user_get_num_times(solver))
            library.freecell_solver_user_recycle(solver)
    finally:
        library.freecell_solver_user_free(solver)


def _moves(library, solver):
    move = (ctypes.c_ubyte * 4)()
    while library.freecell_solver_user_get_next_move(solver, move) == 0:
        kind, source, target, length = move
        sources, targets = _PILES[kind]
        target = HOME if targets == HOME else targets + target
        yield Move(sources + source, target, 1 if kind else length)


def replays(variant, deal, line):
    board = Game(deal, variant).board.copy()
    try:
        for move in line:
            board.shift(move.source, move.target, check(board, move))
    except IllegalMove:
        return False
    return board.won


def presets():
    """None, for no preset, and the short name of each."""
    names = [line for line in PRESETS.read_text().splitlines() if line.startswith("name=")]
    return [None, *(name.removeprefix("name=") for name in names[1::2])]


def trial(variant, preset, deals, most_seconds):
    """Its seconds, illegal lines and missed wins, or None once it has taken too long."""
    seconds = illegal = missed = 0
    for deal, result in zip(deals, solve_deals(variant, preset, deals, 500_000), strict=True):
        seconds += result.seconds
        if seconds > most_seconds:
            return None
        if result.line:
            illegal += not replays(variant, deal, result.line)
        else:
            missed += deal_info(deal, variant).winnable
    return seconds, illegal, missed


def compare_presets(variant, deals):
    """Print a row for each preset that comes near the fastest so far whose lines all replay."""
    fastest = math.inf
    for preset in sorted(presets(), key=lambda name: name not in ("as", "lg")):
        # Some presets crash the library under rules that they were not made for.
        with ProcessPoolExecutor(1) as apart:
            try:
                tried = apart.submit(trial, variant, preset, deals, fastest * 1.1).result()
            except BrokenExecutor:
                print(f"| `{variant}` | {preset} | crashed | | |", flush=True)
                continue
        if tried:
            seconds, illegal, missed = tried
            each = seconds / len(deals) * 1e6
            print(f"| `{variant}` | {preset} | {each:.0f} | {illegal} | {missed} |", flush=True)
            fastest = fastest if illegal else min(fastest, seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=VARIANTS)
    parser.add_argument("--deals", type=int, default=1000)
    args = parser.parse_args()
    print("| variant | preset | µs a deal | illegal lines | wins missed |\n" + "| --- " * 5 + "|")
    for name in args.variants:
        compare_presets(name, range(1, args.deals + 1))
