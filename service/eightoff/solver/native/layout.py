"""What never changes during a search: the rules, and the piles that it starts from."""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.bits import DECK, KINGS, TO_COLUMN, below_lowest, bit, suit_of, turn
from eightoff.solver.native.c import (
    Cards,
    CardsByCard,
    IntByCard,
    Piles,
    Position,
    Step,
    count,
    lowest,
    memset,
)

FIRST_CELL = cython.declare(cython.int, 10)
HOME = cython.declare(cython.int, 18)
NO_CARD = cython.declare(cython.int, 63)


@cython.final
@cython.cclass
class Layout:
    columns: cython.int
    cells: cython.int
    dealt_cells: cython.int
    by_suit: cython.bint
    kings_only: cython.bint
    doubling: cython.bint

    start: Position
    piles: Piles
    under: CardsByCard
    """All the cards deeper in each card's column."""
    over: CardsByCard
    """All the cards nearer the top of each card's column."""
    shadow: CardsByCard
    """The cards that could not go home from where each card lies: a lower one is under it."""
    column: CardsByCard
    """Each pile's cards."""
    forced: Cards
    """Loose cards above a lower card of their suit: each must move before it can go home."""
    blocking: Cards
    """Loose cards above a lower card of any suit."""

    @native
    def clear(self) -> cython.void:
        pile: cython.int
        memset(cython.address(self.start), 0, cython.sizeof(Position))
        self.forced = self.blocking = 0
        for pile in range(HOME):
            self.piles.top[pile] = NO_CARD
            self.column[pile] = 0

    @native
    def place(self, card: cython.int, pile: cython.int) -> cython.void:
        """Lay a card on top of a column, or in a cell."""
        this: Cards = bit(card)
        beneath: cython.int = self.piles.top[pile]
        under: Cards = self.column[pile]
        self.piles.of[card], self.piles.beneath[card], self.under[card] = pile, beneath, under
        self.shadow[card] = DECK & ~below_lowest(under) & ~under
        self.piles.top[pile] = card
        self.column[pile] = under | this
        self.start.live |= this
        if pile >= FIRST_CELL:
            self.start.cells |= this
        elif beneath == NO_CARD:
            self.start.bases |= this
        elif not self.by_suit and bit(beneath) == turn(this << 1, 48):
            self.start.crossed |= this
        elif bit(beneath) != (this << 1 if self.by_suit else turn(this << 1, 16)):
            self.start.loose |= this
            self.start.covered |= bit(beneath)
            self.forced |= this * ((under & suit_of(card) & (this - 1)) != 0)
            self.blocking |= this * ((under & ((KINGS >> 12) * (bit(card & 15) - 1))) != 0)

    @native
    def finish(self) -> cython.void:
        """Call after the last `place`."""
        card: cython.int
        cards: Cards = self.start.live
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            self.over[card] = self.column[self.piles.of[card]] ^ self.under[card] ^ bit(card)

    @native
    def deal(self, number: Cards) -> cython.void:
        """The engine's shuffle again, since a survey would spend most of its time in that one."""
        deck = cython.declare(IntByCard)
        index: cython.uint
        left: cython.uint
        state: cython.uint = cython.cast(cython.uint, number)
        pile: cython.int = 0
        for index in range(52):
            # Dealing order is clubs, diamonds, hearts, spades; this swaps the last two.
            deck[index] = 16 * ((index & 3) ^ ((index & 3) >> 1)) + (index >> 2)
        self.clear()
        for left in range(52, 0, -1):
            state = state * 214013 + 2531011
            index = state >> 16
            if number >> 32:
                index += 1
            else:
                index = index | 0x8000 if number >> 31 else index & 0x7FFF
            index %= left
            if left == cython.cast(cython.uint, self.dealt_cells):
                pile = FIRST_CELL
            self.place(deck[index], pile)
            deck[index] = deck[left - 1]
            pile = 0 if pile + 1 == self.columns and pile < FIRST_CELL else pile + 1
        self.finish()

    @native
    def has_room(self, position: Position, step: Step, length: cython.int) -> cython.bint:
        """Whether the cells can take the step's digging, and then carry a run of `length`."""
        empty_cells: cython.int = self.cells - count(position.cells ^ step.toggled)
        spare_columns: cython.int = 0
        if self.doubling:
            spare_columns = self.columns - count(position.bases) - (step.place == TO_COLUMN)
        return empty_cells >= 0 and length <= (empty_cells + 1) << spare_columns
