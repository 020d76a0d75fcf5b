"""What /tournaments takes and returns."""

from dataclasses import dataclass
from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, validates_schema

from eightoff.api.schemas import ranked_fields as ranked
from eightoff.api.schemas import request_fields as forgiving
from eightoff.api.schemas.players import KINDS, Name, PlayerName
from eightoff.api.schemas.ranked_fields import Moment, instant
from eightoff.api.schemas.reply_fields import flag, nested, number, text
from eightoff.api.schemas.verify import MAX_GAMES, MAX_MOVES, Batch
from eightoff.engine.deals import MAX_DEAL, read_deal
from eightoff.engine.game import Notation
from eightoff.engine.user_text import quote
from eightoff.engine.variants import Variant
from eightoff.site.clock import Instant
from eightoff.site.model import COSTS, MAX_ATTEMPTS, MAX_ROUNDS, Cost, Kind, Status
from eightoff.site.tournaments.organising import MAX_RACE_PLAYERS, RACE_PLAYERS
from eightoff.solver.catalog import DIFFICULTIES

_ENDS = "When the last win must have been sent."


class Deals(forgiving.Forgiving):
    shape = {
        "type": "array",
        "items": {"type": "integer", "minimum": 1, "maximum": MAX_DEAL},
        "minItems": 1,
        "maxItems": MAX_ROUNDS,
    }

    def read(self, value: Any) -> list[int]:
        if not isinstance(value, list):
            raise ValidationError(f"Must be a list of deal numbers, not {quote(value)}.")
        if not 1 <= len(value) <= MAX_ROUNDS:
            raise ValidationError(f"Give 1 to {MAX_ROUNDS:,} deals, not {len(value):,}.")
        return [read_deal(deal) for deal in value]


@dataclass(frozen=True, kw_only=True)
class TournamentRequest:
    name: str | None = None
    variant: Variant | None = None
    kind: Kind | None = None
    deals: list[int] | None = None
    rounds: int | None = None
    difficulty: str | None = None
    starts_at: Instant | None = None
    ends_at: Instant | None = None
    attempts: int | None = None
    by: Cost | None = None
    max_players: int | None = None
    private: bool = False


class TournamentEditSchema(forgiving.RequestSchema):
    builds = TournamentRequest

    name = Name("For display.")
    variant = forgiving.VariantName("The game; `eight-off` by default.")
    kind = forgiving.Choice("Who may enter: humans by default. In a race, its maker's kind.", KINDS)
    deals = Deals("A deal for each round.")
    rounds = forgiving.Count("Instead of `deals`: how many winnable deals to draw.", 1, MAX_ROUNDS)
    difficulty = forgiving.Choice("The grade to draw them from.", DIFFICULTIES)
    starts_at = Moment("Now, by default.")
    ends_at = Moment(_ENDS)
    attempts = forgiving.Count(
        "How many a player has at each round; 1 by default.", 1, MAX_ATTEMPTS
    )
    by = forgiving.Choice("What parts players who won as many rounds; `moves` by default.", COSTS)
    max_players = forgiving.Count(
        f"In a race, its maker included; {RACE_PLAYERS} by default.", 2, MAX_RACE_PLAYERS
    )

    def needs_deals(self, data: dict[str, Any]) -> bool:
        return not data.keys().isdisjoint({"deals", "rounds", "difficulty"})

    @validates_schema
    def check_deals(self, data: dict[str, Any], **options: Any) -> None:
        if self.needs_deals(data) and ("deals" in data) == ("rounds" in data):
            message = "Give either the deals, or how many rounds to draw."
            raise ValidationError({"deals": [message], "rounds": [message]})
        if "deals" in data and "difficulty" in data:
            raise ValidationError("A difficulty goes only with rounds to draw.", "difficulty")


class TournamentRequestSchema(TournamentEditSchema):
    name = Name("For display.", required=True)
    ends_at = Moment(_ENDS, required=True)
    private = forgiving.Flag("Make it a race, which any player may, and only its id can find.")

    def needs_deals(self, data: dict[str, Any]) -> bool:
        return True


