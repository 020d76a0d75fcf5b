"""The ways that the one search can be run, and the weights that steer it."""

import tomllib
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from eightoff.engine.variants import VARIANTS, Variant
from eightoff.solver._search import Weights


class Mode(IntEnum):
    QUICK = 0
    """Any win. It is complete: when it runs out of positions, the game is lost."""
    EXACT = 1
    """A shortest win, where the weights only break ties; or failing proof, a short one."""
    WARY = 2
    """QUICK for hard positions in alternating colours: slower to start, but far harder to trap."""
    HASTY = 3
    """QUICK by the likeliest steps alone, in alternating colours. It never proves a game lost."""
    BLIND = 4
    """QUICK in alternating colours, but forgetting which twin is which until one is wanted at home.
    Its wins may not be real, so it only proves a game lost."""


class Try(NamedTuple):
    mode: Mode
    weights: Weights
    patience: int
    """The nodes after which it gives up."""


class Strategy(NamedTuple):
    tries: tuple[Try, ...]
    """Made in turn, to find any win. What misleads one seldom misleads the next."""
    thorough: tuple[Mode, Weights]
    """The search that follows them, with all the nodes that are left."""
    exact: Weights
    cheap: int
    """The nodes that a hint spends on proof. In alternating colours only endgames yield one."""


def _nearest(variant: Variant) -> str:
    """The named game that plays most like this one: weights are tuned only for those."""

    def distance(named: Variant) -> tuple[int, ...]:
        return (
            named.by_suit != variant.by_suit,
            named.kings_only != variant.kings_only,
            abs(named.cells - variant.cells),
            named.doubling != variant.doubling,
        )

    return min(VARIANTS.values(), key=distance).name


@cache
def strategy(variant: Variant) -> Strategy:
    row = tomllib.loads(Path(__file__).with_name("weights.toml").read_text())[_nearest(variant)]
    features = row["weights"]
    columns = {name: feature["quick"] for name, feature in features.items() if "quick" in feature}
    *weights, last = (
        Weights(**dict(zip(columns, column, strict=True)))
        for column in zip(*columns.values(), strict=True)
    )
    *modes, thorough = (Mode[name.upper()] for name in row["modes"])
    tries = tuple(Try(*each) for each in zip(modes, weights, row["patience"], strict=True))
    exact = Weights(**{name: feature.get("exact", 0) for name, feature in features.items()})
    return Strategy(tries, (thorough, last), exact, 75_000 if variant.by_suit else 1_000)
