"""The lower bound, sharpened by asking whether a position could be won without wasting a move.

To win in just the moves that the bound counts, each must be the only move of a run that the bound
could have chosen. So a card leaves a cell, or the base of a column, only to go home. That is tried
in a kinder game, where a run that reaches a parent is out of the way for good, and a card that has
been uncovered stays a parent. Moves home and to parents can then be made at once, and the only
choice is what to put in the free cells and columns. Even so, most positions are lost.
"""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.bits import DECK, KINGS
from eightoff.solver.native.c import Cards, Play, Position, count
from eightoff.solver.native.layout import Layout
from eightoff.solver.native.positions import exposed_by_color, next_home, on_parents, picked_up
from eightoff.solver.native.run_bound import RunBound
from eightoff.solver.native.runs import on_either, parents, run_heads, runs_from

# With so many cells and columns free, or after so many choices, it is taken as won.
ROOMY = cython.declare(cython.int, 3)
MOST_CHOICES = cython.declare(cython.int, 24)


@cython.final
@cython.cclass
class Thrift:
    layout: Layout
    bound: RunBound

    moves: cython.int
    loose: Cards
    stacked: Cards
    """The moves that are left for breaking deadlocks, and the runs that no other cause moves."""
    movable: Cards
    unasked: Cards
    """The cards that may head a move, and those of them that the bound may yet rule out."""
    choices: cython.int

    @native
    def spare_moves(self, moves: cython.int, position: Position, most: cython.int) -> cython.int:
        """How far `moves` is above the bound, up to `most` of 0 or 1. It is -1 if no win fits."""
        stacked: Cards = on_parents(position)
        forced: Cards = self.bound.forced(position)
        self.moves, self.loose = moves - count(forced), position.loose ^ forced
        self.stacked = stacked & ~runs_from(forced, stacked, position.crossed)
        if not self.bound.enough(self.moves, self.loose, self.stacked):
            return -1
        if most and self.bound.enough(self.moves - 1, self.loose, self.stacked):
            return 1
        # Where the head of a run must move, its other cards can only go with it.
        self.unasked = self.loose | self.stacked
        self.movable = runs_from(forced & ~self.layout.forced, stacked, position.crossed)
        self.movable |= forced | self.unasked
        self.choices = MOST_CHOICES
        play = cython.declare(Play)
        play.position, play.parked, play.founders = position, position.cells, position.bases
        play.uncovered = 0
        return 0 if self.may_win(play) else -1

    @native
    def may_win(self, play: Play) -> cython.bint:
        room: cython.int
        empty: cython.int
        exposed: Cards
        going: Cards
        self.choices -= 1
        while True:
            room = self.layout.cells - count(play.parked & play.position.live)
            empty = self.layout.columns - count(play.founders & play.position.live)
            if room + empty >= ROOMY or self.choices < 0 or not play.position.loose:
                return True
            exposed = exposed_by_color(play.position)
            play.uncovered |= exposed
            going = next_home(play.position) & (exposed | play.position.cells)
            if going:
                play.position = picked_up(self.layout, play.position, going)
                play.position.live ^= going
                continue
            going = self.heads(play.position, exposed, room, empty) & on_either(play.uncovered)
            going = self.allowed(going)
            if not going:
                break
            play = self.placed(play, going)

        child: Play
        rest: Cards = self.allowed(exposed) if room else 0
        while rest:
            going = rest & -rest
            rest ^= going
            child = play
            child.position = picked_up(self.layout, play.position, going)
            child.position.cells |= going
            child.parked |= going
            if self.may_win(child):
                return True
        if empty:
            rest = self.heads(play.position, exposed, room, empty - 1)
            rest = self.allowed(rest & (KINGS if self.layout.kings_only else DECK))
        while rest:
            going = rest & -rest
            rest ^= going
            child = self.placed(play, going)
            child.founders |= going
            if self.may_win(child):
                return True
        return False

    @native
    def heads(
        self, position: Position, exposed: Cards, room: cython.int, empty: cython.int
    ) -> Cards:
        """The cards that can move with their runs, given so many free cells and columns."""
        length: cython.int = (room + 1) << (empty if self.layout.doubling else 0)
        return run_heads(exposed, on_parents(position), position.crossed, length)

    @native
    def placed(self, play: Play, heads: Cards) -> Play:
        runs: Cards = runs_from(heads, on_parents(play.position), play.position.crossed)
        play.position = picked_up(self.layout, play.position, runs)
        play.position.cells |= runs
        play.uncovered |= runs
        return play

    @native
    def allowed(self, cards: Cards) -> Cards:
        """Those of the cards whose move might not be a wasted one."""
        if cards & self.unasked:
            self.ask(cards & self.unasked)
        return cards & self.movable

    @native
    def ask(self, cards: Cards) -> cython.void:
        """Rule out each card whose run could move and leave as many deadlocks to break."""
        while cards:
            card: Cards = cards & -cards
            cards ^= card
            head: Cards = card
            while head & self.stacked:
                head = parents(head, self.bound.crossed)
            self.unasked ^= card
            wasted: cython.bint = self.bound.plain.deadlocks(self.loose & ~head) >= self.moves
            self.movable ^= card * wasted
