"""The ways that the one search can be run, and the weights that steer it."""

import tomllib
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from eightoff.engine.variants import Variant


class Mode(IntEnum):
    QUICK = 0
    """Any win. It is complete: when it runs out of positions, the game is lost."""
    SHORT = 1
    """A win shorter than a given one, with no promise to find it."""
    EXACT = 2
    """A shortest win. The weights only break ties."""


class Weights(NamedTuple):
    """What each feature of a position adds to its place in the queue, where lowest goes first.

    Weights change how soon a search ends and which line it finds, never its verdict or par.
    They are in weights.toml, and `benchmarks/tune.py` chooses them.
    """

    cost: int
    """Moves made, other than home."""
    bound: int
    live: int
    loose: int
    forced: int
    blocking: int
    """Loose cards above a lower card."""
    digging: int
    """Loose cards above the four that go home next."""
    digging_next: int
    """The same for the four after those."""
    parked: int
    parked_low: int
    """In a cell, and within four ranks of going home."""
    parked_kings: int
    crowded: int
    """Grows as the last three cells fill."""
    bases: int
    """Columns that do not start with a King."""
    king_bases: int
    loose_kings: int
    out_of_reach: int
    """How many more cells it would take to dig out the nearest card that goes home."""
    haste: int
    """In a quick search, how much better than its parent a child must be to be tried at once."""


class Strategy(NamedTuple):
    quick: tuple[Weights, ...]
    """Tried in turn. What misleads one seldom misleads the next, so all but the last quit early."""
    patience: int
    """The nodes that the first of them gets. Each later one gets four times as many."""
    short: Weights
    exact: Weights
    cheap: int
    """The nodes that a hint spends on proof. In alternating colours only endgames yield one."""


@cache
def strategy(variant: Variant) -> Strategy:
    row = tomllib.loads(Path(__file__).with_name("weights.toml").read_text())[variant.name]
    quick = tuple(Weights(*weights) for weights in row["quick"])
    short, exact = Weights(*row["short"]), Weights(*row["exact"])
    return Strategy(quick, row["patience"], short, exact, 75_000 if variant.by_suit else 1_000)
