"""Solve a position within a budget. Budgets count nodes, so any machine answers alike."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Literal, NamedTuple

from eightoff.engine.board import Board
from eightoff.engine.errors import GameError
from eightoff.engine.user_text import quote
from eightoff.engine.variants import Variant
from eightoff.solver._search import Solver, Weights
from eightoff.solver.native_bridge import ANY_LENGTH, loaded, replayed
from eightoff.solver.strategies import Mode, strategy

Verdict = Literal["winnable", "lost", "unknown"]
Goal = Literal["any", "shortest"]

DEFAULT_NODES = 500_000
MAX_NODES = 2_000_000
NODES_PER_SEARCH = 100
"""What it costs to set a search up and replay its line, in nodes that take as long."""

Found = tuple[bytes | None, bool, int, int]
Search = Callable[[int], Found]

runner: ContextVar[Callable[[Search, int], Found]] = ContextVar(
    "runner", default=lambda search, budget: search(budget)
)
"""Runs each search with its budget. A server sets its own, to meter searches and to shed load."""

_SHORTENING_NODES = 20_000
_EVERY_NODE = 2**31 - 1


class Solution(NamedTuple):
    """What a search found."""

    verdict: Verdict
    """`winnable` comes with a line that the engine has replayed; `lost` is a complete search's."""
    line: list[str]
    """Every move to the win, those home included. Empty when there is none."""
    shortest: bool
    """It is proved that no win is shorter."""
    lower_bound: int | None
    """No win has fewer moves than this. None when there is no win."""
    nodes: int


class Attempt:
    """Searches of the position that `solver` holds, which share a budget and keep the best line.

    A caller who knows a win gives its length as `beat`, and may give a true `lower_bound` too. Then
    only a shorter line is looked for, and nothing is searched once the two meet.
    """

    __slots__ = ("left", "length", "line", "lost", "lower_bound", "nodes", "solver", "strategy")

    def __init__(
        self,
        solver: Solver,
        variant: Variant,
        budget: int,
        beat: int = ANY_LENGTH,
        lower_bound: int = 0,
    ) -> None:
        self.solver, self.strategy = solver, strategy(variant)
        self.left, self.nodes = budget, 0
        self.line: bytes | None = None
        self.lost = False
        self.length, self.lower_bound = beat, lower_bound

    @property
    def winnable(self) -> bool:
        return self.length < ANY_LENGTH

    @property
    def settled(self) -> bool:
        return self.lost or self.length == self.lower_bound

    def any_line(self) -> None:
        if self.winnable:
            return
        for mode, weights, patience in self.strategy.tries:
            self.search(mode, weights, min(patience, self.left // 4))
            if self.line is not None or self.lost:
                return
        mode, weights = self.strategy.thorough
        if mode == Mode.WARY:
            # It cannot find a win, so it leaves nodes for the search that can.
            self.search(Mode.BLIND, weights, max(self.left // 4, self.left - DEFAULT_NODES))
        self.search(mode, weights, self.left)

    def shortest_line(self) -> None:
        """Find a win, then a shortest one, or failing proof a short one."""
        self.any_line()
        if self.winnable:
            self.search(Mode.EXACT, self.strategy.exact, self.left, proof=self.left * 19 // 20)

    def short_line(self) -> None:
        """A shortest win where that is cheap, and a short one otherwise."""
        proof = min(self.left // 4, self.strategy.cheap)
        budget = min(self.left // 2, proof + _SHORTENING_NODES)
        self.search(Mode.EXACT, self.strategy.exact, budget, proof)
        if not self.winnable:
            self.any_line()
            self.shorten(min(self.left, _SHORTENING_NODES))

    def shorten(self, budget: int) -> None:
        """Try to beat the win in hand, with little spent on proof."""
        if self.winnable:
            self.search(Mode.EXACT, self.strategy.exact, budget, proof=budget // 8)

    def search(self, mode: Mode, weights: Weights, budget: int, proof: int = _EVERY_NODE) -> None:
        """One search. After `proof` nodes, an exact one settles for a short win."""
        if self.settled or budget < 1:
            return
        line, exhausted, nodes, least = runner.get()(
            lambda allowed: self.solver.solve(mode, weights, allowed, self.length, proof, budget),
            budget,
        )
        self.nodes += nodes
        self.left -= nodes
        if line is not None:
            self.line, self.length = line, len(line) // 2
        elif exhausted and least == ANY_LENGTH:
            self.lost = True
        if mode == Mode.EXACT:
            self.lower_bound = max(self.lower_bound, least)


METHODS = {"any": Attempt.any_line, "shortest": Attempt.shortest_line}
"""How each goal is reached."""


def check_budget(max_nodes: int) -> None:
    if not 1 <= max_nodes <= MAX_NODES:
        raise GameError(f"max_nodes must be from 1 to {MAX_NODES:,}.")


def solve(board: Board, goal: Goal = "any", max_nodes: int = DEFAULT_NODES) -> Solution:
    """Find a win, or with the goal `shortest` the fewest moves that win.

    When the budget ends first, this returns the best line found, or the verdict `unknown`.
    It releases the GIL while it searches.
    """
    if goal not in ("any", "shortest"):
        raise GameError(f"A goal is 'any' or 'shortest', not {quote(goal)}.")
    check_budget(max_nodes)
    return solve_by(METHODS[goal], board, max_nodes)


def solve_by(
    method: Callable[[Attempt], None],
    board: Board,
    budget: int,
    beat: int = ANY_LENGTH,
    lower_bound: int = 0,
) -> Solution:
    """Solve by one of Attempt's methods, from what the caller knows.

    When nothing shorter than `beat` is found, the line is empty, and `shortest` is said of the
    caller's win.
    """
    attempt = Attempt(loaded(board), board.variant, budget, beat, lower_bound)
    method(attempt)
    if attempt.lost:
        return Solution("lost", [], False, None, attempt.nodes)
    bound = max(attempt.lower_bound, attempt.solver.lower_bound())
    if not attempt.winnable:
        return Solution("unknown", [], False, bound, attempt.nodes)
    line = [] if attempt.line is None else replayed(board, attempt.line)
    return Solution("winnable", line, attempt.length == bound, bound, attempt.nodes)
