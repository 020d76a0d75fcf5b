"""The lower bound, sharpened for alternating colours.

There the cards stacked on a loose card bring other suits into its run, so a run can be in the way
though its head is not. One move may carry a whole run, so this counts the runs that must move.
The plain bound, which sees only their heads, is never higher, and rules most choices out.
"""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.bits import GOLDEN, below_lowest, bit, next_era, suit_of, turn
from eightoff.solver.native.bound import Bound
from eightoff.solver.native.c import Cards, CardsBySuit, Memos, Position, count, lowest, memset
from eightoff.solver.native.layout import Layout
from eightoff.solver.native.positions import on_parents
from eightoff.solver.native.runs import children, parents, runs_from


@cython.final
@cython.cclass
class RunBound:
    layout: Layout
    plain: Bound
    memos: Memos
    """A newer entry replaces an older, so its size is fixed."""
    era: Cards
    crossed: Cards
    """Of the position being bounded."""

    @native
    def clear(self) -> cython.void:
        self.era = next_era(self.era)
        if not self.era:
            memset(self.memos, 0, cython.sizeof(Memos))

    @native
    def of(self, position: Position) -> cython.int:
        moves: cython.int = self.plain.of(position.loose)
        while not self.within(moves, position):
            moves += 1
        return moves

    @native
    def within(self, moves: cython.int, position: Position) -> cython.bint:
        """Whether the bound is at most `moves`, which is far cheaper to tell than what it is."""
        forced: Cards = self.forced(position)
        stacked: Cards = on_parents(position)
        stacked &= ~runs_from(forced, stacked, self.crossed)
        return self.enough(moves - count(forced), position.loose ^ forced, stacked)

    @native
    def forced(self, position: Position) -> Cards:
        """The heads of the runs that lie above a lower card of one of their suits."""
        stacked: Cards = on_parents(position)
        self.crossed = position.crossed
        forced: Cards = position.loose & self.layout.forced
        rest: Cards = position.loose & ~forced & parents(stacked, self.crossed)
        while rest:
            head: Cards = rest & -rest
            rest ^= head
            run: Cards = runs_from(head, stacked, self.crossed)
            forced |= head * ((run & self.layout.shadow[lowest(head)]) != 0)
        return forced

    @native
    def enough(self, moves: cython.int, loose: Cards, stacked: Cards) -> cython.bint:
        """Whether so many moves can break every deadlock among these runs."""
        if moves < self.plain.deadlocks(loose):
            return False
        if not loose or not stacked:
            return True
        key: Cards = loose | stacked & self.crossed
        slot: cython.int = ((key + turn(stacked * GOLDEN, 32)) * GOLDEN) >> 49
        key |= self.era
        memo = self.memos[slot]
        if memo.key != key or memo.stacked != stacked:
            memo.key, memo.stacked, memo.least, memo.most = key, stacked, 0, 52
        if moves < memo.least:
            return False
        if moves >= memo.most or self.plain.steps == self.plain.most_steps:
            return True
        self.plain.steps += 1
        found: cython.bint = self.break_deadlock(moves, loose, stacked)
        if found:
            memo.most = moves
        else:
            memo.least = moves + 1
        self.memos[slot] = memo
        return found

    @native
    def break_deadlock(self, moves: cython.int, loose: Cards, stacked: Cards) -> cython.bint:
        while True:
            under: Cards = self.plain.under_any(loose)
            buried: Cards = under | parents(stacked, self.crossed)
            going: Cards = (loose | stacked) & below_lowest(buried)
            if not going:
                break
            loose, stacked = loose & ~going, stacked & ~going
        if not loose:
            return True
        if not moves:
            return False

        # There are four suits, so three hops from any blocker end inside a cycle.
        blockers = cython.declare(CardsBySuit)
        suit: cython.int
        for suit in range(4):
            blockers[suit] = self.blocker(buried & suit_of(16 * suit), loose & ~under, stacked)
        first: cython.int = lowest(buried) >> 4
        for _ in range(3):
            first = lowest(blockers[first]) >> 4
        suit = first
        while not self.enough_without(blockers[suit], moves - 1, loose, stacked):
            suit = lowest(blockers[suit]) >> 4
            if suit == first:
                return False
        return True

    @native
    def blocker(self, buried: Cards, heads: Cards, stacked: Cards) -> Cards:
        """The last card of the column that holds the lowest of a suit's buried cards, if any."""
        if not buried:
            return 0
        card: Cards = heads & self.layout.over[lowest(buried)]
        if not card:
            card = bit(lowest(buried))
        while children(card, stacked, self.crossed):
            card = children(card, stacked, self.crossed)
        return card

    @native
    def enough_without(
        self, card: Cards, moves: cython.int, loose: Cards, stacked: Cards
    ) -> cython.bint:
        """The same, once the run that ends in `card` has moved."""
        while card & stacked:
            stacked ^= card
            card = parents(card, self.crossed)
        return self.enough(moves, loose & ~card, stacked)
