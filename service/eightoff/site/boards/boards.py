"""Which boards there are. Each is a measure over a scope, among one kind of player."""

import datetime as dt
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, select

from eightoff.database.statements import add_new, batches
from eightoff.database.tables import board
from eightoff.site import clock
from eightoff.site.model import MAX_ROUNDS, Kind

By = Literal["moves", "time", "wins", "streak", "day_streak", "puzzles"]
Measure = By | Literal["rounds"]
Period = Literal["day", "week", "month"]

TOTAL_BITS = 46

_IN_SCOPES = select(board).where(
    board.c.variant == bindparam("variant"),
    board.c.kind == bindparam("kind"),
    board.c.scope.in_(bindparam("scopes", expanding=True)),
)
_PERIODS: dict[str, Callable[[dt.date], str]] = {
    "all": lambda date: "all",
    "day": dt.date.isoformat,
    "week": lambda date: "{:04}-W{:02}".format(*date.isocalendar()),
    "month": lambda date: f"{date.year:04}-{date.month:02}",
}


class Board(NamedTuple):
    variant: str
    kind: Kind
    measure: Measure
    scope: str = "all"
    """Which one: a deal's number, a daily's date, a period's name, or a tournament's id."""


class Stored(NamedTuple):
    id: int
    tallied: bool


class Result(NamedTuple):
    """The least is the best, so where more is better the value is negative."""

    value: int
    at: clock.Instant
    game_id: str | None = None


def find(db: Connection, boards: Collection[Board]) -> dict[Board, Stored]:
    """Those that have ever had an entry. All must be of one variant and kind."""
    found = {}
    for some in batches(list(boards)):
        variant, kind, _, _ = some[0]
        asked = {"variant": variant, "kind": kind, "scopes": list({each.scope for each in some})}
        for row in db.execute(_IN_SCOPES, asked):
            found[Board(variant, kind, row.measure, row.scope)] = Stored(row.id, row.tallied)
    return {each: found[each] for each in boards if each in found}


def find_or_add(db: Connection, boards: Collection[Board]) -> dict[Board, Stored]:
    found = find(db, boards)
    # In one order for every writer, since two that add the same board wait for each other.
    new = sorted(each for each in boards if each not in found)
    add_new(db, board, [each._asdict() | {"tallied": False} for each in new])
    return found | find(db, new)


def period_of(period: str, date: dt.date) -> str:
    """Such as 2026-12-25, 2026-W52 or 2026-12."""
    return _PERIODS[period](date)


def periods_at(instant: clock.Instant) -> tuple[str, ...]:
    """All time, and the day, week and month."""
    return _periods_of(clock.as_date(instant))


@lru_cache(maxsize=1024)
def _periods_of(date: dt.date) -> tuple[str, ...]:
    return tuple(name(date) for name in _PERIODS.values())


def rounds_value(wins: int, total: int) -> int:
    """One number that puts the most rounds won first, and then the lowest total."""
    return (MAX_ROUNDS - wins) << TOTAL_BITS | min(total, 2**TOTAL_BITS - 1)


def wins_and_total(value: int) -> tuple[int, int]:
    unwon, total = divmod(value, 2**TOTAL_BITS)
    return MAX_ROUNDS - unwon, total
