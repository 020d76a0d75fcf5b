"""What the solver routes take and return."""

from dataclasses import dataclass
from typing import get_args

from marshmallow import Schema, fields

from eightoff.api.schemas import request_fields as forgiving
from eightoff.api.schemas.game import GameReference, GameReferenceSchema, LegalMove, PlayedMove
from eightoff.api.schemas.reply_fields import flag, nested, number, strings, text
from eightoff.coach.analysis import ANALYSIS_NODES
from eightoff.coach.goals import GoalKind
from eightoff.coach.hints import Kind
from eightoff.coach.reviewing import MOST_PLANS, MOST_STRETCHES
from eightoff.coach.wording.plans import MOST_WORDS
from eightoff.solver.solving import DEFAULT_NODES, MAX_NODES, Goal, Verdict


def _verdict(of: str) -> fields.String:
    return text(f"Whether {of} can be won; `unknown` if the budget ran out.", get_args(Verdict))


def _budget(default: int) -> forgiving.Count:
    description = "The most work that the request's searches may do, in positions."
    return forgiving.Count(description, 1, MAX_NODES, load_default=default)


def _trapped(where: str) -> fields.List[str]:
    return strings(
        "For each suit that cannot be finished, the lowest card that no moves can send home. "
        f"Null unless {where} is lost and a complete search found them.",
        allow_none=True,
    )


def _why_lost() -> fields.String:
    return text("`trapped`, in plain English.", allow_none=True)


@dataclass(frozen=True, kw_only=True)
class SolveRequest(GameReference):
    goal: Goal
    max_nodes: int


class SolveRequestSchema(GameReferenceSchema):
    builds = SolveRequest

    goal = forgiving.Choice("Any win, or the fewest moves.", get_args(Goal), load_default="any")
    max_nodes = _budget(DEFAULT_NODES)


@dataclass(frozen=True, kw_only=True)
class AnalysisRequest(GameReference):
    max_nodes: int


class AnalysisRequestSchema(GameReferenceSchema):
    builds = AnalysisRequest

    max_nodes = _budget(ANALYSIS_NODES)


class Winnability(Schema):
    verdict = _verdict("the position")
    line = strings("Every move to the win, replayed by the engine. Empty when there is none.")
    shortest = flag("It is proved that no win is shorter.")


class Solution(Winnability):
    lower_bound = number("No win has fewer moves. Null when lost.", allow_none=True)
    nodes = number("How much of the budget was used.")


class PlanStep(Schema):
    move = text("The move in standard notation.")
    cards = strings("The cards that move, head first.")
    source = text("The pile that they leave.")
    target = text("The pile that they go to; `h` is home.")
    text = text("The move in plain English.")


class Plan(Schema):
    goal = text(
        "What the moves achieve: `card` is home, `column` is empty, `card` starts a column, `card` "
        "has no lower card of its suit under it, or `card` is out of its cell.",
        get_args(GoalKind),
    )
    card = text("The card that the goal is about. Null for `empty_column`.", allow_none=True)
    column = text("The column, for `empty_column`.", allow_none=True)
    moves = strings("The shortest start of the winning line that achieves the goal.")
    steps = nested(PlanStep, "The same moves, spelled out.", many=True)
    nudge = text("The goal in plain English, without the move.")
    text = text(
        f"The goal in one sentence, then what to do, in at most {MOST_WORDS} words. In a review it "
        "leaves out the first move, which `better_text` gives."
    )


class Hint(Winnability):
    kind = text("`none` only when the game is won or stuck.", get_args(Kind))
    move = nested(
        PlayedMove,
        "The move to make. A best guess has none when all that are left lead in circles.",
        allow_none=True,
    )
    rewind_to = number(
        "In a lost position, the length of the longest history that can still be won.",
        allow_none=True,
    )
    plan = nested(Plan, "What the move is for. Null without a winning line.", allow_none=True)
    trapped = _trapped("the position")
    why_lost = _why_lost()


class RatedMove(LegalMove):
    verdict = _verdict("the position after this move")
    moves_to_win = number("The best win found, counting this move.", allow_none=True)
    shortest = flag("It is proved that no win that starts with this move is shorter.")
    plan = nested(Plan, "How that win starts.", allow_none=True)
    text = text("The move in plain English.")


class Knot(Schema):
    card = text("A card that lies over a lower card of its own suit.")
    over = text("The lowest such card.")


class Analysis(Schema):
    verdict = _verdict("the position")
    moves = nested(RatedMove, "Every legal move, best first.", many=True)
    knots = nested(Knot, "Every knot, column by column.", many=True)


class ReviewedMove(Schema):
    move = text("The history entry.")
    cards = strings("The cards that moved, head first.")
    verdict = _verdict("the position after this move")
    wasted = number("How much it lengthened the shortest win, when proved.", allow_none=True)
    at_least = number("It wasted no fewer. Null unless `verdict` is `winnable`.", allow_none=True)
    at_most = number("It wasted no more. Null unless `verdict` is `winnable`.", allow_none=True)
    better = text("What to play instead of a wasteful or losing move.", allow_none=True)
    better_text = text("The better move in plain English.", allow_none=True)
    plan = nested(
        Plan,
        f"What the better move is for. Given for the key moves, and the first {MOST_PLANS} that "
        "have a better one.",
        allow_none=True,
    )
    text = text("The move in plain English.")


class Stretch(Schema):
    first = number("The index of its first move.")
    last = number("The index of its last move.")
    at_least = number("Together they wasted no fewer, counting their own `at_least`.")
    better = text("What to play instead of the first.")
    better_text = text("The better move in plain English.")
    plan = nested(Plan, "What the better move is for.")
    line = strings("The shorter win that proves it, from the position before `first`.")


class ReviewSummary(Schema):
    moves = number("How many were played.")
    par = number("The fewest moves that win from the start, when proved.", allow_none=True)
    wasted = number("The total while the game could be won, when proved.", allow_none=True)
    unjudged = number(
        "The moves over par that could not be pinned on any move. With every move's `at_least`, "
        "it adds up to `wasted`, and is null when that is.",
        allow_none=True,
    )
    key_moves = fields.List(
        fields.Integer(),
        required=True,
        metadata={"description": "At most three indices: the losing move, then the costliest."},
    )
    text = text("How the game went, in plain English. It counts moves from 1.")


class Review(Schema):
    verdict = _verdict("the final position")
    losing_move = number("The index of the move that lost the game.", allow_none=True)
    moves = nested(ReviewedMove, "One for each history entry.", many=True)
    stretches = nested(
        Stretch,
        "Moves that together wasted more than could be pinned on them one by one. The costliest "
        f"come first, and there are at most {MOST_STRETCHES}.",
        many=True,
    )
    summary = nested(ReviewSummary, "The game as a whole.")
    trapped = _trapped("the position just after the losing move, or else the opening,")
    why_lost = _why_lost()
    puzzle = text(
        "The id of a puzzle made from the losing move or the worst slip.", allow_none=True
    )
