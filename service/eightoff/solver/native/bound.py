"""A lower bound on the moves left: how many loose cards must move, even with endless cells.

Forced cards always must. The others must only to break a deadlock, where each suit's next card is
under a card that waits for another suit's. The fewest that break them all is found exactly.
"""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.bits import GOLDEN, below_lowest, bit, suit_of
from eightoff.solver.native.c import Cards, MemoKeys, MemoValues, count, lowest, memset
from eightoff.solver.native.layout import Layout


@cython.final
@cython.cclass
class Bound:
    layout: Layout
    keys: MemoKeys
    values: MemoValues
    """A memo in which a newer entry replaces an older, so its size is fixed."""

    @native
    def clear(self) -> cython.void:
        memset(self.keys, 0, cython.sizeof(MemoKeys))

    @native
    def of(self, loose: Cards) -> cython.int:
        return count(loose & self.layout.forced) + self.deadlocks(loose & ~self.layout.forced)

    @native
    def deadlocks(self, loose: Cards) -> cython.int:
        slot: cython.int = (loose * GOLDEN) >> 49
        fewest: cython.int
        if not loose:
            return 0
        if self.keys[slot] == loose:
            return self.values[slot]
        fewest = self.break_deadlock(loose)
        self.keys[slot], self.values[slot] = loose, fewest
        return fewest

    @native
    def break_deadlock(self, loose: Cards) -> cython.int:
        buried: Cards = 0
        rest: Cards = loose
        while rest:
            buried |= self.layout.under[lowest(rest)]
            rest &= rest - 1
        if loose & below_lowest(buried):
            return self.deadlocks(loose & ~below_lowest(buried))

        # There are four suits, so four hops from any blocker end inside a cycle.
        tops: Cards = loose & ~buried
        first: cython.int = lowest(tops)
        for _ in range(4):
            first = self.blocker(first, buried, tops)
        card: cython.int = first
        fewest: cython.int = 52
        while True:
            fewest = min(fewest, 1 + self.deadlocks(loose ^ bit(card)))
            card = self.blocker(card, buried, tops)
            if card == first:
                return fewest

    @native
    def blocker(self, card: cython.int, buried: Cards, tops: Cards) -> cython.int:
        """The top card of the column that holds the card which `card` is waiting for."""
        awaited: cython.int = lowest(buried & suit_of(card))
        return lowest(tops & self.layout.over[awaited])
