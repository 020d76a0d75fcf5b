"""What each line of an export must hold. Whatever an earlier version lacks is optional."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, get_args

import orjson
from marshmallow import Schema, ValidationError, fields, post_load, validate, validates_schema

from eightoff.engine.deals import MAX_DEAL
from eightoff.engine.errors import GameError
from eightoff.engine.game import Game
from eightoff.engine.histories import MAX_HISTORY
from eightoff.engine.variants import VARIANTS
from eightoff.site import clock, model, names
from eightoff.site.errors import BadArchive, NotWon
from eightoff.site.fair_play import lines
from eightoff.site.fair_play.judging import replay_win
from eightoff.site.feed.events import MAX_POSITION, EventType

Item = tuple[str, Any]

_SCORE_EVENT = {"variant", "deal", "date", "moves", "time_ms", "achievements", "flagged", "at"}


def _number(least: int, most: int, required: bool = True, **options: Any) -> fields.Integer:
    in_range = validate.Range(least, most)
    return fields.Integer(strict=True, required=required, validate=in_range, **options)


def _instant(required: bool = True) -> fields.Integer:
    return _number(0, clock.LATEST, required)


def _matching(pattern: str, required: bool = True) -> fields.String:
    return fields.String(required=required, validate=validate.Regexp(rf"(?:{pattern})\Z"))


def _id(required: bool = True) -> fields.String:
    return _matching(model.ID.pattern, required)


def _one_of(choices: Iterable[str], required: bool = True) -> fields.String:
    return fields.String(required=required, validate=validate.OneOf(list(choices)))


def _checked_by(read: Callable[[object], str], **options: Any) -> fields.String:
    def check(value: str) -> None:
        try:
            read(value)
        except GameError as error:
            raise ValidationError(str(error)) from None

    return fields.String(validate=check, **options)


def _rating() -> fields.Float:
    return fields.Float(required=True, validate=validate.Range(-100_000, 100_000))


class _Player(Schema):
    id = _id()
    name = _checked_by(names.read_stored_name, required=True)
    kind = _one_of(get_args(model.Kind))
    created_at = _instant()
    generation = _number(0, 2**53)
    external_id = _checked_by(names.read_external_id)
    managed = fields.Boolean()
    banned = fields.Boolean()
    moderated_at = _instant(required=False)

    @post_load
    def build(self, data: dict[str, Any], **options: Any) -> model.Player:
        return model.Player(**data)


class _Departure(Schema):
    id = _id()
    at = _instant()
    generation = _number(0, 2**53)
    account = _matching("[0-9a-f]{32}", required=False)
    managed = fields.Boolean(required=True)
    banned = fields.Boolean(required=True)
    moderated_at = _instant(required=False)
    erased = fields.Boolean(required=True)

    @post_load
    def build(self, data: dict[str, Any], **options: Any) -> model.Departure:
        return model.Departure(**data)


class _Tournament(Schema):
    id = _id()
    name = _checked_by(names.read_stored_name, required=True)
    variant = _one_of(VARIANTS)
    kind = _one_of(get_args(model.Kind))
    deals = fields.List(
        _number(1, MAX_DEAL), required=True, validate=validate.Length(1, model.MAX_ROUNDS)
    )
    starts_at = _instant()
    ends_at = _instant()
    attempts = _number(1, model.MAX_ATTEMPTS)
    by = _one_of(model.COSTS)
    deleted = fields.Boolean(required=True)
    private = fields.Boolean()
    maker_id = _id(required=False)
    max_players = _number(2, 1000, required=False)
    edited_at = _instant(required=False)

    @post_load
    def build(self, data: dict[str, Any], **options: Any) -> model.Tournament:
        if data["ends_at"] <= data["starts_at"]:
            raise ValidationError("It must end after it starts.", "ends_at")
        return model.Tournament(**data)


class _Round(Schema):
    tournament = _id()
    number = _number(1, model.MAX_ROUNDS)


class _Score(Schema):
    history = fields.String(required=True)
    achievements = fields.List(_one_of(model.ACHIEVEMENTS), required=True)
    flagged = fields.Boolean(required=True)
    time_ms = _number(0, clock.LATEST, required=False)
    signals = fields.List(_one_of(get_args(model.Signal)))
    pending = fields.Boolean()


class _Game(Schema):
    """Loads as the game, with no player yet, and the fingerprint of its line if it was won."""

    id = _id()
    variant = _one_of(VARIANTS)
    deal = _number(1, MAX_DEAL)
    draw = _one_of(get_args(model.Draw))
    outcome = _one_of([*get_args(model.Outcome), "expired"])
    started_at = _instant()
    ended_at = _instant()
    for_streak = fields.Boolean(required=True)
    by_resigning = fields.Boolean()
    date = fields.Date()
    late = fields.Boolean()
    round = fields.Nested(_Round, unknown="exclude")
    history = fields.String()
    revision = _number(0, 2**30, required=False)
    score = fields.Nested(_Score)

    @post_load
    def build(self, data: dict[str, Any], **options: Any) -> tuple[model.RankedGame, str | None]:
        data.pop("by_resigning", None)
        if (won := data["outcome"] == "won") != ("score" in data):
            raise ValidationError("A game has a score if, and only if, it was won.", "score")
        if round := data.pop("round", None):
            data |= {"tournament_id": round["tournament"], "round": round["number"]}
        data |= data.pop("score", {}) | {"outcome": data["outcome"].replace("expired", "open")}
        if not (moves := data.get("history", "").split()) and not won:
            return model.RankedGame(player_id="", **data), None
        try:
            variant, deal = data["variant"], data["deal"]
            played = replay_win(variant, deal, moves) if won else Game(deal, variant).replay(moves)
        except (GameError, NotWon) as error:
            raise ValidationError(str(error), "history") from None
        data |= {"moves": len(moves), "home": sum(played.board.foundations.values())}
        return model.RankedGame(player_id="", **data), lines.of(played) if won else None


class _Help(Schema):
    variant = _one_of(VARIANTS)
    deal = _number(1, MAX_DEAL)
    at = _instant()


class _Following(Schema):
    followed_id = _id()


class _Rating(Schema):
    variant = _one_of(VARIANTS)
    rating = _rating()
    deviation = fields.Float(required=True, validate=validate.Range(1, 1000))
    volatility = fields.Float(required=True, validate=validate.Range(0.0001, 10))
    at = _instant()


class _PuzzleRating(_Rating):
    puzzle_id = _matching(r"[\w-]{1,40}")


class _Try(Schema):
    variant = _one_of(VARIANTS)
    puzzle_id = _matching(r"[\w-]{1,40}")
    solved = fields.Boolean(required=True)
    at = _instant()
    before = _rating()
    after = _rating()


class _Line(Schema):
    fingerprint = _id()
    player_id = _matching(f"{model.ID.pattern}|{lines.SOLVER}")
    at = _instant()


class _EventPlayer(Schema):
    id = _id()
    name = _checked_by(lambda name: names.read_stored_name(name or "erased"), required=True)
    kind = _one_of(get_args(model.Kind))
    external_id = _checked_by(names.read_external_id, required=True, allow_none=True)


class _EventData(Schema):
    id = _id()
    player = fields.Nested(_EventPlayer, required=True)
    variant = _one_of(VARIANTS, required=False)
    deal = _number(1, MAX_DEAL, required=False)
    date = fields.Date(allow_none=True)
    moves = _number(1, MAX_HISTORY, required=False)
    time_ms = _number(0, clock.LATEST, required=False, allow_none=True)
    achievements = fields.List(_one_of(model.ACHIEVEMENTS))
    flagged = fields.Boolean()
    at = fields.AwareDateTime()
    signals = fields.List(_one_of(get_args(model.Signal)))
    pending = fields.Boolean()
    tournament = _id(required=False)
    round = _number(1, model.MAX_ROUNDS, required=False)


class _Event(Schema):
    """Loads as the player that it names, and its own columns."""

    type = _one_of(get_args(EventType))
    timestamp = fields.AwareDateTime(required=True)
    data = fields.Nested(_EventData, required=True)

    @validates_schema
    def check_score(self, event: dict[str, Any], **options: Any) -> None:
        if event["type"] != "player.deleted" and (missing := _SCORE_EVENT - event["data"].keys()):
            raise ValidationError(f"It lacks {', '.join(sorted(missing))}.", "data")

    @post_load
    def build(self, event: dict[str, Any], **options: Any) -> tuple[model.Player, dict[str, Any]]:
        data = event.pop("data")
        player = model.Player(**data.pop("player"), created_at=0)
        columns = event | {"subject_id": data.pop("id")} | data
        times = {
            name: clock.from_datetime(columns[name]) for name in {"timestamp", "at"} & {*columns}
        }
        return player, columns | times


class _Relay(Schema):
    delivered = _number(0, MAX_POSITION)


OWN: dict[str, Schema] = {
    "game": _Game(),
    "help": _Help(),
    "following": _Following(),
    "try": _Try(),
    "rating": _Rating(),
}
"""The lines that belong to the player whom they follow."""

LINES: dict[str, Schema] = OWN | {
    "player": _Player(),
    "tournament": _Tournament(),
    "departure": _Departure(),
    "puzzle": _PuzzleRating(),
    "line": _Line(),
    "event": _Event(),
    "relay": _Relay(),
}


def load(kind: str, value: Any, place: str) -> Item:
    try:
        return kind, LINES[kind].load(value)
    except ValidationError as error:
        raise BadArchive(f"{place} is not a valid {kind}: {error.messages}") from None


def checked(items: Iterator[Item]) -> Iterator[Item]:
    """What was read from an older format's store, held to the same rules as an export."""
    try:
        yield next(items)
        yield from (load(kind, value, f"Item {value.get('id', kind)}") for kind, value in items)
    except orjson.JSONDecodeError:
        raise BadArchive("One of its values is damaged: it is not JSON.") from None
