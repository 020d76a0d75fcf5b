"""Which cards of a lost position can never go home."""

from typing import NamedTuple

from eightoff.engine.board import Board
from eightoff.engine.cards import Card
from eightoff.solver.native_bridge import loaded, never_home
from eightoff.solver.solving import DEFAULT_NODES, Attempt
from eightoff.solver.strategies import Mode


class Trap(NamedTuple):
    cards: list[Card] | None
    """For each suit that cannot be finished, the lowest card that no moves can send home. None
    unless the position is lost and the search saw all of it."""
    nodes: int


def find_trap(board: Board, budget: int = DEFAULT_NODES) -> Trap:
    attempt = Attempt(loaded(board), board.variant, budget)
    # This mode never drops a position for being hopeless, so it sends home all that can go.
    attempt.search(Mode.QUICK, attempt.strategy.thorough[1], budget)
    if not attempt.lost:
        return Trap(None, attempt.nodes)
    lowest: dict[str, Card] = {}
    for card in never_home(attempt.solver):
        lowest.setdefault(card[1], card)
    return Trap(list(lowest.values()), attempt.nodes)
