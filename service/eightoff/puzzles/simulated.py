"""How often simulated players solve a puzzle, and the first rating that follows from it.

Their chances are worked out exactly over the proved positions, so nothing here is random.
"""

import math
from bisect import bisect_left
from functools import cache
from typing import NamedTuple

from eightoff.puzzles.glicko import chance
from eightoff.puzzles.search import Position, Search
from eightoff.puzzles.temptation import temptations


class Player(NamedTuple):
    taste: float
    """How strongly it prefers tempting moves. At 0 all are alike."""
    foresight: float
    """With this many moves left, it sees through half of the wrong moves; with fewer, more."""


AT_RANDOM = Player(0, 0)
PANEL = {
    950: Player(0.7, 3),
    1100: Player(0.7, 10),
    1300: Player(0.7, 30),
    1500: Player(0.7, 90),
    1750: Player(0.7, 270),
}
"""By rating, as fitted to 466 puzzles from deals above 900,000, with their median at 1500."""

_RATINGS = range(400, 2800, 10)


def chances(search: Search, max_moves: int, players: list[Player]) -> list[float]:
    """Each player's chance to solve. It proves every move that a try can make before it ends."""

    @cache
    def from_here(position: Position, left: int) -> list[float]:
        if search.is_over(position.board):
            return [1.0] * len(players)
        right = {m: from_here(after, then) for m, after, then in search.right_moves(position, left)}
        looks = dict(zip(position.moves, temptations(position.board, position.moves), strict=True))
        result = []
        for index, (taste, foresight) in enumerate(players):
            misses = (left + 1) / (left + 1 + foresight)
            weights = {
                move: math.exp(taste * look) * (1 if move in right else misses)
                for move, look in looks.items()
            }
            solves = sum(weights[move] * later[index] for move, later in right.items())
            result.append(solves / sum(weights.values()))
        return result

    return from_here(search.start, max_moves)


def first_rating(solves: float) -> int:
    """The rating of a puzzle of which the panel, with one try each, makes `solves` solves."""
    index = bisect_left(
        _RATINGS, -solves, key=lambda rating: -sum(chance(own - rating) for own in PANEL)
    )
    return _RATINGS[min(index, len(_RATINGS) - 1)]
