"""What the player routes take and return."""

import datetime as dt
import re
from dataclasses import dataclass
from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, validates_schema

from eightoff.api.schemas import ranked_fields as ranked
from eightoff.api.schemas import request_fields as forgiving
from eightoff.api.schemas.reply_fields import flag, nested, number, strings, text
from eightoff.engine.user_text import quote, typed
from eightoff.engine.variants import Variant
from eightoff.site import names
from eightoff.site.dailies import DayResult
from eightoff.site.model import ACHIEVEMENTS, Kind
from eightoff.site.players.following import MAX_FOLLOWED

KINDS = get_args(Kind)
ACHIEVEMENT_NAMES = ", ".join(f"`{name}`" for name in ACHIEVEMENTS)


class Name(forgiving.Forgiving):
    shape = {"type": "string", "minLength": 1, "maxLength": names.MAX_NAME}

    def read(self, value: Any) -> str:
        return names.read_name(value)


class ExternalId(forgiving.Forgiving):
    shape = {
        "anyOf": [
            {"type": "string", "minLength": 1, "maxLength": names.MAX_EXTERNAL_ID},
            {"type": "integer"},
        ]
    }

    query_shape = {"type": "string", "minLength": 1, "maxLength": names.MAX_EXTERNAL_ID}

    def read(self, value: Any) -> str:
        return names.read_external_id(value)


class Month(forgiving.Forgiving):
    shape = {"type": "string", "pattern": "^[0-9]{4}-(0[1-9]|1[0-2])$"}

    def read(self, value: Any) -> dt.date:
        """Its first day."""
        found = re.fullmatch(r"([1-9][0-9]{3})-(0?[1-9]|1[0-2])", typed(value))
        if not found:
            raise ValidationError(f"Must be a month written YYYY-MM, not {quote(value)}.")
        return dt.date(int(found[1]), int(found[2]), 1)


_NAME = "For display; not unique. Any text without control characters."
_MANAGED = "Only an operator may rename or delete them"


@dataclass(frozen=True, kw_only=True)
class SignUpRequest:
    name: str
    kind: Kind
    external_id: str | None = None
    managed: bool | None = None


class SignUpRequestSchema(forgiving.RequestSchema):
    builds = SignUpRequest

    name = Name(_NAME, required=True)
    kind = forgiving.Choice("Humans and bots have separate boards.", KINDS, load_default="human")
    external_id = ExternalId("With an operator key: the host site's own key for this account.")
    managed = ranked.Switch(f"With an operator key. {_MANAGED}, as is the default for an account.")


@dataclass(frozen=True, kw_only=True)
class RenameRequest:
    name: str | None = None
    external_id: str | None = None
    managed: bool | None = None


class RenameRequestSchema(forgiving.RequestSchema):
    builds = RenameRequest

    name = Name(_NAME)
    external_id = ExternalId("With an operator key: the account that this guest becomes.")
    managed = ranked.Switch(f"With `external_id`. {_MANAGED}, unless this is false.")

    @validates_schema
    def check_together(self, data: dict[str, Any], **options: Any) -> None:
        if "managed" in data and "external_id" not in data:
            raise ValidationError("It goes only with an external_id.", "managed")
        if not data:
            raise ValidationError("Give a new name, or an external_id to link.", "name")


@dataclass(frozen=True, kw_only=True)
class AccountRequest:
    external_id: str


class AccountRequestSchema(forgiving.RequestSchema):
    builds = AccountRequest

    external_id = ExternalId("The host site's own key for the account.", required=True)


@dataclass(frozen=True, kw_only=True)
class DeleteRequest:
    erase: bool


class DeleteRequestSchema(forgiving.RequestSchema):
    builds = DeleteRequest

    erase = ranked.Switch(
        "False leaves their names and `external_id` in the feed and in exports.", load_default=True
    )


@dataclass(frozen=True, kw_only=True)
class RecordsRequest:
    variant: Variant


class RecordsRequestSchema(forgiving.RequestSchema):
    builds: type = RecordsRequest

    variant = forgiving.VariantName()


@dataclass(frozen=True, kw_only=True)
class CalendarRequest(RecordsRequest):
    month: dt.date | None = None


class CalendarRequestSchema(RecordsRequestSchema):
    builds = CalendarRequest

    month = Month("Such as 2026-12. This month in UTC, by default.")


@dataclass(frozen=True, kw_only=True)
class HelpRequest(RecordsRequest):
    deal: int


class HelpRequestSchema(RecordsRequestSchema):
    builds = HelpRequest

    deal = forgiving.Deal("The deal's number.", required=True)


class PlayerName(Schema):
    id = text("The player's id.")
    name = text("Plain text that the player chose: escape it before putting it in HTML.")


class Player(PlayerName):
    kind = text("Which boards the player is on.", KINDS)


class PlayerWithToken(Player):
    token = text("Send it as `Authorization: Bearer …`. It is good until it is revoked.")


class Account(Player):
    external_id = text("The host site's key for the account.", allow_none=True)
    managed = flag("Only an operator may rename or delete them.")
    banned = flag("They are on no board, and may not play ranked games.")


def _mean(description: str) -> fields.Float:
    return fields.Float(required=True, allow_none=True, metadata={"description": description})


class PlayerRecords(Player):
    managed = flag("Only an operator may rename or delete them.")
    variant = forgiving.VariantName(required=True)
    games = number("Ranked games finished, won or lost.")
    wins = number("Distinct deals won.")
    streak = number("Wins in a row, counting only `random` deals and first tries at a daily.")
    best_streak = number("The longest streak.")
    best_time_ms = number("The fastest unaided win.", allow_none=True)
    fewest_moves = number("The shortest unaided win.", allow_none=True)
    achievements = strings(f"Those earned so far, of {ACHIEVEMENT_NAMES}.")
    day_streak = number("Dates in a row, up to now, whose daily was won fairly and on time.")
    best_day_streak = number("The longest such run.")
    games_won = number("Fair wins. The means are of these.")
    mean_moves = _mean("Moves a win.")
    mean_time_ms = number("The time of a timed win.", allow_none=True)
    mean_over_par = _mean("Moves over par, where par is known. The lower, the more skilled.")
    puzzle_rating = number("Null until they have ended a try at a puzzle.", allow_none=True)


class CalendarDay(Schema):
    date = fields.Date(required=True, metadata={"description": "The daily's date."})
    result = text("Null if it was not played.", get_args(DayResult), allow_none=True)
    score_id = text("The best win's score.", allow_none=True)


class Calendar(Schema):
    days = nested(CalendarDay, "Each day of the month that has begun somewhere.", many=True)


class Help(Schema):
    helped = flag("A win of this deal will be `assisted`.")


class Followed(Schema):
    players = nested(Player, f"By name. There are {MAX_FOLLOWED} at most.", many=True)
