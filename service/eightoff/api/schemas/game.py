"""What the game routes take and return. Reply schemas document; views build the JSON directly."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from marshmallow import Schema, ValidationError, fields, post_load, validates_schema

from eightoff.api.schemas import request_fields as forgiving
from eightoff.api.schemas.reply_fields import flag, nested, number, strings, text
from eightoff.engine import tap
from eightoff.engine.cards import DECK, KING
from eightoff.engine.deals import check_dealable
from eightoff.engine.errors import GameError, Reason
from eightoff.engine.game import Game, Notation, Status
from eightoff.engine.layouts import SOLVITAIRE_COLUMNS
from eightoff.engine.variants import MAX_CELLS, BuildsBy, EmptyColumn, Variant
from eightoff.solver.catalog import DIFFICULTIES


@dataclass(frozen=True, kw_only=True)
class GameReference:
    variant: Variant
    """With any house rules applied."""
    deal: int | Literal["random", "daily"] | None = None
    board: Any = None
    history: list[str]
    notation: Notation

    def start(self) -> Game:
        """The game before its history."""
        return Game(self.deal, self.variant, board=self.board)


class GameReferenceSchema(forgiving.RequestSchema):
    """A game: a deal or a board, and the moves so far."""

    builds: type = GameReference

    variant = forgiving.VariantName()
    deal = forgiving.Deal("The deal's number, as in Microsoft FreeCell.")
    board = forgiving.Layout("Instead of `deal`: a starting position, as JSON or board text.")
    history = forgiving.History("The moves so far, auto-moves included.", load_default=list)
    notation = forgiving.Choice(
        "`catalog` reads published FreeCell solutions, which leave auto-moves out. `pysol` reads "
        "lines for PySolFC's and Freecell Solver's layout of a numbered deal.",
        get_args(Notation),
        load_default="standard",
    )
    cells = forgiving.Count(
        "A house rule: how many cells there are. No fewer than the deal fills.", 0, MAX_CELLS
    )
    builds_by = forgiving.Choice("A house rule: how columns build down.", get_args(BuildsBy))
    empty_column = forgiving.Choice(
        "A house rule: what may fill an empty column. With `any`, spare columns double the run.",
        get_args(EmptyColumn),
    )

    def needs_start(self, data: dict[str, Any]) -> bool:
        return True

    @validates_schema
    def check_start(self, data: dict[str, Any], **options: Any) -> None:
        if "deal" in data and "board" in data:
            raise ValidationError("Give a deal or a board, not both.", "board")
        if "deal" not in data and "board" not in data and self.needs_start(data):
            raise ValidationError("Give a deal number or a board.", "deal")

    @post_load
    def build(self, data: Mapping[str, Any], **options: Any) -> object:
        asked = dict(data)
        rules = {name: asked.pop(name, None) for name in ("cells", "builds_by", "empty_column")}
        asked["variant"] = asked["variant"].with_rules(**rules)
        if "board" not in asked:
            try:
                check_dealable(asked["variant"])
            except GameError as error:
                raise ValidationError(str(error), "cells") from None
        return self.builds(**asked)


def _preview() -> forgiving.Choice:
    return forgiving.Choice(
        "Add what each legal move would lead to, with or without its auto-moves.",
        ("with_auto", "without_auto"),
    )


@dataclass(frozen=True, kw_only=True)
class DealRequest(GameReference):
    date: dt.date | None = None
    difficulty: str | None = None
    auto: bool
    preview: str | None = None


class DealRequestSchema(GameReferenceSchema):
    builds = DealRequest

    deal = forgiving.Deal("A number, `random` (the default) or `daily`.", ("random", "daily"))
    date = forgiving.Day("The daily's date; today in UTC by default, and tomorrow at the latest.")
    difficulty = forgiving.Choice("The grade to draw a random deal from.", DIFFICULTIES)
    auto = forgiving.Flag("Make any auto-moves that are due.")
    preview = _preview()

    def needs_start(self, data: dict[str, Any]) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class MoveRequest(GameReference):
    move: str | tap.CardMove
    auto: bool
    preview: str | None = None


class MoveRequestSchema(GameReferenceSchema):
    builds = MoveRequest

    move = forgiving.NextMove("A move in notation, or named by its card.", required=True)
    auto = forgiving.Flag("Follow the move with auto-moves.")
    preview = _preview()


class CardMove(Schema):
    """A move named by its card. Without `to` it goes to its most useful destination."""

    card = text("The card that moves, with the run on it.")
    to = text("A pile's name, the card to build on, `cell` or `foundation`.", required=False)


class Board(Schema):
    columns = fields.List(
        fields.List(fields.String(metadata={"pattern": "^[A2-9TJQK][CDHS]$"})),
        required=True,
        metadata={"description": "A column's last card is exposed.", "maxItems": len(DECK)},
    )
    cells = fields.List(fields.String(allow_none=True), required=True)
    # A map, not four members: openapi-python-client's code breaks on a member named D.
    foundations = fields.Dict(
        values=fields.Integer(metadata={"minimum": 0, "maximum": KING}),
        required=True,
        metadata={"description": "The top rank for each of `C`, `D`, `H` and `S`; 0 when empty."},
    )


class SolvitaireDeal(Schema):
    """A board as Solvitaire writes it."""

    columns = fields.List(fields.List(fields.String()), required=True, data_key=SOLVITAIRE_COLUMNS)
    cells = fields.List(fields.String())
    foundations = fields.List(fields.List(fields.String()))


class LegalMove(Schema):
    move = text("The move in standard notation.")
    cards = strings("The cards that move, head first.")
    source = text("The pile that they leave.", data_key="from")
    to = text("The pile that they go to; `h` is home.")


class PlayedMove(LegalMove):
    text = text("The move in plain English.")
    auto = flag("Made by auto-move.")
    steps = strings(
        "A run's single-card moves. Null for one card, and for a run that only "
        "`eight-off-doubling` allows.",
        allow_none=True,
    )


class Rules(Schema):
    """The rules in force. A request takes the same three fields."""

    cells = number("How many cells there are.")
    builds_by = text("How columns build down.", get_args(BuildsBy))
    empty_column = text("What may fill an empty column.", get_args(EmptyColumn))


_TAPS = "For each card that can move, the legal move that a tap on it makes."


class MoveOutcome(Schema):
    """The position that a legal move leads to."""

    played = nested(PlayedMove, "The move, then any auto-moves: add them to `history`.", many=True)
    board = fields.Nested(Board, required=True)
    status = text("As in a state.", get_args(Status))
    max_run = number("As in a state.")
    legal_moves = nested(LegalMove, "As in a state.", many=True)
    taps = strings(_TAPS)


class Preview(Schema):
    """Enough to show the next move at once, without waiting for a reply."""

    taps = strings(_TAPS)
    outcomes = nested(
        MoveOutcome, "One for each legal move, or none near the history's limit.", many=True
    )


class GameState(Schema):
    variant = forgiving.VariantName(required=True)
    rules = nested(Rules, "The variant's rules, or the house rules asked for.")
    deal = number("Null for a custom board.", allow_none=True)
    board = fields.Nested(Board, required=True)
    history = strings("Every move so far, in canonical notation. Send it back with the next move.")
    move_count = number("The history's length.")
    undo_to = number("How many history entries to keep to undo one move.", allow_none=True)
    status = text("`stuck` means that no legal move is left.", get_args(Status))
    max_run = number("The longest run that may move onto a card.")
    legal_moves = nested(LegalMove, "One move for each distinct outcome.", many=True)
    preview = fields.Nested(Preview)


class DealState(GameState):
    winnable = flag("Whether the deal can be won from its opening, if known.", allow_none=True)
    par = number("The fewest moves that win the deal, if known.", allow_none=True)
    difficulty = text("The deal's grade, if known.", DIFFICULTIES, allow_none=True)
    date = fields.Date(metadata={"description": "A daily's date."})


class MoveState(GameState):
    played = nested(PlayedMove, "The move, then its auto-moves.", many=True)


class VariantRules(Rules):
    """A variant, with its own rules."""

    name = text("What the `variant` field takes.")
    title = text("The name to show.")
    columns = number("How many columns there are.")
    dealt_cells = number("How many cells the deal fills.")
    run_limit = text("The longest run, for c empty cells and e spare empty columns.")


class VariantList(Schema):
    variants = nested(VariantRules, "The default comes first.", many=True)


class Problem(Schema):
    """RFC 9457 problem details."""

    type = text("A URI for the `code`.")
    title = text("The `code` in words.")
    status = number("The HTTP status.")
    detail = text("What went wrong, for a player to read.")
    code = text("A stable name for the kind of error, such as `illegal_move`.")
    errors = fields.Dict(
        keys=fields.String(),
        values=fields.List(fields.String()),
        metadata={"description": "What is wrong, by field."},
    )
    index = number("The refused move's place in the history, from 0.", required=False)
    move = forgiving.NextMove("The refused move.")
    reason = text("Why a move is illegal.", get_args(Reason), required=False)
    cards = strings("For an illegal move, the cards that `detail` names, in order.", required=False)
    deal = number("On a 409 from /games, the deal that is open.", required=False)
    game = fields.Nested("OpenGame", metadata={"description": "On a 409 from /games, the game."})
    limit = number("The limit that was passed.", required=False)
    ticket = text("On a 429 or 503 from `/scores`: the ticket to retry with.", required=False)
