"""A lower bound on the moves left: how many loose cards must move, even with endless cells.

Forced cards always must. The others must only to break a deadlock, where each suit's next card is
under a card that waits for another suit's. The fewest that break them all is found exactly.
"""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.bits import GOLDEN, below_lowest, bit, next_era, suit_of
from eightoff.solver.native.c import Cards, MemoKeys, MemoValues, UnderByByte, count, lowest, memset
from eightoff.solver.native.layout import Layout

STEPS_A_NODE = cython.declare(cython.int, 16)
MOST_NODES = cython.declare(cython.int, 100_000_000)


@cython.final
@cython.cclass
class Bound:
    layout: Layout
    keys: MemoKeys
    values: MemoValues
    """A memo in which a newer entry replaces an older, so its size is fixed."""
    era: Cards

    under: UnderByByte
    """For each value of each byte of a set of cards, all that started under those cards."""

    steps: cython.int
    most_steps: cython.int
    """A tangled board takes far longer than most. Past this, the bound is true but weak."""

    @native
    def clear(self, nodes: cython.int) -> cython.void:
        byte: cython.int
        cards: cython.int
        for byte in range(8):
            for cards in range(1, 32 if byte & 1 else 256):
                first: Cards = self.layout.under[8 * byte + lowest(cards)]
                self.under[byte][cards] = self.under[byte][cards & (cards - 1)] | first
        self.era = next_era(self.era)
        if not self.era:
            memset(self.keys, 0, cython.sizeof(MemoKeys))
        self.steps, self.most_steps = 0, min(nodes + 1, MOST_NODES) * STEPS_A_NODE

    @native
    def nodes(self) -> cython.int:
        """The work done so far, in nodes that would take as long."""
        return self.steps // STEPS_A_NODE

    @native
    def of(self, loose: Cards) -> cython.int:
        return count(loose & self.layout.forced) + self.deadlocks(loose & ~self.layout.forced)

    @native
    def deadlocks(self, loose: Cards) -> cython.int:
        # By suit a quarter of the memo is enough, and stays in the CPU's cache.
        slot: cython.int = (loose * GOLDEN) >> (49 if self.layout.by_suit else 47)
        fewest: cython.int
        if not loose:
            return 0
        if self.keys[slot] == loose | self.era:
            return self.values[slot]
        if self.steps == self.most_steps:
            return 0
        self.steps += 1
        fewest = self.break_deadlock(loose)
        self.keys[slot], self.values[slot] = loose | self.era, fewest
        return fewest

    @native
    def break_deadlock(self, loose: Cards) -> cython.int:
        buried: Cards = self.under_any(loose)
        if loose & below_lowest(buried):
            return self.deadlocks(loose & ~below_lowest(buried))

        # There are four suits, so four hops from any blocker end inside a cycle.
        tops: Cards = loose & ~buried
        first: cython.int = lowest(tops)
        for _ in range(4):
            first = self.blocker(first, buried, tops)
        # One card of the cycle must move. Moving any saves one move or none, so the first
        # difference between two of them shows the minimum.
        fewest: cython.int = self.deadlocks(loose ^ bit(first))
        card: cython.int = self.blocker(first, buried, tops)
        while card != first:
            other: cython.int = self.deadlocks(loose ^ bit(card))
            if other != fewest:
                return 1 + min(fewest, other)
            card = self.blocker(card, buried, tops)
        return 1 + fewest

    @native
    def blocker(self, card: cython.int, buried: Cards, tops: Cards) -> cython.int:
        """The top card of the column that holds the card which `card` is waiting for."""
        awaited: cython.int = lowest(buried & suit_of(card))
        return lowest(tops & self.layout.over[awaited])

    @native
    def under_any(self, cards: Cards) -> Cards:
        byte: cython.int
        under: Cards = 0
        for byte in range(8):
            under |= self.under[byte][cards >> 8 * byte & 255]
        return under
