"""Players, games and tournaments. Each has the fields of its table."""

import datetime as dt
import re
import secrets
from dataclasses import dataclass, field
from typing import Literal

from eightoff.site.clock import MINUTE, Instant

Kind = Literal["human", "bot"]
Draw = Literal["number", "random", "daily"]
Outcome = Literal["open", "resigned", "won", "deleted"]
"""A game's outcome only ever moves to the right. Nothing is written when an open one expires."""
Signal = Literal["assisted", "retry", "solver_line", "copied"]
Cost = Literal["moves", "time"]
"""What a win took."""
Status = Literal["upcoming", "running", "ended"]

COSTS: tuple[Cost, ...] = ("moves", "time")
AIDED: frozenset[Signal] = frozenset({"assisted", "solver_line", "copied"})
ACHIEVEMENTS = ("under_100_moves", "six_cells", "king_to_empty_column", "par")
ID_BYTES = 10
ID = re.compile(rf"[0-9a-f]{{{2 * ID_BYTES}}}")
MAX_ROUNDS = 1000
MAX_ATTEMPTS = 1000
GRACE = 10 * MINUTE
"""How long after a tournament's end a win that was stamped in time is still taken."""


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
    managed: bool = False
    """Only an operator may rename or delete them."""
    banned: bool = False
    moderated_at: Instant | None = None
    """When they were last banned or let back, so that an import can tell which came later."""
    replaced_generation: int | None = None
    """Its tokens may still ask for a new one, until the answer is known to have been given."""


@dataclass(frozen=True)
class Departure:
    """All that is kept of a deleted player outside the feed."""

    id: str
    at: Instant
    generation: int = 0
    account: str | None = None
    """A keyed hash of their `external_id`."""
    managed: bool = False
    banned: bool = False
    moderated_at: Instant | None = None
    erased: bool = False


@dataclass(frozen=True)
class RankedGame:
    """A game that a ticket opened, or that a bot sent whole. Once won, it is also a score."""

    id: str
    player_id: str
    variant: str
    deal: int
    draw: Draw
    outcome: Outcome
    started_at: Instant
    ended_at: Instant
    """While the game is open, when it will expire."""
    for_streak: bool = False
    date: dt.date | None = None
    """A daily's date."""
    late: bool = False
    """It is a make-up: a daily that was opened when its date was over everywhere."""
    tournament_id: str | None = None
    round: int | None = None
    history: str = ""
    revision: int = 0
    """How many times its moves have changed."""
    moves: int = 0
    home: int = 0
    time_ms: int | None = None
    par: int | None = None
    flagged: bool = False
    pending: bool = False
    """It is still to be compared with the solver's lines."""
    fair: bool = False
    signals: list[Signal] = field(default_factory=list)
    achievements: list[str] = field(default_factory=list)

    @property
    def won(self) -> bool:
        return self.outcome == "won"

    @property
    def date_entered(self) -> dt.date | None:
        """The date whose boards it is for."""
        return None if self.late else self.date

    @property
    def unaided(self) -> bool:
        """Whether it can earn a best, an achievement or a place in a tournament."""
        return self.counts(fair=False) and not self.pending and AIDED.isdisjoint(self.signals)

    @property
    def order(self) -> tuple[Instant, Instant, str]:
        return self.ended_at, self.started_at, self.id

    def counts(self, fair: bool) -> bool:
        """Whether it is a win on the fair boards, or on those that take every signal."""
        return self.fair if fair else self.won and not self.flagged

    def is_open(self, now: Instant) -> bool:
        return self.outcome == "open" and now <= self.ended_at

    def outcome_at(self, now: Instant) -> Outcome | Literal["expired"]:
        return "expired" if self.outcome == "open" and now > self.ended_at else self.outcome

    def took(self, cost: Cost) -> int | None:
        return self.moves if cost == "moves" else self.time_ms


@dataclass(frozen=True)
class Tournament:
    id: str
    name: str
    variant: str
    kind: Kind
    deals: list[int]
    """One for each round."""
    starts_at: Instant
    ends_at: Instant
    attempts: int
    """At each round."""
    by: Cost
    deleted: bool = False
    private: bool = False
    """It is a race, which only those who have its id can find."""
    maker_id: str | None = None
    max_players: int | None = None
    edited_at: Instant | None = None
    request: str | None = None
    """A digest of the request that made it, until that is known to have been answered."""

    def status(self, now: Instant) -> Status:
        return "upcoming" if now < self.starts_at else "running" if now < self.ends_at else "ended"
