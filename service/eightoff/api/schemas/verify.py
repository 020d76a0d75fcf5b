"""What /verify takes and returns."""

from dataclasses import dataclass
from typing import Any

from marshmallow import Schema, ValidationError, fields, pre_load

from eightoff.api.http.problems import as_problem, bad_field
from eightoff.api.schemas.game import GameReference, GameReferenceSchema, Problem
from eightoff.api.schemas.reply_fields import flag, nested, number
from eightoff.engine.errors import GameError, TooLarge
from eightoff.engine.user_text import quote

MAX_GAMES = 1000
MAX_MOVES = 200_000

_PAR = "The fewest moves that win the deal. Null where none is tabled."


class Batch(fields.List[Any]):
    """Games, each read once, and none after the batch has passed its limits."""

    def read(self, index: int, game: object) -> object:
        raise NotImplementedError

    def _deserialize(self, value: Any, attr: str | None, data: Any, **options: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValidationError(f"Must be a list of games, not {quote(value)}.")
        if len(value) > MAX_GAMES:
            raise TooLarge(f"A batch may have at most {MAX_GAMES:,} games.", MAX_GAMES)
        games, moves = [], 0
        for index, game in enumerate(value):
            games.append(self.read(index, game))
            moves += len(getattr(games[-1], "history", ()))
            if moves > MAX_MOVES:
                raise TooLarge(f"A batch may have at most {MAX_MOVES:,} moves in all.", MAX_MOVES)
        return games


class GamesToVerify(Batch):
    """A game that cannot be read is left as its problem, so that it spoils only its own result."""

    def read(self, index: int, game: object) -> object:
        if not isinstance(game, dict):
            return bad_field("request", f"A game is a JSON object, not {quote(game)}.")
        try:
            return self.inner.deserialize(game)
        except (ValidationError, GameError) as error:
            return as_problem(error)


@dataclass(frozen=True, kw_only=True)
class VerifyRequest(GameReference):
    games: list[GameReference | Exception] | None = None


class VerifyRequestSchema(GameReferenceSchema):
    """One game, or `games` alone."""

    builds = VerifyRequest

    games = GamesToVerify(
        fields.Nested(GameReferenceSchema),
        metadata={"description": f"With {MAX_MOVES:,} moves in all.", "maxItems": MAX_GAMES},
    )

    def needs_start(self, data: dict[str, Any]) -> bool:
        return "games" not in data

    @pre_load
    def keep_batch_alone(self, data: dict[str, Any], **options: Any) -> dict[str, Any]:
        for name, value in data.items() if data.get("games") is not None else ():
            if name != "games" and value is not None:
                raise ValidationError("A batch has only games; each names its own fields.", name)
        return data


class GameVerification(Schema):
    valid = flag("Every move is legal.")
    won = flag("It is valid, and all 52 cards are home.")
    move_count = number("How many moves were made, up to any bad one.")
    par = number(_PAR, allow_none=True)
    error = nested(Problem, "The first fault.", allow_none=True)


class BatchSummary(Schema):
    games = number("How many games were sent, bad ones included.")
    won = number("How many were won.")
    mean_over_par = fields.Float(
        required=True,
        allow_none=True,
        metadata={"description": "Moves over par, in the wins that have a par. Null with none."},
    )


class Verification(Schema):
    """A batch has only `results` and `summary`, and one game has only the other members."""

    valid = flag("Every move is legal.", required=False)
    won = flag("It is valid, and all 52 cards are home.", required=False)
    move_count = number("How many moves were made, up to any bad one.", required=False)
    par = number(_PAR, required=False, allow_none=True)
    error = nested(Problem, "The first fault.", required=False, allow_none=True)
    results = nested(GameVerification, "One for each game, in order.", many=True, required=False)
    summary = nested(BatchSummary, "The batch as a whole.", required=False)
