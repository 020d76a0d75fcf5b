"""A move spelled out: its cards, a sentence, and a run's single-card steps."""

from typing import NamedTuple

from eightoff.engine.board import Board
from eightoff.engine.cards import Card, card_name
from eightoff.engine.moves import FIRST_CELL, HOME, PILE_NAMES, Move, Pile, pile_title
from eightoff.engine.notation import write_move
from eightoff.engine.run_names import run_name


class Played(NamedTuple):
    """A move in full. `steps` is None for one card, and for a run that single moves cannot make."""

    move: str
    cards: list[Card]
    source: str
    target: str
    text: str
    auto: bool
    steps: list[str] | None


def describe(board: Board, move: Move) -> Played:
    """Spell out a legal move, with its length filled in, that is about to be made on `board`."""
    source, target, length, auto = move
    cards = board.top_cards(source, length)
    return Played(
        write_move(board, *move),
        cards,
        PILE_NAMES[source],
        PILE_NAMES[target],
        _sentence(board, cards, source, target),
        auto,
        _steps(board, move) if length > 1 else None,
    )


def _sentence(board: Board, cards: list[Card], source: Pile, target: Pile) -> str:
    if target >= FIRST_CELL:
        where = "to its foundation" if target == HOME else f"to {pile_title(target)}"
    elif column := board.columns[target]:
        where = f"onto the {card_name(column[-1])} in {pile_title(target)}"
    else:
        where = f"to empty {pile_title(target)}"
    return f"Move {run_name(cards)} from {pile_title(source)} {where}."


def _steps(board: Board, move: Move) -> list[str] | None:
    cells = [pile for pile, card in enumerate(board.cells, FIRST_CELL) if card is None]
    spares = [p for p, column in enumerate(board.columns) if not column and p != move.target]
    if board.variant.kings_only and move.length > len(cells) + 1:
        return None

    def carry(length: int, source: Pile, target: Pile, spares: list[Pile]) -> list[tuple[int, int]]:
        if length <= len(cells) + 1:
            parked = cells[: length - 1]
            there = [(source, cell) for cell in parked]
            return [*there, (source, target), *((cell, target) for cell in reversed(parked))]
        spare, *others = spares
        surplus = length - ((len(cells) + 1) << len(others))
        if surplus <= 0:
            return carry(length, source, target, others)
        return [
            *carry(surplus, source, spare, others),
            *carry(length - surplus, source, target, others),
            *carry(surplus, spare, target, others),
        ]

    steps = carry(move.length, move.source, move.target, spares)
    return [PILE_NAMES[source] + PILE_NAMES[target] for source, target in steps]
