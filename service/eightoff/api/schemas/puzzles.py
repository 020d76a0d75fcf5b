"""What the puzzle routes take and return."""

import datetime as dt
from dataclasses import dataclass
from typing import get_args

from marshmallow import Schema, fields

from eightoff.api.schemas import request_fields as forgiving
from eightoff.api.schemas.game import DealState
from eightoff.api.schemas.reply_fields import nested, number, strings, text
from eightoff.engine.game import Game
from eightoff.engine.variants import Variant
from eightoff.game_json import deal_state
from eightoff.puzzles.puzzle import Status
from eightoff.puzzles.search import Kind
from eightoff.puzzles.themes import THEMES


@dataclass(frozen=True, kw_only=True)
class PuzzleChoice:
    variant: Variant
    kind: Kind | None = None
    theme: str | None = None
    rating: int | None = None
    date: dt.date | None = None


class NextPuzzleSchema(forgiving.RequestSchema):
    builds = PuzzleChoice

    variant = forgiving.VariantName()


class RandomPuzzleSchema(NextPuzzleSchema):
    kind = forgiving.Choice("Only this kind.", get_args(Kind))
    theme = forgiving.Choice("Only those with this theme.", THEMES)
    rating = forgiving.Count("One whose first rating is near this.", 0, 4000)


class DailyPuzzleSchema(NextPuzzleSchema):
    date = forgiving.Day("Today in UTC by default.")


@dataclass(frozen=True, kw_only=True)
class PuzzleTry:
    moves: list[str]
    give_up: bool


class PuzzleTrySchema(forgiving.RequestSchema):
    builds = PuzzleTry

    moves = forgiving.History(
        "All of the player's moves so far. Automatic ones may be left out.", load_default=list
    )
    give_up = forgiving.Flag("End the try as failed, and show the solution.")


class Puzzle(Schema):
    """Safe cards go home by themselves, and no move home is counted."""

    id = text("A shipped puzzle's is short. Any other carries the whole puzzle.")
    kind = text(
        "`save`: send one more card home, with the game still winnable. `finish`: win the game.",
        get_args(Kind),
    )
    rating = number("Its rating now. Null unless the puzzle is shipped.", allow_none=True)
    themes = strings("The goals, as in a plan, that the solution achieves.")
    fewest = number("The fewest moves that solve it.")
    max_moves = number("The most moves that a try may take.")
    text = text("The task, in plain English.")
    state = nested(DealState, "The position.")
    date = fields.Date(metadata={"description": "A daily puzzle's date."})


class RatingChange(Schema):
    before = number("The player's puzzle rating before this try.")
    after = number("And after it.")


class PuzzleJudgement(Schema):
    status = text("`failed` as soon as the goal is proved out of reach.", get_args(Status))
    state = nested(DealState, "The position after the moves.")
    moves_left = number("How many of `max_moves` are unused.")
    solution = strings("Once the try has ended: a shortest one.", required=False)
    trapped = strings(
        "Where the game is lost: for each suit that cannot be finished, the lowest card that no "
        "moves can send home.",
        required=False,
    )
    rating = nested(
        RatingChange, "With a token, on the first ended try of a shipped puzzle.", required=False
    )
    text = text("How the try stands, in plain English.")


_HISTORY = ["4h*", "7e", "7h*", "bh*", "1b", "1f"]
EXAMPLE = {
    "id": "s186ab",
    "kind": "save",
    "rating": 1430,
    "themes": ["send_home"],
    "fewest": 4,
    "max_moves": 6,
    "text": "Send a card home within six moves, without losing the game.",
    "state": deal_state(Game(100_011).replay(_HISTORY)),
}
EXAMPLE_TRY = {"moves": ["3g"]}
EXAMPLE_JUDGEMENT = {
    "status": "playing",
    "state": deal_state(Game(100_011).replay([*_HISTORY, "3g"])),
    "text": "You have five moves left.",
    "moves_left": 5,
}
