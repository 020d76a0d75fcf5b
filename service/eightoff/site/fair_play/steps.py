"""A game boiled down to the moves that make it that game, so that two can be compared."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from eightoff.engine import rules
from eightoff.engine.board import Board
from eightoff.engine.cards import Card
from eightoff.engine.game import Game
from eightoff.engine.moves import FIRST_CELL, HOME
from eightoff.engine.notation import read_move

ID_BYTES = 10


class Moved(NamedTuple):
    """One move, told by its cards and not by its piles."""

    card: Card
    """The one at the head of the run."""
    onto: Card | Literal["home", "cell", "empty column"]
    cells_used: int
    """Just before it."""


def play_out(board: Board, line: Iterable[str]) -> Iterator[Moved]:
    """Make each move on `board`, and then tell it."""
    for text in line:
        source, target, _, _ = move = read_move(board.variant, text)
        length = rules.check(board, move)
        if target >= FIRST_CELL:
            onto = "home" if target == HOME else "cell"
        else:
            onto = column[-1] if (column := board.columns[target]) else "empty column"
        cells_used = len(board.cells) - board.cells.count(None)
        moved = Moved(board.top_cards(source, length)[0], onto, cells_used)
        board.shift(source, target, length)
        yield moved


def retrace(game: Game) -> list[Moved]:
    return list(play_out(game.opening(), game.history))


class Trail:
    """The steps of a line, from any point of it.

    A step is a card that moved, and whether to a cell or a column. What disguises a line is left
    out: moves home, moves between cells, and detours that come back to an earlier position. A
    position here is what each card was last put on. Going home does not change that, so a detour
    is found even if cards went home in the course of it.
    """

    def __init__(self, start: Board, moved: list[Moved]) -> None:
        lies_on = dict.fromkeys(filter(None, start.cells), "cell")
        for column in start.columns:
            lies_on |= zip(column, ["empty column", *column], strict=False)
        positions = [tuple(lies_on.values())]
        for card, onto, _ in moved:
            if onto != "home":
                lies_on[card] = onto
            positions.append(tuple(lies_on.values()))
        last_visits = {position: index for index, position in enumerate(positions)}
        self.moved = moved
        self.leaves_at = [last_visits[position] for position in positions]
        """By count of moves made: the index of the move that leaves that position for good."""

    def indexes(self, made: int = 0) -> Iterator[int]:
        """Which moves are steps, once `made` moves have been made."""
        while (index := self.leaves_at[made]) < len(self.moved):
            yield index
            made = index + 1

    def steps(self, made: int = 0) -> Iterator[str]:
        for index in self.indexes(made):
            card, onto, _ = self.moved[index]
            yield card + ("c" if onto == "cell" else "t")


def steps_of(game: Game, moved: list[Moved] | None = None) -> list[str]:
    """The whole game's steps, as `Trail` defines them. `moved` saves retracing it."""
    return list(Trail(game.opening(), moved or retrace(game)).steps())


def fingerprint(game: Game, steps: list[str]) -> str:
    """Equal for the same steps on the same deal. It is stored, so it never changes."""
    text = f"{game.variant.name}:{game.deal}:{''.join(steps)}"
    return hashlib.blake2b(text.encode(), digest_size=ID_BYTES).hexdigest()
