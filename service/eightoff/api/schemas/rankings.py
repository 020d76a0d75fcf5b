"""What /leaderboard and /stats take and return."""

import datetime as dt
from dataclasses import dataclass
from typing import Any, Literal, get_args

from marshmallow import Schema, ValidationError, fields

from eightoff.api.schemas import ranked_fields as ranked
from eightoff.api.schemas import request_fields as forgiving
from eightoff.api.schemas.players import KINDS, PlayerName
from eightoff.api.schemas.ranked_fields import Opaque, instant
from eightoff.api.schemas.reply_fields import flag, nested, number, strings, text
from eightoff.engine.user_text import quote
from eightoff.engine.variants import Variant
from eightoff.site.boards.boards import By, Period
from eightoff.site.model import ID, Kind

MAX_FRIENDS = 200


class PlayerIds(Opaque):
    def read(self, value: Any) -> Any:
        ids = list(dict.fromkeys(super().read(value).lower().replace(",", " ").split()))
        if len(ids) > MAX_FRIENDS:
            raise ValidationError(f"Name at most {MAX_FRIENDS} players, not {len(ids):,}.")
        for each in ids:
            if not ID.fullmatch(each) and each != "me":
                raise ValidationError(f"{quote(each)} is not a player's id.")
        return ids


@dataclass(frozen=True, kw_only=True)
class RankingRequest:
    variant: Variant | None = None
    by: By | None = None
    deal: int | Literal["daily"] | None = None
    period: Period | None = None
    date: dt.date | None = None
    tournament: str | None = None
    kind: Kind | None = None
    fair: bool | None = None
    following: bool
    players: list[str] | None = None
    limit: int
    cursor: str | None = None
    around: str | None = None


class RankingRequestSchema(forgiving.RequestSchema):
    builds = RankingRequest

    variant = forgiving.VariantName("The game: the tournament's, or else `eight-off` by default.")
    by = forgiving.Choice(
        "`moves` (the default) or `time` with a deal; `wins` (the default), `streak`, "
        "`day_streak` or `puzzles` without.",
        get_args(By),
    )
    deal = forgiving.Deal("A number, or `daily`.", ("daily",))
    date = forgiving.Day("The daily's date, or any in the period; today in UTC by default.")
    kind = forgiving.Choice("Whose board: the tournament's, or else `human` by default.", KINDS)
    limit = ranked.limit("entries")
    cursor = ranked.cursor()
    around = Opaque("Instead of `cursor`: the id of a player to centre the page on, or `me`.")
    period = forgiving.Choice("With `wins`: a UTC day, ISO week or month.", get_args(Period))
    tournament = Opaque("A tournament's id: most rounds won, then the lowest total.")
    fair = ranked.Switch(
        "False counts scores that have a signal too. A tournament never counts an aided win, and "
        "counts every attempt that it allows unless this is true."
    )
    following = forgiving.Flag("Rank only the token's player and those they follow.")
    players = PlayerIds(f"Up to {MAX_FRIENDS} ids, with commas, to rank among themselves.")


@dataclass(frozen=True, kw_only=True)
class StatisticsRequest:
    variant: Variant
    deal: int | Literal["daily"]
    date: dt.date | None = None
    kind: Kind
    fair: bool


class StatisticsRequestSchema(forgiving.RequestSchema):
    builds = StatisticsRequest

    variant = forgiving.VariantName()
    deal = forgiving.Deal("A number, or `daily`.", ("daily",), required=True)
    date = forgiving.Day("The daily's date; today in UTC by default.")
    kind = forgiving.Choice("Whose games.", KINDS, load_default="human")
    fair = ranked.Switch("False counts wins that have a signal too.", load_default=True)


class BoardEntry(Schema):
    rank = number("Equal values share a rank: 1, 1, 3.")
    player = nested(PlayerName, "Whose result it is.")
    value = number(
        "Moves, milliseconds, distinct deals won, the best streak, a rating, or a total."
    )
    wins = number("On a tournament's board, the rounds won.", required=False)
    at = instant("When it was achieved. Of equal values the earlier is listed first.")
    score_id = text("On a deal's board, the game's score.", required=False)
    score_ids = strings(
        "Once a human tournament has ended, the score of each round won.", required=False
    )
    signals = ranked.signals("Those of `score_id`'s game. Empty without one.", required=True)


class BoardPage(Schema):
    entries = nested(BoardEntry, "Best first, one for each player.", many=True)
    total = number("How many entries the whole board has.")
    next_cursor = ranked.next_cursor()
    final = flag("On a tournament's board: only moderation can change it now.", required=False)


class Figures(Schema):
    """Over the wins that count. Both are null until there is one."""

    best = number("The least.", allow_none=True)
    median = fields.Float(required=True, allow_none=True, metadata={"description": "The middle."})


class Statistics(Schema):
    variant = forgiving.VariantName(required=True)
    deal = number("The deal's number.")
    date = ranked.daily_date(required=True)
    players = number("Players who have finished a ranked game of it.")
    games = number("Ranked games finished, won or lost.")
    wins = number("Those that were won.")
    par = number("The fewest moves that win, if known.", allow_none=True)
    moves = nested(Figures, "The wins' lengths.")
    time_ms = nested(Figures, "The timed wins' times.")
