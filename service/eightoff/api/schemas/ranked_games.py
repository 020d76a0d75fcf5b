"""What /games and a player's history take and return."""

import datetime as dt
from dataclasses import dataclass
from typing import Any, get_args

from marshmallow import Schema, ValidationError, pre_load, validates_schema

from eightoff.api.schemas import ranked_fields as ranked
from eightoff.api.schemas import request_fields as forgiving
from eightoff.api.schemas.game import DealState
from eightoff.api.schemas.ranked_fields import Opaque, instant
from eightoff.api.schemas.reply_fields import flag, nested, number, text
from eightoff.engine.game import Notation
from eightoff.engine.variants import MAX_CELLS, BuildsBy, EmptyColumn, Variant
from eightoff.site.games.opening import Wanted
from eightoff.site.model import MAX_ROUNDS
from eightoff.solver.catalog import DIFFICULTIES

_OUTCOMES = ("won", "resigned", "expired", "open")
_OWN_RULE = "A game under house rules cannot be ranked, so this must be the variant's own."


def _notation() -> forgiving.Choice:
    return forgiving.Choice("As for `/move`.", get_args(Notation), load_default="standard")


@dataclass(frozen=True, kw_only=True)
class RankedRequest:
    cells: int | None = None
    builds_by: BuildsBy | None = None
    empty_column: EmptyColumn | None = None

    def refuse_house_rules(self, variant: Variant) -> None:
        for name in ("cells", "builds_by", "empty_column"):
            if variant.with_rules(**{name: getattr(self, name)}).has_house_rules:
                raise ValidationError("A game under house rules cannot be ranked.", name)


class RankedRequestSchema(forgiving.RequestSchema):
    cells = forgiving.Count(_OWN_RULE, 0, MAX_CELLS)
    builds_by = forgiving.Choice(_OWN_RULE, get_args(BuildsBy))
    empty_column = forgiving.Choice(_OWN_RULE, get_args(EmptyColumn))

    @pre_load
    def refuse_boards(self, data: dict[str, Any], **options: Any) -> dict[str, Any]:
        if data.get("board") is not None:
            raise ValidationError("Custom boards are not ranked: play a numbered deal.", "board")
        return data


@dataclass(frozen=True, kw_only=True)
class OpenGameRequest(RankedRequest):
    variant: Variant | None = None
    deal: Wanted | None = None
    date: dt.date | None = None
    difficulty: str | None = None
    tournament: str | None = None
    round: int | None = None
    auto: bool
    resign: bool
    ticket: str | None = None


class OpenGameRequestSchema(RankedRequestSchema):
    builds = OpenGameRequest

    variant = forgiving.VariantName("The game: the tournament's, or else `eight-off` by default.")
    deal = forgiving.Deal("A number, `random` (the default) or `daily`.", ("random", "daily"))
    date = forgiving.Day("The daily's date, such as the player's own. Today in UTC, by default.")
    difficulty = forgiving.Choice("The grade to draw a random deal from.", DIFFICULTIES)
    tournament = Opaque("Instead of `deal`: a tournament's id. The game spends an attempt.")
    round = forgiving.Count("The tournament's round.", 1, MAX_ROUNDS)
    auto = forgiving.Flag("Make any auto-moves that are due.")
    resign = forgiving.Flag("First give up the `ticket`'s game, which is a loss.")
    ticket = Opaque("With `resign`: the ticket of the game to give up.")

    @validates_schema
    def check_together(self, data: dict[str, Any], **options: Any) -> None:
        if "ticket" in data and not data["resign"]:
            raise ValidationError(
                "A ticket goes only with resign. Send a win to /scores.", "ticket"
            )
        if data["resign"] and "ticket" not in data:
            raise ValidationError("Add the ticket of the game to give up.", "ticket")
        if "date" in data and data.get("deal") != "daily":
            raise ValidationError("A date goes only with deal=daily.", "date")
        if "tournament" in data and "round" not in data:
            raise ValidationError("Say which round of the tournament to play, from 1.", "round")
        if "round" in data and "tournament" not in data:
            raise ValidationError("A round needs its tournament's id.", "tournament")
        if "tournament" in data and "deal" in data:
            raise ValidationError("A tournament's round has its own deal.", "deal")
        if "difficulty" in data and (data.get("deal", "random") != "random" or "round" in data):
            raise ValidationError("A difficulty goes only with a random deal.", "difficulty")


@dataclass(frozen=True, kw_only=True)
class ResignRequest:
    ticket: str
    history: list[str] | None = None
    notation: Notation


class ResignRequestSchema(forgiving.RequestSchema):
    builds = ResignRequest

    ticket = Opaque("The ticket of the game to give up.", required=True)
    history = forgiving.History("The moves to keep. Those last saved, by default.")
    notation = _notation()


@dataclass(frozen=True, kw_only=True)
class SaveRequest:
    history: list[str]
    revision: int
    notation: Notation


class SaveRequestSchema(forgiving.RequestSchema):
    builds = SaveRequest

    history = forgiving.History("Every move so far, auto-moves included.", required=True)
    revision = forgiving.Count("The game's, as this client last saw it.", 0, 2**30, required=True)
    notation = _notation()


@dataclass(frozen=True, kw_only=True)
class HistoryRequest:
    limit: int
    cursor: str | None = None


class HistoryRequestSchema(forgiving.RequestSchema):
    builds = HistoryRequest

    limit = ranked.limit("games")
    cursor = ranked.cursor()


class InTournament(Schema):
    tournament = text("The tournament's id, if the game is a round of one.", required=False)
    round = number("Which round, from 1.", required=False)


class OpenGame(DealState, InTournament):
    """A ranked game, at the position that was last saved."""

    id = text("The game's id, and its score's once it is won.")
    outcome = text("How it ended, if it has.", _OUTCOMES)
    revision = number("Send it with the next save. It rises whenever the moves change.")
    assisted = flag("The player has had help on this deal, so a win is `assisted`.")
    late = flag("A daily that was opened too late for its date's boards and for streaks.")
    ticket = text("Send it to `/scores` with the winning history.")
    started_at = instant("When the clock started.")
    expires_at = instant("When the game becomes a loss; once it is over, when it ended.")
    for_streak = flag("Whether winning or losing it changes the player's streak.")


class PastGame(InTournament):
    id = text("The game's id, and its score's if it was won.")
    variant = forgiving.VariantName(required=True)
    deal = number("Null to others while its tournament runs.", allow_none=True)
    date = ranked.daily_date(required=True)
    outcome = text("How it ended, if it has.", _OUTCOMES)
    started_at = instant("When the clock started.")
    ended_at = instant("When it ended; for an open game, when it will expire.")
    for_streak = flag("Whether winning or losing it changes the player's streak.")
    moves = number("A win's length.", allow_none=True)
    time_ms = number("A timed win's time.", allow_none=True)
    score_id = text("A win's score.", allow_none=True)
    par = number("A win's par, if it is known and not secret.", allow_none=True)
    flagged = flag("A win that was too fast for a person, and is on no board.")
    pending = flag("A win that is still to be compared with the solver's lines.")
    signals = ranked.signals(required=True)
    ticket = text("An open game's ticket, for its own player alone.", required=False)


class GamePage(Schema):
    games = nested(PastGame, "Newest first.", many=True)
    next_cursor = ranked.next_cursor()
