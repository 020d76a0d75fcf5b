"""How good each move looks to a casual player, who does not look ahead."""

from eightoff.engine.board import Board
from eightoff.engine.moves import FIRST_CELL, HOME, Move, Pile
from eightoff.puzzles.search import over_next_cards

_SENDS_HOME = 3
_NOTHING_TO_DIG = 12


def temptations(board: Board, moves: list[Move]) -> list[float]:
    """Such a player digs for the nearest card that can go home, builds, and likes empty cells."""
    depths: dict[Pile, int] = {}
    for pile, over in over_next_cards(board):
        depths[pile] = min(len(over), depths.get(pile, len(over)))
    nearest = min(depths.values(), default=0)
    return [_tidies(board, move) + _digs(depths, nearest, move) for move in moves]


def _tidies(board: Board, move: Move) -> float:
    source, target, length, _ = move
    column = board.columns[source] if source < FIRST_CELL else []
    was_built = (
        length < len(column) and column[-length - 1] in board.variant.parents[column[-length]]
    )
    cells_freed = (source >= FIRST_CELL) - (FIRST_CELL <= target < HOME)
    takes_column = target < FIRST_CELL and not board.columns[target]
    return cells_freed + bool(column and not was_built) - takes_column / 2


def _digs(depths: dict[Pile, int], nearest: int, move: Move) -> float:
    source, target, length, _ = move
    if target == HOME:
        return _SENDS_HOME
    buries = -1.0 * (depths.get(target) == nearest)
    depth = depths.get(source, _NOTHING_TO_DIG)
    if depth < length:
        return buries
    if depth == length:
        return buries + _SENDS_HOME
    return buries + 2 * max(0, nearest - depth + length) + 1 / depth
