"""Players, games and scores. These field names are the stored and exported formats."""

import re
import secrets
from dataclasses import dataclass
from typing import Any, Literal

import orjson

from eightoff.leaderboard.clock import Instant

Kind = Literal["human", "bot"]
Draw = Literal["number", "random", "daily"]
Outcome = Literal["open", "expired", "resigned", "won", "deleted"]
"""A game's outcome only ever moves to the right."""

ID_BYTES = 10
ID = re.compile(rf"[0-9a-f]{{{2 * ID_BYTES}}}")


def new_id() -> str:
    return secrets.token_hex(ID_BYTES)


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    kind: Kind
    created_at: Instant
    generation: int = 0
    """Only tokens of this generation are good, so raising it revokes them all."""
    external_id: str | None = None


@dataclass(frozen=True)
class Score:
    """What the server worked out from a winning history."""

    history: str
    achievements: list[str]
    flagged: bool
    time_ms: int | None = None

    @property
    def moves(self) -> int:
        return self.history.count(" ") + 1


@dataclass(frozen=True)
class RankedGame:
    """A game that a ticket opened, or that a bot sent whole. Its score shares its id."""

    id: str
    variant: str
    deal: int
    draw: Draw
    outcome: Outcome
    started_at: Instant
    ended_at: Instant
    """While the game is open, when it will expire."""
    for_streak: bool = False
    by_resigning: bool = False
    """Whether the request that opened it said `resign`, which tells a retry from a new request."""
    date: str | None = None
    """A daily's date."""
    score: Score | None = None

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "RankedGame":
        score: Any = Score(**fields["score"]) if "score" in fields else None
        return cls(**fields | {"score": score})


def fields_of(record: object) -> dict[str, Any]:
    """A record's fields, without those that are None."""
    return {name: value for name, value in vars(record).items() if value is not None}


def encode(record: object) -> bytes:
    return orjson.dumps(record, default=fields_of, option=orjson.OPT_PASSTHROUGH_DATACLASS)
