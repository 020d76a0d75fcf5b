"""How far each position of a game is from a win, and so how much each move wasted."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from eightoff.coach.lines import Placing, move_for, placing_of, placings_of
from eightoff.coach.neighbours import Link, Position, spread
from eightoff.coach.plies import Ply
from eightoff.coach.progress import identity
from eightoff.coach.proving import prove
from eightoff.engine.board import Board
from eightoff.engine.cards import DECK
from eightoff.engine.errors import IllegalMove
from eightoff.engine.moves import HOME, Move
from eightoff.engine.notation import write_move
from eightoff.engine.rules import check, is_safe_home
from eightoff.solver.native_bridge import ANY_LENGTH


class Bounds(NamedTuple):
    at_least: int
    at_most: int

    @property
    def exact(self) -> int | None:
        return self.at_least if self.at_least == self.at_most else None


class Distances:
    """For the moves of a game that end on the board `last`, from which `line` wins.

    `par` is the fewest moves from the game's start, where the tables have it.
    """

    def __init__(
        self, plies: Sequence[Ply], last: Board, line: list[str], par: int | None, budget: int
    ) -> None:
        self._positions: dict[Hashable, Position] = {}
        if par:
            self._at(plies[0].before if plies else last).least = par
        end = self._at(last)
        end.offer(len(line), placings_of(last, line))
        # Last first, so that one sweep gives every position the rest of the game as its way.
        self._links = {ply: self._link(ply) for ply in dict.fromkeys(reversed(plies))}
        self._path = [*(self._links[ply].start for ply in plies), end]
        links = [link for link in dict.fromkeys(self._links.values()) if link.start is not link.end]
        spread(links)
        prove(links, end, budget)

    def to_win(self) -> list[Bounds]:
        """For the position before each move, and then the last."""
        return [Bounds(position.least, position.most) for position in self._path]

    def wasted(self, ply: Ply) -> Bounds:
        start, end, _, back, safe = self._links[ply]
        if safe or start is end:
            return Bounds(0, 0) if safe else Bounds(1, 1)
        most = 1 + end.most - start.least
        return Bounds(max(0, 1 + end.least - start.most), min(most, 2) if back else most)

    def line(self, board: Board) -> Iterator[str]:
        """The best win known from one of the game's boards."""
        board = board.copy()
        while not board.won:
            for placing in self._at(board).way:
                move = move_for(board, placing)
                assert move
                yield write_move(board, *move)
                board.shift(move.source, move.target, move.length)

    def _at(self, board: Board) -> Position:
        if (key := identity(board)) not in self._positions:
            not_home = len(DECK) - sum(board.foundations.values())
            self._positions[key] = Position(board, not_home, ANY_LENGTH, [])
        return self._positions[key]

    def _link(self, ply: Ply) -> Link:
        start, end = self._at(ply.before), self._at(ply.after)
        safe = ply.move.target == HOME and is_safe_home(ply.before, ply.played.cards[0])
        return Link(start, end, placing_of(ply.before, ply.move), _way_back(ply), safe)


def _way_back(ply: Ply) -> Placing | None:
    back = Move(ply.move.target, ply.move.source, ply.move.length)
    try:
        check(ply.after, back)
    except IllegalMove:
        return None
    return placing_of(ply.after, back)
