"""A position: where all 52 cards lie."""

from dataclasses import dataclass
from typing import Any

from eightoff.engine.cards import KING, RANKS, SUITS, Card
from eightoff.engine.moves import FIRST_CELL, HOME, Pile
from eightoff.engine.variants import Variant


@dataclass(slots=True)
class Board:
    """A position. A column's last card is exposed; a foundation is its top card's rank, or 0."""

    variant: Variant
    columns: list[list[Card]]
    cells: list[Card | None]
    foundations: dict[str, int]

    @property
    def won(self) -> bool:
        return sum(self.foundations.values()) == KING * len(SUITS)

    def copy(self) -> "Board":
        columns = [column.copy() for column in self.columns]
        return Board(self.variant, columns, self.cells.copy(), self.foundations.copy())

    def as_json(self) -> dict[str, Any]:
        """The API's form of the board. It shares this board's lists."""
        return {"columns": self.columns, "cells": self.cells, "foundations": self.foundations}

    def __str__(self) -> str:
        """Freecell Solver's board text."""
        homes = (f"{suit}-{('0' + RANKS)[rank]}" for suit, rank in self.foundations.items())
        return "\n".join(
            [
                " ".join(["Foundations:", *homes]),
                " ".join(["Freecells:", *(card or "-" for card in self.cells)]),
                *(" ".join([":", *column]) for column in self.columns),
            ]
        )

    def top_cards(self, pile: Pile, length: int) -> list[Card]:
        """The top `length` cards of a column, or a cell's card."""
        if pile < FIRST_CELL:
            return self.columns[pile][-length:]
        card = self.cells[pile - FIRST_CELL]
        return [card] if card else []

    def shift(self, source: Pile, target: Pile, length: int) -> None:
        """Move cards without asking the rules."""
        cards: list[Any]
        if source < FIRST_CELL:
            column = self.columns[source]
            cards = column[-length:]
            del column[-length:]
        else:
            cards = [self.cells[source - FIRST_CELL]]
            self.cells[source - FIRST_CELL] = None
        if target == HOME:
            self.foundations[cards[0][1]] += 1
        elif target < FIRST_CELL:
            self.columns[target] += cards
        else:
            self.cells[target - FIRST_CELL] = cards[0]
