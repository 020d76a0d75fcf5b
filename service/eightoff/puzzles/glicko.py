"""Glicko-2, as Mark Glickman sets it out in "Example of the Glicko-2 system".

The `glicko2` package on PyPI takes the rating for the deviation when it updates the volatility.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple


class Rating(NamedTuple):
    rating: float
    deviation: float
    volatility: float


NEW_PLAYER = Rating(1500.0, 350.0, 0.06)
FIRST_DEVIATION = 200.0
"""A shipped puzzle's. It is wide because its first rating comes from simulated players."""
PROVISIONAL = 110.0
"""A player whose deviation is above this has tried too few puzzles to be ranked."""

_SCALE = 400 / math.log(10)
_TAU = 0.5
_TOLERANCE = 1e-6


def rated(player: Rating, results: Sequence[tuple[Rating, float]]) -> Rating:
    """The rating after one period. A result is an opponent, and 1 for a win or 0 for a loss."""
    information = surprise = 0.0
    for opponent, score in results:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        expected = chance(weight * (player.rating - opponent.rating))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    variance, volatility = (player.deviation / _SCALE) ** 2, player.volatility
    if information:
        volatility = _volatility(volatility, variance + 1 / information, surprise / information)
    variance = 1 / (1 / (variance + volatility**2) + information)
    deviation = min(_SCALE * math.sqrt(variance), NEW_PLAYER.deviation)
    return Rating(player.rating + _SCALE * variance * surprise, deviation, volatility)


def chance(lead: float) -> float:
    """How often the side wins whose rating is higher by `lead`."""
    return (1 + math.tanh(lead / _SCALE / 2)) / 2


def _volatility(old: float, variance: float, improvement: float) -> float:
    """The paper's step 5: the root of `slope`, by the Illinois method."""
    start = math.log(old**2)

    def slope(x: float) -> float:
        total = variance + math.exp(x)
        return math.exp(x) * (improvement**2 - total) / (2 * total**2) - (x - start) / _TAU**2

    if improvement**2 > variance:
        b = math.log(improvement**2 - variance)
    else:
        b = start - _TAU
        while slope(b) < 0:
            b -= _TAU
    a, at_a, at_b = start, slope(start), slope(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = slope(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return math.exp(a / 2)
