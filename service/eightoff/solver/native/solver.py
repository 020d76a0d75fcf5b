"""The search's face to Python."""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.bound import Bound
from eightoff.solver.native.c import Cards, Step, count
from eightoff.solver.native.careless import careless_game
from eightoff.solver.native.frontier import Frontier
from eightoff.solver.native.layout import FIRST_CELL, Layout
from eightoff.solver.native.line import LONGEST_LINE, Line
from eightoff.solver.native.loop import run
from eightoff.solver.native.run_bound import RunBound
from eightoff.solver.native.search import (
    BLIND,
    EXACT,
    EXHAUSTED,
    HASTY,
    NEVER,
    NO_MEMORY,
    RUNNING,
    WARY,
    WON,
    Search,
)
from eightoff.solver.native.thrift import Thrift
from eightoff.solver.native.twins import Twins
from eightoff.solver.native.weights import Weights

BOUND_NODES = cython.declare(cython.int, 200)


@cython.final
@cython.cclass
class Solver:
    """Searches one position at a time, without the GIL. Each thread needs its own.

    It trusts its caller to load a whole, valid position.
    """

    layout: Layout
    search: Search
    line: Line

    def __init__(self) -> None:
        self.layout, self.search, self.line = Layout(), Search(), Line()
        search = self.search
        search.bound, search.run_bound, search.twins = Bound(), RunBound(), Twins()
        search.frontier, search.twins.seen, search.thrift = Frontier(), Frontier(), Thrift()
        search.layout = search.bound.layout = self.line.layout = self.layout
        search.run_bound.layout = search.twins.layout = search.thrift.layout = self.layout
        search.run_bound.plain = search.twins.bound = search.bound
        search.thrift.bound = search.run_bound

    def set_rules(
        self, columns: int, cells: int, dealt: int, by_suit: bool, kings_only: bool, doubling: bool
    ) -> None:
        layout = self.layout
        layout.columns, layout.cells, layout.dealt_cells = columns, cells, dealt
        layout.by_suit, layout.kings_only, layout.doubling = by_suit, kings_only, doubling
        self.search.frontier.by_suit = by_suit

    def load_deal(self, number: Cards) -> None:
        self.layout.deal(number)

    def load(self, columns: list[list[int]], cells: list[int | None]) -> None:
        self.layout.clear()
        for pile, column in enumerate(columns):
            for card in column:
                self.layout.place(card, pile)
        for pile, held in enumerate(cells, FIRST_CELL):
            if held is not None:
                self.layout.place(held, pile)
        self.layout.finish()
        self.search.been_home = 0

    def has_been_home(self, card: cython.int) -> bool:
        """Whether any search since `load` met a position with this card home."""
        return self.search.been_home >> card & 1 != 0

    def lower_bound(self) -> int:
        """No win has fewer moves than this."""
        return count(self.layout.start.live) + self.start_bound(BOUND_NODES)

    def careless_game(self, seed: cython.int) -> int:
        """The cards that a player who never looks ahead gets home, in alternating colours."""
        return careless_game(self.layout, seed)

    def work(self) -> int:
        """A count that follows the last search's time, but repeats exactly."""
        return self.search.work

    def solve(
        self,
        mode: cython.int,
        weights: Weights,
        budget: cython.int,
        beat: cython.int,
        proof: cython.int,
        planned: cython.int,
    ) -> tuple[bytes | None, bool, int, int]:
        """Look for a win in fewer than `beat` moves, within `budget` nodes.

        An exact search gives up proof after `proof` nodes, and then aims to end by `planned`.
        Neither depends on the budget, so a search with less is the start of one with more.

        Return the packed line or None; whether the search ran out of positions to try; the nodes
        used; and, from an exact search, the fewest moves that have not been ruled out.
        """
        search: Search = self.search
        home_moves: cython.int = count(self.layout.start.live)
        search.mode, search.weights, search.budget = mode, weights, budget
        search.layer_began, search.layer_ends, search.planned = 1, proof, planned
        search.highest_ceiling = min(beat - 1 - home_moves, NEVER - 1000)
        with cython.nogil:
            self.begin()
            run(search)
            won: cython.bint = search.outcome == WON and mode != BLIND
            if won:
                self.line.trace(search.frontier)
            search.frontier.trim()
            search.twins.seen.trim()
        if search.outcome == NO_MEMORY:
            raise MemoryError
        line: bytes | None = None
        if won and self.line.length <= LONGEST_LINE:
            line = cython.cast(cython.p_char, self.line.moves)[: 2 * self.line.length]
        exhausted = search.outcome == EXHAUSTED and mode != HASTY
        least = beat if exhausted and search.proving else home_moves + search.least
        return line, exhausted, min(search.nodes(), budget), least

    @native
    def begin(self) -> cython.void:
        """Forget the last search, and queue the position that this one starts from."""
        mode: cython.int = self.search.mode
        self.search.parent = self.search.work = self.search.satisfied = self.search.bound.steps = 0
        self.search.twins.seen.size = self.search.least = 0
        self.search.good_enough, self.search.proving = -NEVER, True
        self.search.ceiling = self.search.highest_ceiling
        self.search.frontier.reopens = mode == EXACT
        self.search.outcome = RUNNING
        if mode == EXACT:
            self.search.ceiling = self.search.least = self.start_bound(self.search.budget)
            if self.search.least > self.search.highest_ceiling:
                self.search.outcome = EXHAUSTED
        if mode == BLIND:
            self.search.bound.clear(0)
        if not self.search.frontier.clear() or (mode == WARY and not self.search.twins.clear()):
            self.search.outcome = NO_MEMORY
        step = cython.declare(Step)
        step.toggled = step.card = step.place = 0
        self.search.add(self.layout.start, step, 0, self.search.least)

    @native
    def start_bound(self, budget: cython.int) -> cython.int:
        self.search.bound.clear(budget)
        if self.layout.by_suit:
            return self.search.bound.of(self.layout.start.loose)
        self.search.run_bound.clear()
        return self.search.run_bound.of(self.layout.start)
