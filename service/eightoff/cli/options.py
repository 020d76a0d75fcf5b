"""Options that several commands share."""

import os
from typing import get_args

import click

from eightoff.engine.variants import EIGHT_OFF, VARIANTS, find_variant
from eightoff.solver.solving import DEFAULT_NODES, MAX_NODES, Goal


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


variant = click.option(
    "--variant",
    default=EIGHT_OFF.name,
    show_default=True,
    callback=lambda _context, _option, name: find_variant(name),
    help=", ".join(VARIANTS),
)
goal = click.option(
    "--goal",
    type=click.Choice(get_args(Goal), case_sensitive=False),
    default="any",
    show_default=True,
)
max_nodes = click.option(
    "--max-nodes",
    type=click.IntRange(1, MAX_NODES),
    default=DEFAULT_NODES,
    show_default=True,
    help="The most positions to store for one deal.",
)
jobs = click.option("--jobs", type=click.IntRange(1), default=cores, show_default="one a core")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
