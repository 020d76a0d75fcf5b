"""Time, as whole microseconds since 1970: fine enough to say which of two scores came first."""

import datetime as dt
import time

Instant = int

MILLISECOND = 1000
SECOND = 1000 * MILLISECOND
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
LATEST: Instant = 2**53

_EPOCH = dt.datetime(1970, 1, 1, tzinfo=dt.UTC)


def now() -> Instant:
    return time.time_ns() // 1000


def as_datetime(instant: Instant) -> dt.datetime:
    return _EPOCH + dt.timedelta(microseconds=instant)


def as_text(instant: Instant) -> str:
    """RFC 3339 in UTC, to the millisecond."""
    return as_datetime(instant).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def as_date(instant: Instant) -> dt.date:
    return as_datetime(instant).date()


def from_datetime(moment: dt.datetime) -> Instant:
    return (moment - _EPOCH) // dt.timedelta(microseconds=1)


def start_of(date: dt.date) -> Instant:
    """Midnight in UTC."""
    return (date - _EPOCH.date()).days * DAY
