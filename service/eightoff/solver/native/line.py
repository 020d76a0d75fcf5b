"""Turns a winning path, which knows no pile numbers, into moves on the real board."""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.bits import (
    NOWHERE,
    TO_COLUMN,
    TO_HOME,
    TO_PARENT,
    TO_SECOND_PARENT,
    bit,
)
from eightoff.solver.native.c import (
    Cards,
    LineMoves,
    Node,
    Piles,
    Position,
    Step,
    leading_zeros,
    lowest,
)
from eightoff.solver.native.frontier import Frontier
from eightoff.solver.native.layout import FIRST_CELL, HOME, NO_CARD, Layout

LONGEST_LINE = cython.declare(cython.int, 10000)


@cython.final
@cython.cclass
class Line:
    layout: Layout
    moves: LineMoves
    """Each is a source, a target and a length, five bits apiece from the lowest."""
    length: cython.int
    """It counts on past the end of `moves`, so that the caller can tell."""

    piles: Piles
    live: Cards
    parked: Cards
    vacant: Cards
    """A bit for each empty pile."""

    @native
    def trace(self, frontier: Frontier) -> cython.void:
        """Follow the path that ends at the newest node."""
        pile: cython.int
        self.piles = self.layout.piles
        self.live, self.parked = self.layout.start.live, self.layout.start.cells
        self.length = self.vacant = 0
        for pile in range(HOME):
            if self.piles.top[pile] == NO_CARD:
                self.vacant |= bit(pile)

        # The search is over, so the queue's links are free to point forward along the path.
        index: cython.int = frontier.size
        frontier.nodes[index].next = 0
        while frontier.nodes[index].parent:
            frontier.nodes[frontier.nodes[index].parent].next = index
            index = frontier.nodes[index].parent
        before: Position = self.layout.start
        while index:
            self.follow(frontier.nodes[index], before)
            before = frontier.nodes[index].position
            index = frontier.nodes[index].next

    @native
    def follow(self, node: Node, before: Position) -> cython.void:
        card: cython.int
        if node.parent:
            unparked: Cards = node.toggled & before.cells
            while unparked & self.parked:
                self.lay(63 - leading_zeros(unparked & self.parked), 0)
            dug: Cards = node.toggled & ~before.cells
            self.make_room(node, dug, before)
            dug &= ~self.parked
            while dug:
                card = self.piles.top[self.piles.of[lowest(dug)]]
                dug ^= bit(card)
                self.move(card, FIRST_CELL + lowest(self.vacant >> FIRST_CELL))
            if node.place != NOWHERE:
                self.move(node.card, self.target(node.card, node.place))
        self.send_home(self.live & ~node.position.live)

    @native
    def make_room(self, node: Node, dug: Cards, before: Position) -> cython.void:
        """Of the cells' cards that the search laid on parents, lay those that this step needs.

        The others wait in their cells. Many are dug up again or go home first, which saves a move.
        """
        waiting: Cards = self.parked & ~before.cells & ~dug
        if node.place < TO_COLUMN:
            landing: Cards = bit(self.parent(node.card, node.place))
            if landing & waiting:
                self.lay(lowest(landing), before.crossed)
        while waiting & self.parked and not self.has_room(node, dug, before):
            self.lay(63 - leading_zeros(waiting & self.parked), before.crossed)

    @native
    def has_room(self, node: Node, dug: Cards, before: Position) -> cython.bint:
        length: cython.int = 1
        if node.place < TO_HOME and not bit(node.card) & (self.parked | dug):
            card: cython.int = self.piles.top[self.piles.of[node.card]]
            while card != node.card:
                length += not bit(card) & dug
                card = self.piles.beneath[card]
        step = cython.declare(Step)
        step.toggled, step.place = dug & ~self.parked, node.place
        before.cells = self.parked
        return self.layout.has_room(before, step, length)

    @native
    def parent(self, card: cython.int, place: cython.int) -> cython.int:
        if self.layout.by_suit:
            return card + 1
        return (card + 1 + (16 if place == TO_PARENT else 48)) & 63

    @native
    def lay(self, card: cython.int, crossed: Cards) -> cython.void:
        """Move a cell's card onto its parent, which may have to come out of a cell first."""
        place: cython.int = TO_SECOND_PARENT if bit(card) & crossed else TO_PARENT
        parent: cython.int = self.parent(card, place)
        if bit(parent) & self.parked:
            self.lay(parent, crossed)
        self.move(card, self.piles.of[parent])

    @native
    def target(self, card: cython.int, place: cython.int) -> cython.int:
        if place == TO_COLUMN:
            return lowest(self.vacant)
        if place == TO_HOME:
            return HOME
        return self.piles.of[self.parent(card, place)]

    @native
    def send_home(self, cards: Cards) -> cython.void:
        card: cython.int
        wanted: Cards
        while cards & self.live:
            wanted = cards & self.live & ~(self.live << 1)
            while wanted:
                card = lowest(wanted)
                wanted &= wanted - 1
                while bit(card) & cards and self.piles.top[self.piles.of[card]] == card:
                    self.move(card, HOME)
                    card += 1

    @native
    def move(self, head: cython.int, target: cython.int) -> cython.void:
        source: cython.int = self.piles.of[head]
        tail: cython.int = self.piles.top[source]
        card: cython.int = tail
        cards: cython.int = 1
        while card != head:
            self.piles.of[card] = target
            card = self.piles.beneath[card]
            cards += 1
        self.piles.of[head] = target
        self.piles.top[source] = self.piles.beneath[head]
        self.piles.beneath[head] = self.piles.top[target]
        self.piles.top[target] = tail
        self.vacant &= ~bit(target)
        self.vacant |= bit(source) * (self.piles.top[source] == NO_CARD)
        self.parked &= ~bit(head)
        if target == HOME:
            self.live ^= bit(head)
        elif target >= FIRST_CELL:
            self.parked |= bit(head)
        if self.length < LONGEST_LINE:
            self.moves[self.length] = source | target << 5 | cards << 10
        self.length += 1
