"""A game's positions, and what each tells its neighbours about their distance from a win.

A move gets at most one nearer to the win, one that can be taken back gets at most one further away,
and a safe move home gets exactly one nearer.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from eightoff.coach.lines import Placing, rest_of
from eightoff.engine.board import Board


@dataclass(eq=False, slots=True)
class Position:
    """All the boards that differ only in the order of their piles."""

    board: Board
    least: int
    most: int
    way: list[Placing]
    """How to win in `most`: moves that end at the win, or at a nearer position of the game."""

    @property
    def proved(self) -> bool:
        return self.least == self.most

    def offer(self, length: int, way: list[Placing]) -> None:
        if length < self.most:
            self.most, self.way = length, way


class Link(NamedTuple):
    """A move that was played, and the move that takes it back if there is one."""

    start: Position
    end: Position
    forth: Placing
    back: Placing | None
    safe: bool

    @property
    def suspect(self) -> bool:
        """The best win known is no nearer after the move, but a nearer one is not ruled out."""
        return not self.safe and self.end.least < self.start.most <= self.end.most

    @property
    def slip(self) -> bool:
        """It is proved that the move gets no nearer to the win."""
        return self.end.least >= self.start.most

    def pass_on_bounds(self) -> None:
        start, end, forth, back, safe = self
        start.offer(end.most + 1, [forth])
        end.least = max(end.least, start.least - 1)
        if back:
            end.offer(start.most + 1, [back])
            start.least = max(start.least, end.least - 1)
        if safe:
            start.least = max(start.least, end.least + 1)

    def pass_on_line(self) -> None:
        """A good move is nearly always one that the best line makes too, if later."""
        start, end, forth, _, _ = self
        could_gain = len(start.way) == start.most and end.least < start.most <= end.most
        if could_gain and (rest := rest_of(start.way, forth, end.board)) is not None:
            end.offer(len(rest), rest)


def spread(links: Sequence[Link]) -> None:
    """Carry bounds there and back along these moves."""
    for link in (*links, *reversed(links)):
        link.pass_on_bounds()


def spread_lines(links: Sequence[Link]) -> None:
    """Carry lines along these moves, which are listed last first, and then bounds."""
    for link in reversed(links):
        link.pass_on_line()
    spread(links)
