"""One position to stand for all that differ from it only in which twin is which.

A card's suit matters only when it is wanted at home. Until then, twins can change names.
"""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.bits import turn
from eightoff.solver.native.c import Cards, Position
from eightoff.solver.native.positions import on_parents
from eightoff.solver.native.runs import on_first
from eightoff.solver.native.twins import both, either, pairs_above

SECOND_TWINS = cython.declare(Cards, 0xFFFF_FFFF_0000_0000)


@native
def exchanged(cards: Cards, pairs: Cards) -> Cards:
    return cards & ~pairs | turn(cards & pairs, 32)


@native
def swapped(position: Position, pairs: Cards) -> Position:
    """The position with these twins in each other's places. None may be loose or buried."""
    # One twin's first parent is the other's second.
    position.crossed ^= on_parents(position) & (pairs ^ on_first(pairs))
    position.crossed = exchanged(position.crossed, pairs)
    position.cells = exchanged(position.cells, pairs)
    position.bases = exchanged(position.bases, pairs)
    return position


@native
def in_order(position: Position, pairs: Cards) -> Position:
    """Swap some of these twins, so that positions which differ only by them mostly come out equal.

    The first twin takes a cell, or else a column's base. Two on parents take their first parents.
    """
    ahead: Cards = position.cells & ~both(position.cells)
    ahead |= position.bases & ~both(position.bases) & ~either(position.cells)
    going: Cards = pairs & either(ahead & SECOND_TWINS)
    while True:
        position = swapped(position, going)
        going = pairs & both(position.crossed)
        if not going:
            return swapped(position, crossed_runs(position, pairs))


@native
def crossed_runs(position: Position, pairs: Cards) -> Cards:
    """Twin runs from two columns' bases, as far as both go, where the longer goes on crossed."""
    stacked: Cards = both(on_parents(position))
    level: Cards = 0
    ends: Cards = pairs & both(position.bases)
    while ends:
        level |= ends
        ends = on_first(ends) & stacked & pairs
    runs: Cards = 0
    ends = level & pairs_above(either(position.crossed) & ~stacked)
    while ends:
        runs |= ends
        ends = pairs_above(ends & stacked)
    return runs
