"""What a move is for: the shortest start of its line that achieves a goal."""

from collections.abc import Iterable
from dataclasses import dataclass

from eightoff.coach.goals import GoalKind, choose_course
from eightoff.coach.steps import Step
from eightoff.coach.wording import plans as words
from eightoff.engine.board import Board
from eightoff.engine.cards import Card
from eightoff.engine.describe import describe
from eightoff.engine.moves import PILE_NAMES, Move


@dataclass(frozen=True, kw_only=True)
class PlanStep:
    move: str
    cards: list[Card]
    source: str
    target: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Plan:
    goal: GoalKind
    card: Card | None
    """What the goal is about, unless it is `empty_column`."""
    column: str | None
    """The column that `empty_column` is about."""
    moves: list[str]
    """The goal is untrue until the last of these is made."""
    steps: list[PlanStep]
    """The same moves, spelled out."""
    nudge: str
    """The goal, without the move."""
    text: str
    """The goal in one sentence, then what to do, in at most 40 words."""


def plan_for(board: Board, line: Iterable[str], *, first_told: bool = False) -> Plan | None:
    """Every winning line with a move in it has a plan. Only the start of the line is read.

    `first_told` is for a text that follows the first move's own, and so must not repeat it.
    """
    course = choose_course(board, line)
    if course is None:
        return None
    kind, card, column = course.goal
    return Plan(
        goal=kind,
        card=card,
        column=None if column is None else PILE_NAMES[column],
        moves=[step.move for step in course.steps],
        steps=[_spelled(step) for step in course.steps],
        nudge=words.nudge(course),
        text=words.text(course, first_told=first_told),
    )


def _spelled(step: Step) -> PlanStep:
    played = describe(step.before, Move(step.source, step.target, len(step.cards)))
    return PlanStep(
        move=step.move,
        cards=played.cards,
        source=played.source,
        target=played.target,
        text=played.text,
    )
