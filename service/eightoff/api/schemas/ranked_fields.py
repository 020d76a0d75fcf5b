"""Fields that the leaderboard's requests and replies share."""

import datetime as dt
from contextlib import suppress
from typing import Any, get_args

from marshmallow import ValidationError, fields

from eightoff.api.schemas import request_fields as forgiving
from eightoff.api.schemas.reply_fields import text
from eightoff.engine.user_text import plain, quote
from eightoff.site import clock
from eightoff.site.model import Signal


class Opaque(forgiving.Forgiving):
    """Text that the server gave out, to be sent back as it is."""

    shape = {"type": "string"}

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValidationError(f"Must be text, not {quote(value)}.")
        return value


class Switch(forgiving.Flag):
    """A flag that is not simply false when it is left out."""

    def __init__(self, description: str, **options: Any) -> None:
        forgiving.Forgiving.__init__(self, description, **options)


class Moment(forgiving.Forgiving):
    shape = {"type": "string", "format": "date-time"}

    def read(self, value: Any) -> clock.Instant:
        moment = None
        with suppress(ValueError):
            if isinstance(value, str) and len(value) < 100:
                moment = dt.datetime.fromisoformat(plain(value).strip().upper())
        if moment is None:
            raise ValidationError(f"Must be a time like 2030-01-31T18:00:00Z, not {quote(value)}.")
        if moment.tzinfo is None:
            raise ValidationError(f"{quote(value)} needs a time and a zone, as in T18:00:00Z.")
        if not 0 <= (instant := clock.from_datetime(moment)) <= clock.LATEST:
            raise ValidationError(f"{quote(value)} is not between 1970 and 2255.")
        return instant


def cursor() -> Opaque:
    return Opaque("The `next_cursor` of the page before.")


def limit(of: str, default: int = 25) -> forgiving.Count:
    return forgiving.Count(f"The most {of} to return.", 1, 1000, load_default=default)


def next_cursor() -> fields.String:
    return text("Null on the last page.", allow_none=True)


def daily_date(description: str = "For a daily.", **options: Any) -> fields.Date:
    return fields.Date(allow_none=True, metadata={"description": description}, **options)


def signals(
    description: str = "Why the score is on no `fair` board. A bot's `retry` does not count.",
    **options: Any,
) -> fields.List[str]:
    signal = fields.String(metadata={"enum": list(get_args(Signal))})
    return fields.List(signal, metadata={"description": description}, **options)


def instant(description: str) -> fields.DateTime:
    return fields.DateTime(required=True, metadata={"description": description})
