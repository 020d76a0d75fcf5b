"""What the engine raises. Every message is written for a player to read."""

from collections.abc import Iterable
from typing import Literal

Reason = Literal[
    "empty_source",
    "card_covered",
    "cell_occupied",
    "wrong_suit",
    "wrong_color",
    "wrong_rank",
    "king_only",
    "not_a_run",
    "run_too_long",
    "from_foundation",
    "game_over",
]


class GameError(ValueError):
    """Input that the engine refuses."""


class BadBoard(GameError):
    """A board that cannot be read, or is not one whole deck. `problems` lists every fault."""

    def __init__(self, *problems: str) -> None:
        super().__init__(" ".join(problems))
        self.problems = problems


class TooLarge(GameError):
    """Input past a stated limit."""

    def __init__(self, message: str, limit: int) -> None:
        super().__init__(message)
        self.limit = limit


class MoveError(GameError):
    """A refused move. A game fills in the `move` as given and its `index` in the history."""

    index: int | None = None
    move: object = None


class BadNotation(MoveError):
    """A move that cannot be read."""


class IllegalMove(MoveError):
    """A move that is against the rules.

    `cards` are those that the message names. `limit` is set when the reason is `run_too_long`.
    """

    def __init__(
        self, reason: Reason, message: str, limit: int | None = None, *, cards: Iterable[str] = ()
    ) -> None:
        super().__init__(message)
        self.reason = reason
        self.cards = list(cards)
        self.limit = limit
