"""A survey's scaling, memory and cost (Linux, two idle cores): python -m benchmarks.survey"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from eightoff.engine.deals import MAX_DEAL
from tests.servers import EIGHTOFF


def survey(first, deals, variant, *options):
    """Its seconds, and the most MB that any one of its processes held."""
    span = f"{first}-{first + deals - 1}"
    command = [*EIGHTOFF, "survey", span, "--variant", variant, *map(str, options)]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as running:
        _, status, usage = os.wait4(running.pid, 0)
    assert status == 0
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def row(title, deals, seconds):
    one, two = (median(times) / deals for times in zip(*seconds, strict=True))
    cells = f"{one * 1e6:.0f} | {two * 1e6:.0f} | {one / two:.2f}× | {one * MAX_DEAL / 3600:.0f}"
    print(f"| {title} | {cells} |", flush=True)


def scaling():
    print("| FreeCell | µs a deal, one core | two | gain | core-hours for every deal |")
    print("| --- " * 5 + "|")
    # One stretch from each of the shuffle's three forms.
    firsts = (10**9, 3 * 10**9, 6 * 10**9)
    seconds = [[survey(f, 150_000, "freecell", "--jobs", n)[0] for n in (1, 2)] for f in firsts]
    row("summary", 150_000, seconds)
    with tempfile.TemporaryDirectory() as folder:
        paths = {(first, n): Path(folder, f"{first}-{n}") for first in firsts for n in (1, 2)}
        seconds = [
            [survey(f, 25_000, "freecell", "--jobs", n, "--out", paths[f, n])[0] for n in (1, 2)]
            for f in firsts
        ]
        row(f"`--out`, {paths[firsts[0], 1].stat().st_size // 25_000} bytes a row", 25_000, seconds)


def memory():
    for deals in (10**6, 10**7):
        megabytes = survey(1, deals, "eight-off-any", "--jobs", 2)[1]
        print(f"{deals:,} deals: {megabytes:.0f} MB", flush=True)


PARTS = {"scaling": scaling, "memory": memory}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS, help=", ".join(PARTS))
    for part in parser.parse_args().parts:
        PARTS[part]()
