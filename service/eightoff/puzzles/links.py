"""Ids that carry a whole puzzle, so that any server can open one with nothing stored.

An id is `g`, then its fields with `|` between them, compressed with zlib and written in base32.
That is only letters and digits, in either case, which a link survives wherever it is pasted.
Nothing in it is trusted: the moves are replayed, and the puzzle is proved afresh.
"""

import base64
import zlib
from contextlib import suppress
from typing import NamedTuple

from eightoff.engine.errors import GameError
from eightoff.engine.game import Game
from eightoff.engine.rules import next_auto_move
from eightoff.engine.variants import VARIANTS
from eightoff.puzzles.puzzle import JUDGING_NODES, Puzzle
from eightoff.puzzles.search import SEARCHES, SPARE_MOVES, Kind, Unproved
from eightoff.puzzles.themes import themes_of

PREFIX = "g"
LONGEST_HISTORY = 1_000
"""Which keeps an id short enough for any browser's address."""
LONGEST: dict[Kind, int] = {"save": 12, "finish": 60}
"""The most that `fewest` may be."""

_MOST_BYTES = 8 * LONGEST_HISTORY
_DAMAGED = "This puzzle's id is cut short or altered. Copy the whole link."


class BadPuzzle(GameError):
    """An id that is no puzzle's."""


class Claim(NamedTuple):
    """What an id says: that this game's position makes a puzzle."""

    kind: Kind
    max_moves: int
    game: Game

    def prove(self) -> list[str]:
        """Its solution, or else BadPuzzle."""
        search = SEARCHES[self.kind](self.game.board, JUDGING_NODES)
        with suppress(Unproved):
            fewest = search.fewest(min(self.max_moves, LONGEST[self.kind]))
            if fewest and self.max_moves <= fewest + SPARE_MOVES[self.kind]:
                return search.solution(fewest)
        raise BadPuzzle("This id is not a puzzle's: its number of moves cannot be proved.")

    def puzzle(self, solution: list[str]) -> Puzzle:
        return Puzzle(
            id=write_id(self),
            kind=self.kind,
            rating=None,
            themes=[*themes_of(self.game.board, solution)],
            max_moves=self.max_moves,
            solution=solution,
            _start=self.game,
        )


def fits_an_id(game: Game) -> bool:
    rules, named = game.variant, VARIANTS.get(game.variant.name)
    same = named and named.with_rules(rules.cells, rules.builds_by, rules.empty_column) == rules
    return bool(same) and len(game.history) <= LONGEST_HISTORY


def write_id(claim: Claim) -> str:
    """A game from a custom board is written as its position, with no history."""
    kind, max_moves, game = claim
    rules = game.variant.name, game.variant.cells, game.variant.builds_by, game.variant.empty_column
    position = (game.deal, " ".join(game.history)) if game.deal else ("", game.board)
    text = "|".join(map(str, (kind, max_moves, *rules, *position)))
    return PREFIX + base64.b32encode(zlib.compress(text.encode(), 9)).decode().rstrip("=").lower()


def read_id(puzzle_id: str) -> Claim:
    try:
        kind, limit, name, cells, builds_by, empty_column, deal, rest = _unpacked(puzzle_id)
        variant = VARIANTS[name].with_rules(int(cells), builds_by, empty_column)
        game = Game(deal, variant).replay(rest.split()) if deal else Game(None, variant, board=rest)
        max_moves = int(limit)
    except (ValueError, KeyError, zlib.error):
        raise BadPuzzle(_DAMAGED) from None
    if kind not in SEARCHES or not fits_an_id(game) or next_auto_move(game.board) or game.board.won:
        raise BadPuzzle(_DAMAGED)
    return Claim(kind, max_moves, game)


def _unpacked(puzzle_id: str) -> list[str]:
    reader, digits = zlib.decompressobj(), puzzle_id.removeprefix(PREFIX)
    packed = base64.b32decode(digits + "=" * (-len(digits) % 8), casefold=True)
    text = reader.decompress(packed, _MOST_BYTES)
    # zlib checks its checksum only at the end.
    return text.decode().split("|") if reader.eof else []
