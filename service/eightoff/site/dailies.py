"""The daily, wherever the player lives: when it is on time, the calendar, and day streaks."""

import calendar
import datetime as dt
from typing import Literal, NamedTuple

from sqlalchemy import Connection, func, select

from eightoff.database.tables import game
from eightoff.site import clock, game_rows
from eightoff.site.errors import BadField
from eightoff.site.model import RankedGame

DayResult = Literal["won", "won_late", "tried"]

# The first time zone is 14 hours ahead of UTC, and the last 12 behind.
_AHEAD, _BEHIND = 14 * clock.HOUR, 12 * clock.HOUR


class Day(NamedTuple):
    date: dt.date
    result: DayResult | None
    score_id: str | None


class Run(NamedTuple):
    """Dates in a row whose daily was won on time."""

    days: int
    last: dt.date
    at: clock.Instant
    """When the last of its wins came."""


def latest_date(now: clock.Instant) -> dt.date:
    return clock.as_date(now + _AHEAD)


def is_over(date: dt.date, now: clock.Instant) -> bool:
    return date < clock.as_date(now - _BEHIND)


def check_begun(date: dt.date, now: clock.Instant, field: str = "date") -> None:
    if date > latest_date(now):
        begins = clock.as_text(clock.start_of(date) - _AHEAD)
        raise BadField(field, f"{date} has not begun anywhere yet. It first begins at {begins}.")


def played(
    db: Connection, player_id: str, variant: str, first: dt.date, last: dt.date
) -> list[RankedGame]:
    own = game.c.player_id == player_id, game.c.variant == variant
    return game_rows.where(db, *own, game.c.date.between(first, last))


def month(
    db: Connection, player_id: str, variant: str, first: dt.date, with_open: bool
) -> list[Day]:
    """Each day of a month that has begun somewhere."""
    now = clock.now()
    check_begun(first, now, "month")
    last = min(first.replace(day=calendar.monthrange(first.year, first.month)[1]), latest_date(now))
    games = [
        each
        for each in played(db, player_id, variant, first, last)
        if each.outcome != "deleted" and (with_open or not each.is_open(now))
    ]
    dates = (first.replace(day=day) for day in range(1, last.day + 1))
    return [_day(date, [each for each in games if each.date == date]) for date in dates]


def runs(db: Connection, player_id: str, variant: str, fair: bool) -> list[Run]:
    wins = select(game.c.date, func.min(game.c.ended_at)).where(game.c.date.is_not(None))
    wins = wins.filter_by(player_id=player_id, variant=variant, late=False)
    wins = wins.filter_by(fair=True) if fair else wins.filter_by(outcome="won", flagged=False)
    found: list[Run] = []
    for date, at in db.execute(wins.group_by(game.c.date).order_by(game.c.date)):
        if found and (date - found[-1].last).days == 1:
            found[-1] = Run(found[-1].days + 1, date, max(found[-1].at, at))
        else:
            found.append(Run(1, date, at))
    return found


def day_streaks(
    found: list[Run], open_games: list[RankedGame], now: clock.Instant
) -> tuple[int, int]:
    """The streak now, and the best. A run goes on while its next day can still be won on time."""
    being_played = {each.date_entered for each in open_games}

    def goes_on(run: Run) -> bool:
        next_day = run.last + dt.timedelta(days=1)
        return not is_over(next_day, now) or next_day in being_played

    going = (run.days for run in found if goes_on(run))
    return max(going, default=0), max((run.days for run in found), default=0)


def _day(date: dt.date, games: list[RankedGame]) -> Day:
    if wins := [each for each in games if each.counts(fair=False)]:
        best = min(wins, key=lambda win: (win.late, not win.fair, win.moves, win.order))
        return Day(date, "won_late" if best.late else "won", best.id)
    return Day(date, "tried" if games else None, None)
