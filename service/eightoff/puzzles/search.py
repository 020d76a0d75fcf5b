"""Whether a puzzle's goal can still be met, by proof alone.

Safe cards go home by themselves, and only moves that are not moves home are counted.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from itertools import pairwise
from typing import Literal

from eightoff.coach.progress import identity
from eightoff.engine.board import Board
from eightoff.engine.cards import DECK, KING, RANKS, Card
from eightoff.engine.moves import FIRST_CELL, HOME, Move, Pile
from eightoff.engine.notation import read_move, write_move
from eightoff.engine.rules import check, legal_moves, next_auto_move
from eightoff.solver.native_bridge import ANY_LENGTH
from eightoff.solver.solving import Attempt, solve_by

Kind = Literal["save", "finish"]

SPARE_MOVES: dict[Kind, int] = {"save": 2, "finish": 0}
"""What a puzzle may allow over its fewest moves. Two put a card in a cell and take it back."""
POSITIONS = 1_000
"""The most that one search meets."""


class Unproved(Exception):
    """A budget ran out before the answer was known."""


def cards_home(board: Board) -> int:
    return sum(board.foundations.values())


def played(board: Board, move: Move) -> Board:
    """A copy of the board after a legal move, with the safe cards sent home."""
    board = board.copy()
    board.shift(move.source, move.target, move.length)
    while safe := next_auto_move(board):
        board.shift(safe.source, HOME, 1)
    return board


def over_next_cards(board: Board) -> Iterator[tuple[Pile, list[Card]]]:
    """For the next card of each suit, its pile and the cards that lie over it."""
    for suit, rank in board.foundations.items():
        if rank == KING:
            continue
        card = RANKS[rank] + suit
        for pile, column in enumerate(board.columns):
            if card in column:
                yield pile, column[column.index(card) + 1 :]
                break
        else:
            yield FIRST_CELL + board.cells.index(card), []


class Position:
    """All the boards that differ only in the order of their piles. Moves are those of `board`."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.after: dict[Move, Position] = {}
        self.too_few, self.enough = -1, ANY_LENGTH
        """What is known so far of the moves that the goal needs."""

    @cached_property
    def moves(self) -> list[Move]:
        return legal_moves(self.board)

    @cached_property
    def digs(self) -> dict[Pile, int]:
        """For each pile with a card that goes home next, the runs that must first move off it."""
        parents, digs = self.board.variant.parents, dict[Pile, int]()
        for pile, over in over_next_cards(self.board):
            runs = bool(over) + sum(under not in parents[card] for under, card in pairwise(over))
            digs[pile] = min(runs, digs.get(pile, runs))
        return digs


class Search(ABC):
    """One puzzle's positions. The solver may spend `nodes` on them all together."""

    def __init__(self, board: Board, nodes: int) -> None:
        self._positions: dict[Hashable, Position] = {}
        self.nodes_left = nodes
        self._home = cards_home(board)
        self.start = self.at(board)

    @abstractmethod
    def is_over(self, board: Board) -> bool:
        """Whether the cards that the goal asks for are home."""

    @abstractmethod
    def _decide(self, position: Position, left: int) -> bool: ...

    def at(self, board: Board) -> Position:
        if (key := identity(board)) not in self._positions:
            if len(self._positions) == POSITIONS:
                raise Unproved
            self._positions[key] = Position(board)
        return self._positions[key]

    def learn(self, solution: list[str], fewest: int) -> None:
        """Take a shortest solution as proved, and so what each position along it needs."""
        board, left = self.start.board, fewest
        self.start.too_few, self.start.enough = left - 1, left
        for text in solution:
            move = read_move(board.variant, text)
            board = played(board, move._replace(length=check(board, move)))
            left -= move.target != HOME
            position = self.at(board)
            position.too_few, position.enough = left - 1, left

    def is_known(self, position: Position, left: int) -> bool:
        """Whether it takes no search to see that `left` more moves can meet the goal."""
        return left >= position.enough

    def can_solve(self, position: Position, left: int) -> bool:
        """Whether `left` more moves can meet the goal."""
        if position.too_few < left < position.enough:
            if self._decide(position, left):
                position.enough = min(position.enough, left)
            else:
                position.too_few = max(position.too_few, left)
        return left >= position.enough

    def right_moves(
        self, position: Position, left: int, order: Callable[[Move], int] | None = None
    ) -> Iterator[tuple[Move, Position, int]]:
        """The moves that keep the goal in reach, with where each leads and the moves left there."""
        moves = self._worth_trying(position, left)
        for move in sorted(moves, key=order) if order else moves:
            if move not in position.after:
                position.after[move] = self.at(played(position.board, move))
            after, then_left = position.after[move], left - (move.target != HOME)
            if self.can_solve(after, then_left):
                yield move, after, then_left

    def fewest(self, most: int) -> int | None:
        """The moves that the goal needs, unless that is more than `most`."""
        return next((left for left in range(most + 1) if self.can_solve(self.start, left)), None)

    def solution(self, fewest: int) -> list[str]:
        """Chosen by the engine's order of moves, so the solver's tuning has no say in it."""
        board, left, line = self.start.board, fewest, []
        while not self.is_over(board):
            # A fresh position, since the known one may have its piles in another order.
            here = Position(board)
            # A card that could be sent home now often goes by itself later.
            move, _, left = next(self.right_moves(here, left, lambda move: move.target == HOME))
            line.append(write_move(board, *move))
            board = played(board, move)
        return line

    def can_win(self, board: Board) -> bool:
        return self._finds_win(Attempt.any_line, board, ANY_LENGTH)

    def _finds_win(self, method: Callable[[Attempt], None], board: Board, beat: int) -> bool:
        """Whether some win has fewer moves than `beat`, those home included."""
        found = solve_by(method, board, self.nodes_left, beat)
        self.nodes_left -= found.nodes
        if found.line or board.won:
            return True
        if found.lower_bound is not None and found.lower_bound < beat:
            raise Unproved
        return False

    def _worth_trying(self, position: Position, left: int) -> list[Move]:
        return position.moves


class Save(Search):
    """One more card goes home, and the game can still be won."""

    def is_over(self, board: Board) -> bool:
        return cards_home(board) > self._home

    def is_known(self, position: Position, left: int) -> bool:
        """Most detours can be taken back in one move."""
        if super().is_known(position, left):
            return True
        moves = [] if self.is_over(position.board) else position.moves
        near = (self._positions.get(identity(played(position.board, move))) for move in moves)
        return any(after and left > after.enough for after in near)

    def _decide(self, position: Position, left: int) -> bool:
        if not self.is_over(position.board):
            digs = position.digs
            return any(self.right_moves(position, left, lambda move: digs.get(move.source, KING)))
        if self.can_win(position.board):
            position.enough = 0
        else:
            position.too_few = ANY_LENGTH
        return position.enough == 0

    def _worth_trying(self, position: Position, left: int) -> list[Move]:
        """With no move to spare, only digging will do."""
        if min(position.digs.values()) < left:
            return position.moves
        piles = [pile for pile, runs in position.digs.items() if runs == left]
        return [move for move in position.moves if move.source in piles] if piles else []


class Finish(Search):
    """The game is won."""

    def is_over(self, board: Board) -> bool:
        return board.won

    def _decide(self, position: Position, left: int) -> bool:
        too_long = len(DECK) - cards_home(position.board) + left + 1
        return self._finds_win(Attempt.shortest_line, position.board, too_long)


SEARCHES: dict[Kind, type[Save | Finish]] = {"save": Save, "finish": Finish}
