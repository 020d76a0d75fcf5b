"""The puzzle that an id names."""

from collections.abc import Callable
from functools import lru_cache

from eightoff.engine.game import Game
from eightoff.engine.user_text import quote
from eightoff.engine.variants import Variant, find_variant
from eightoff.puzzles import links, shipped
from eightoff.puzzles.puzzle import Puzzle

_AFTER_A_LINK = ".,;:!?)"
"""What a link picks up from the sentence around it."""


class NoSuchPuzzle(links.BadPuzzle):
    """An id that is not shipped, and does not claim to carry a puzzle."""


def puzzle(puzzle_id: str) -> Puzzle:
    """A shipped puzzle, or one that its id carries. Any other id raises BadPuzzle."""
    return find(puzzle_id, links.Claim.prove)


def find(puzzle_id: str, prove: Callable[[links.Claim], list[str]]) -> Puzzle:
    """`prove` gives the solution of a puzzle that is not shipped. A server's is cached."""
    puzzle_id = str(puzzle_id).strip().lower().rstrip(_AFTER_A_LINK)
    if puzzle_id.startswith(links.PREFIX):
        claim = links.read_id(puzzle_id)
        return claim.puzzle(prove(claim))
    if variant := shipped.variant_of(puzzle_id):
        return from_entry(find_variant(variant), shipped.table(variant)[puzzle_id])
    raise NoSuchPuzzle(f"There is no puzzle {quote(puzzle_id)}.")


def from_entry(variant: Variant, entry: shipped.Entry) -> Puzzle:
    return Puzzle(
        id=entry.id,
        kind=entry.kind,
        rating=entry.rating,
        themes=entry.themes.split(),
        max_moves=entry.max_moves,
        solution=entry.solution.split(),
        _start=_start(variant, entry),
    )


@lru_cache(maxsize=128)
def _start(variant: Variant, entry: shipped.Entry) -> Game:
    game = Game(entry.deal, variant)
    game.auto_move()
    for move in entry.moves.split():
        game.play(move, auto=True)
    return game