@dataclass(frozen=True, kw_only=True)
class TournamentsRequest:
    status: Status | None = None
    mine: bool
    limit: int
    cursor: str | None = None


class TournamentsRequestSchema(forgiving.RequestSchema):
    builds = TournamentsRequest

    status = forgiving.Choice("Only those with this status.", get_args(Status))
    mine = forgiving.Flag("Those that the token's player made or entered, races included.")
    limit = forgiving.Count("The most tournaments to return.", 1, 100, load_default=25)
    cursor = ranked.cursor()


@dataclass(frozen=True, kw_only=True)
class PlayedRound:
    round: int
    history: list[str]
    notation: Notation


class PlayedRoundSchema(forgiving.RequestSchema):
    builds = PlayedRound

    round = forgiving.Count("The round, from 1.", 1, MAX_ROUNDS, required=True)
    history = forgiving.History("The moves, whether or not they win.", load_default=list)
    notation = forgiving.Choice("As for `/verify`.", get_args(Notation), load_default="standard")


class PlayedRounds(Batch):
    """The first game that cannot be read refuses them all."""

    def read(self, index: int, game: object) -> object:
        if not isinstance(game, dict):
            raise ValidationError("Must be a list of objects, each with a round and a history.")
        try:
            return self.inner.deserialize(game)
        except ValidationError as error:
            raise ValidationError({index: error.messages}) from None


@dataclass(frozen=True, kw_only=True)
class RoundsRequest:
    games: list[PlayedRound]


class RoundsRequestSchema(forgiving.RequestSchema):
    builds = RoundsRequest

    games = PlayedRounds(
        fields.Nested(PlayedRoundSchema),
        required=True,
        metadata={"description": f"With {MAX_MOVES:,} moves in all.", "maxItems": MAX_GAMES},
    )


class RoundProgress(Schema):
    round = number("From 1.")
    attempts_left = number("How many more games of it the player may open.")
    best = number(
        "What their best win that counts took, by the tournament's `by`.", allow_none=True
    )


class Tournament(Schema):
    id = text("The tournament's id.")
    name = text("Plain text: escape it before putting it in HTML.")
    variant = forgiving.VariantName(required=True)
    kind = text("Who may enter.", KINDS)
    status = text("As of now.", get_args(Status))
    rounds = number("How many rounds it has.")
    deals = fields.List(
        fields.Integer(),
        required=True,
        allow_none=True,
        metadata={"description": "Until a human tournament ends, null to all but an operator."},
    )
    starts_at = instant("When rounds may first be opened.")
    ends_at = instant(_ENDS)
    final = flag("Ten minutes have passed since then, and no check is pending.")
    attempts = number("How many a player has at each round.")
    by = text("What parts players who won as many rounds.", COSTS)
    private = flag("It is a race.")
    max_players = number("In a race, its maker included.", allow_none=True)
    maker_id = text("The player who made a race.", allow_none=True)


class Entrant(Schema):
    player = nested(PlayerName, "Whose game it is.")
    round = number("From 1.")
    outcome = text("How it ended, if it has.", ("won", "resigned", "expired", "open"))
    home = number("How many cards are home, as last saved.")
    moves = number("How many moves that took.")
    counts = flag("False for a win that is not on the race's board, or not yet.", required=False)
    score_id = text("A win's score, once the race has ended.", required=False)


class TournamentInFull(Tournament):
    entrants = nested(
        Entrant, "In a race: each player's game of each round.", many=True, required=False
    )
    progress = nested(
        RoundProgress, "With a player's token: each round.", many=True, required=False
    )


class TournamentPage(Schema):
    tournaments = nested(Tournament, "The last to end comes first.", many=True)
    next_cursor = ranked.next_cursor()


class RoundResult(Schema):
    round = number("From 1.")
    won = flag("All 52 cards are home.")
    moves = number("A win's length.", allow_none=True)
    score_id = text("A win's score.", allow_none=True)


class RoundResults(Schema):
    results = nested(RoundResult, "One for each game, in order.", many=True)
