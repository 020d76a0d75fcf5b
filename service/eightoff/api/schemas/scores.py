"""What /scores takes and returns."""

import re
from dataclasses import dataclass
from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields

from eightoff.api.schemas import ranked_fields as ranked
from eightoff.api.schemas import request_fields as forgiving
from eightoff.api.schemas.players import ACHIEVEMENT_NAMES, Player
from eightoff.api.schemas.ranked_fields import Opaque, instant
from eightoff.api.schemas.ranked_games import InTournament, RankedRequest, RankedRequestSchema
from eightoff.api.schemas.reply_fields import flag, nested, number, strings, text
from eightoff.engine.game import Notation
from eightoff.engine.user_text import quote
from eightoff.engine.variants import Variant
from eightoff.site.feed.events import EventType


class EventId(Opaque):
    shape = {"type": "string", "pattern": "^[0-9]{0,22}$"}

    def read(self, value: Any) -> str:
        if not re.fullmatch(self.shape["pattern"], text := super().read(value).strip()):
            raise ValidationError(f"Must be an event's id, not {quote(value)}.")
        return text or "0"


@dataclass(frozen=True, kw_only=True)
class ScoreRequest(RankedRequest):
    ticket: str | None = None
    history: list[str]
    variant: Variant | None = None
    deal: int | None = None
    notation: Notation
    assisted: bool


class ScoreRequestSchema(RankedRequestSchema):
    builds = ScoreRequest

    ticket = Opaque("From `/games`. Only a bot may leave it out.")
    history = forgiving.History("Every move of the win, auto-moves included.", load_default=list)
    variant = forgiving.VariantName("The game: the ticket's by default, or else `eight-off`.")
    deal = forgiving.Deal(
        "Instead of a ticket, for a bot: the deal's number.",
        advice="A {} game needs a ticket from /games. Without one, give the deal's number.",
    )
    notation = forgiving.Choice(
        "`catalog` leaves auto-moves out.", get_args(Notation), load_default="standard"
    )
    assisted = forgiving.Flag("The player had help, so the score is on no `fair` board.")


@dataclass(frozen=True, kw_only=True)
class FeedRequest:
    after: str
    limit: int


class FeedRequestSchema(forgiving.RequestSchema):
    builds = FeedRequest

    after = EventId("The last `next_cursor`, or an event's id.", load_default="0")
    limit = ranked.limit("events", 100)


class Ranks(Schema):
    """The rank of the player's best game. Null for a board that this score could not enter."""

    moves = number("By fewest moves.", allow_none=True)
    time = number("By best time.", allow_none=True)


class RankedScore(InTournament):
    id = text("The score's id.")
    player = nested(Player, "Who played it.")
    variant = forgiving.VariantName(required=True)
    deal = number("The deal's number.")
    date = ranked.daily_date(required=True)
    moves = number("The history's length.")
    time_ms = number("From the ticket to the submission; null without a ticket.", allow_none=True)
    at = instant("When the game was won.")
    achievements = strings(f"What this game earned unaided, of {ACHIEVEMENT_NAMES}.")
    ranks = nested(Ranks, "On its tournament's board, or its daily's or else its deal's fair ones.")
    flagged = flag("Too fast for a person: it is stored, but is on no board and in no record.")
    flag_reason = text("Why it is flagged, for the player to read.", allow_none=True)
    signals = ranked.signals(required=True)
    pending = flag(
        "The solver was busy, so `solver_line` may yet be added. Until then it is not fair."
    )
    pending_reason = text("Why it is not ranked yet, for the player to read.", allow_none=True)


class FullScore(RankedScore):
    """While a tournament runs, only the player and an operator get its `deal` and `history`."""

    deal = number("The deal's number.", allow_none=True)
    history = strings("Every move, in canonical notation.", allow_none=True)


class EventPlayer(Player):
    external_id = text("The host site's key for the account.", allow_none=True)


class EventData(InTournament):
    """The score; or for `player.deleted`, only `id` and `player`."""

    id = text("The score's id, or the deleted player's.")
    player = nested(EventPlayer, "The player, as they were then. Once erased, their name is empty.")
    variant = text("The game.", required=False)
    deal = number("The deal's number.", required=False)
    date = ranked.daily_date("For a daily that was opened on time.")
    moves = number("The history's length.", required=False)
    time_ms = number("Null without a ticket.", required=False, allow_none=True)
    at = fields.DateTime(metadata={"description": "When the game was won."})
    achievements = strings("What the game earned.", required=False)
    flagged = flag("Too fast for a person, and on no board.", required=False)
    signals = ranked.signals()
    pending = flag("Its signals are not final: `/scores/{id}` will have them.", required=False)


class Event(Schema):
    id = text("The event's place in the feed.")
    type = text("What happened.", get_args(EventType))
    timestamp = instant("When it happened.")
    data = nested(EventData, "What it happened to.")


class Feed(Schema):
    events = nested(Event, "Oldest first. Empty when there is nothing new.", many=True)
    next_cursor = text("The next request's `after`. It is never null, since the feed never ends.")
