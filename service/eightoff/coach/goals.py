"""What the first move of a line is for.

1. Go along the line to its first milestone: a card home, a column cleared, or a King given one.
   Pass it by if the same dig goes straight on to an Ace, or to the bottom of the column.
2. Walk back from there, keeping each move that the later ones need.
3. A move that they do not need, and that has a goal of its own, becomes the end instead.

Each choice about a move looks only at that move and those after it. So the goal stays the same
while its moves are followed, though nothing is remembered. The exception is a card that the plan
parks and takes back: once it is in its cell, freeing that cell can become the goal.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Literal, NamedTuple

from eightoff.coach.knots import knot_of
from eightoff.coach.steps import Step, going_home, steps_of
from eightoff.engine.board import Board
from eightoff.engine.cards import KING, RANK, Card
from eightoff.engine.moves import FIRST_CELL, Pile
from eightoff.engine.rules import run_limit

GoalKind = Literal["send_home", "empty_column", "fill_column", "untie_knot", "free_cell"]

_LOOK_AHEAD = 4
"""How far past a milestone the line is read, to see what the milestone is for."""
_LONG_PLAN = {"send_home": 5, "empty_column": 5, "fill_column": 3, "untie_knot": 3, "free_cell": 2}
"""A plan with this many moves takes in no earlier one that can end a plan of its own."""


class Goal(NamedTuple):
    kind: GoalKind
    card: Card | None = None
    column: Pile | None = None

    def holds(self, board: Board) -> bool:
        if self.card is None:
            return self.column is not None and not board.columns[self.column]
        if self.kind == "send_home":
            return board.foundations[self.card[1]] >= RANK[self.card]
        if self.kind == "fill_column":
            return any(column[:1] == [self.card] for column in board.columns)
        if self.kind == "untie_knot":
            return not knot_of(board, self.card)
        return self.card not in board.cells


class Course(NamedTuple):
    """A goal, and the start of the line around it."""

    goal: Goal
    aside: list[Step]
    """Moves that come first, though the goal does not need them."""
    toward: list[Step]
    """The moves that it needs. The last achieves it."""
    followers: list[Card]
    """The cards that go home straight after."""
    heir: Step | None
    """The move that soon fills a column which the last has cleared."""

    @property
    def steps(self) -> list[Step]:
        return self.aside + self.toward


def choose_course(board: Board, line: Iterable[str]) -> Course | None:
    """None only for a line that achieves nothing, which no winning line is."""
    moves = iter(line)
    unread, steps = steps_of(board, moves), []
    for step in unread:
        steps.append(step)
        if _is_milestone(step) and _goal_of(steps, len(steps) - 1):
            break
    else:
        return None
    milestone = len(steps) - 1
    steps += islice(unread, 2 * _LOOK_AHEAD)
    end = start = _end_of_dig(steps, milestone)
    goal = _goal_of(steps, end)
    assert goal
    for index in reversed(range(end)):
        needed = start == index + 1 and _is_needed(steps[index], steps[start : end + 1])
        short = end - index < _LONG_PLAN[goal.kind]
        if needed and (short or steps[index].to_cell or index >= milestone):
            start = index
        elif own := _goal_of(steps, index):
            goal, start, end = own, index, index
        elif needed:
            start = index
    rest = chain((step.move for step in steps[end + 1 :]), moves)
    followers = going_home(steps[end].after, rest)
    return Course(goal, steps[:start], steps[start : end + 1], followers, _heir(steps, end))


def _heir(steps: list[Step], index: int) -> Step | None:
    soon = steps[index + 1 :][:_LOOK_AHEAD] if steps[index].empties else []
    return next((step for step in soon if step.target == steps[index].source), None)


def _is_milestone(step: Step) -> bool:
    return step.to_home or step.empties or (step.fills and RANK[step.card] == KING)


def _end_of_dig(steps: list[Step], milestone: int) -> int:
    if _sends_ace_home(steps[milestone]) or steps[milestone].from_cell:
        return milestone
    for index, step in enumerate(steps[milestone + 1 :][:_LOOK_AHEAD], milestone + 1):
        if step.source != steps[milestone].source:
            break
        if (_sends_ace_home(step) or (step.empties and not step.to_home)) and _goal_of(
            steps, index
        ):
            return index
    return milestone


def _sends_ace_home(step: Step) -> bool:
    return step.to_home and RANK[step.card] == 1


def _goal_of(steps: list[Step], index: int) -> Goal | None:
    """The best thing that this move achieves, which did not hold at any time before it."""
    for goal in _achievements(steps[index], _heir(steps, index)):
        if not any(goal.holds(step.before) for step in steps[: index + 1]):
            return goal
    return None


def _achievements(step: Step, heir: Step | None) -> Iterator[Goal]:
    """Best first."""
    if step.empties and not step.fills:
        wanted = heir and not _sends_ace_home(step)
        if wanted or not step.to_home:
            yield Goal("empty_column", column=step.source)
    if step.to_home:
        yield Goal("send_home", step.card)
    if step.fills:
        yield Goal("fill_column", step.card)
    if knot := step.untied:
        yield Goal("untie_knot", knot.card)
    if step.from_cell and not step.to_cell:
        yield Goal("free_cell", step.card)


def _is_needed(step: Step, later: list[Step]) -> bool:
    """Whether one of the moves straight after it uses what it uncovers, places or frees."""
    buries = later[-1].to_home and step.parent == later[-1].card
    if buries or (step.from_cell and step.to_cell):
        return False
    for other in later:
        if step.source < FIRST_CELL and step.source in (other.source, other.target):
            return True
        if other.parent in step.cards or (step.from_cell and _takes_all_the_room(other)):
            return True
    return False


def _takes_all_the_room(step: Step) -> bool:
    """Whether it could not be made with one cell fewer."""
    empty = step.before.cells.count(None)
    if step.to_cell:
        return empty == 1
    limit = run_limit(step.before, into_empty_column=step.fills)
    return len(step.cards) > max(1, limit // (empty + 1) * empty)
