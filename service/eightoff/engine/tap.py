"""Moves named by their card: to a given place, or to the most useful one."""

from typing import NamedTuple

from eightoff.engine.board import Board
from eightoff.engine.cards import KING, RANK, Card, card_name, read_card
from eightoff.engine.errors import BadNotation, IllegalMove
from eightoff.engine.moves import FIRST_CELL, HOME, Move, Pile
from eightoff.engine.notation import read_pile
from eightoff.engine.rules import check, is_safe_home, legal_moves, run_length
from eightoff.engine.user_text import quote, typed


class CardMove(NamedTuple):
    """A move named by its card.

    `to` is a pile's name, the card to build on, `cell` or `foundation`. None is a tap.
    """

    card: str
    to: str | None = None


def find_move(board: Board, wish: CardMove) -> Move:
    """The move that `wish` stands for, still to be checked against the rules."""
    card = read_card(wish.card)
    if card is None:
        raise BadNotation(f"Cannot read {quote(wish.card)} as a card. Write it like '8S' or 'TD'.")
    target = None if wish.to is None else _read_target(board, card, wish.to)
    source, length = _locate(board, card)
    if source == HOME:
        return Move(HOME, target or 0)
    if length > 1:
        column = board.columns[source]
        if length > run_length(board, column) or (target is not None and target >= FIRST_CELL):
            raise _covered(card, column)
    if target is None:
        return _most_useful(board, card, source, length)
    if target == source:
        raise BadNotation(f"The {card_name(card)} is already there.")
    return Move(source, target, length)


def _read_target(board: Board, card: Card, to: str) -> Pile:
    if parent := read_card(to):
        return _pile_ending_in(board, card, parent)
    name = typed(to).lower()
    if name in ("foundation", "foundations", "home"):
        return HOME
    if name != "cell":
        return read_pile(board.variant, name or to)
    if None in board.cells:
        return FIRST_CELL + board.cells.index(None)
    if board.won:
        return FIRST_CELL
    raise IllegalMove("cell_occupied", f"{_no_cell(board).capitalize()}.")


def _pile_ending_in(board: Board, card: Card, parent: Card) -> Pile:
    """Where `card` goes when it is dropped on `parent`."""
    pile, depth = _locate(board, parent)
    if pile == HOME and card[1] != parent[1]:
        message = f"The {card_name(card)} cannot go home on the {card_name(parent)}."
        raise IllegalMove("wrong_suit", message, cards=[card, parent])
    if depth > 1 and _locate(board, card) not in ((pile, depth), (pile, depth - 1)):
        raise _covered(parent, board.columns[pile])
    return pile


def _no_cell(board: Board) -> str:
    return "every cell is full" if board.cells else "this game has no cells"


def _locate(board: Board, card: Card) -> tuple[Pile, int]:
    """The card's pile, and how many cards would move with it."""
    for pile, column in enumerate(board.columns):
        if card in column:
            return pile, len(column) - column.index(card)
    return (FIRST_CELL + board.cells.index(card) if card in board.cells else HOME), 1


def tapped_moves(board: Board) -> list[Move]:
    """For each card that can move, the move that a tap on it makes."""
    best: dict[tuple[Pile, int], Move] = {}
    for move in sorted(legal_moves(board), key=lambda move: _preference(board, move)):
        best.setdefault((move.source, move.length), move)
    return list(best.values())


def _most_useful(board: Board, card: Card, source: Pile, length: int) -> Move:
    moves = [move for move in legal_moves(board) if (move.source, move.length) == (source, length)]
    if moves:
        return min(moves, key=lambda move: _preference(board, move))
    raise _nowhere_to_go(board, card, source, length)


def _preference(board: Board, move: Move) -> int:
    card = board.top_cards(move.source, move.length)[0]
    if move.target == HOME:
        return 0 if is_safe_home(board, card) else 2
    if move.target >= FIRST_CELL:
        return 4
    if board.columns[move.target]:
        return 1
    # An empty column is worth more than a cell to any card but a King.
    return 3 if RANK[card] == KING else 5


def _nowhere_to_go(board: Board, card: Card, source: Pile, length: int) -> IllegalMove:
    for target in range(len(board.columns)):
        try:
            check(board, Move(source, target, length))
        except IllegalMove as refusal:
            if refusal.reason == "run_too_long":
                return refusal
    if length > 1:
        return _covered(card, board.columns[source])
    nowhere = f"The {card_name(card)} cannot go home or onto another card"
    if source < FIRST_CELL:
        return IllegalMove("cell_occupied", f"{nowhere}, and {_no_cell(board)}.", cards=[card])
    if [] in board.columns:
        message = f"{nowhere}, and only a King may fill an empty column."
        return IllegalMove("king_only", message, cards=[card])
    return IllegalMove("wrong_rank", f"{nowhere} yet.", cards=[card])


def _covered(card: Card, column: list[Card]) -> IllegalMove:
    cover = column[column.index(card) + 1]
    message = f"The {card_name(card)} is covered by the {card_name(cover)}."
    return IllegalMove("card_covered", message, cards=[card, cover])
