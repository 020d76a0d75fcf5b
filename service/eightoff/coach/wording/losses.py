"""What to say of a lost position."""

from eightoff.coach.wording.phrases import count, listed, number, rank_of, sentences, the
from eightoff.engine.board import Board
from eightoff.engine.cards import RANK, RANKS, Card


def why_lost(board: Board, trapped: list[Card] | None) -> str | None:
    if trapped is None:
        return None
    if not trapped:
        return sentences(
            "any one suit can still be finished, but no order of moves finishes all four"
        )
    # The easiest to see for oneself is a card that is wanted now, or else one that lies deep.
    card = min(trapped, key=lambda c: (not _is_wanted(board, c), not _is_deep(board, c), RANK[c]))
    others = [the(other) for other in trapped if other != card]
    return sentences(
        f"no order of moves can now send {the(card)} home: {_plight(board, card)}",
        f"{listed(others)} {'is' if len(others) == 1 else 'are'} trapped too" if others else "",
    )


def _is_wanted(board: Board, card: Card) -> bool:
    return board.foundations[card[1]] == RANK[card] - 1


def _depth(board: Board, card: Card) -> int:
    # In alternating colours a cell's card can be trapped, since it may have to be built on first.
    column = next((column for column in board.columns if card in column), [card])
    return len(column) - 1 - column.index(card)


def _is_deep(board: Board, card: Card) -> bool:
    return _depth(board, card) > board.cells.count(None)


def _plight(board: Board, card: Card) -> str:
    if not _is_deep(board, card):
        below = rank_of(RANKS[RANK[card] - 2] + card[1])
        return f"{below} can get there, but never with {rank_of(card)} free to follow"
    buried, empty = f"it lies under {count(_depth(board, card), 'card')}", board.cells.count(None)
    if not board.cells:
        return buried
    return f"{buried}, and {number(empty)} {'cells are' if empty > 1 else 'cell is'} empty"
