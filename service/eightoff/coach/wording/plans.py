"""A plan's nudge and its text."""

from functools import partial

from eightoff.coach.goals import Course
from eightoff.coach.knots import knot_of
from eightoff.coach.wording.moves import gain, told
from eightoff.coach.wording.phrases import count, listed, number, rank_of, sentences, the
from eightoff.engine.cards import DECK, RANK, Card
from eightoff.engine.moves import pile_title
from eightoff.engine.rules import run_limit

MOST_WORDS = 40

_RESERVE = 2
"""With no more cells than this empty, a player counts each one."""
_FOLLOWERS_NAMED = 2
_ONE_MOVE_GOALS = ("send_home", "fill_column", "free_cell")
"""When one move achieves one of these, to state the goal is to state the move."""


def nudge(course: Course) -> str:
    first, last = course.steps[0], course.steps[-1]
    match course.goal.kind:
        case "send_home" if first is last:
            words = f"look for {the(last.card)}"
        case "send_home":
            words = f"go for {the(last.card)}"
            if 0 < first.before.foundations[last.card[1]] == RANK[last.card] - 1:
                words += ", which its foundation needs next"
        case "empty_column":
            words = f"try to clear {pile_title(last.source)}"
        case "fill_column":
            words = f"find a column for {the(last.card)}"
        case "untie_knot":
            column, card, over = _knot(course)
            words = f"in {column}, {the(card)} covers {rank_of(over)} of its own suit"
        case "free_cell":
            words = f"try to get {the(last.card)} out of its cell"
    return sentences(words)


def text(course: Course, *, first_told: bool = False) -> str:
    """The goal, then its moves, then what comes of them, for as long as there are words to spare.

    With `first_told`, the reader has just been given the first move, so it is left out.
    """
    steps = course.steps
    if len(steps) == 1 and course.goal.kind in _ONE_MOVE_GOALS:
        return sentences("" if first_told else told(steps), _outcome(course), _followers(course))
    said = [_aim(course), *_instructions(course, first_told, len(steps))]
    if not _fits(said):
        return _beginning(course, first_told)
    for remark in (_cost(course), _followers(course)):
        if _fits([*said, remark]):
            said.append(remark)
    return sentences(*said)


def _fits(parts: list[str]) -> bool:
    return sum(len(part.split()) for part in parts) <= MOST_WORDS


def _beginning(course: Course, first_told: bool) -> str:
    """For a plan too long to tell: how long it is, and as many of its moves as fit."""
    moves = len(course.steps)
    said = opening = [_aim(course), f"that takes {count(moves, 'move')}"]
    for end in range(1, moves):
        longer = [*opening, *_instructions(course, first_told, end)]
        if not _fits(longer):
            break
        said = longer
    return sentences(*said)


def _aim(course: Course) -> str:
    first, last = course.steps[0], course.steps[-1]
    match course.goal.kind:
        case "send_home":
            buried = any(last.card in column[:-1] for column in first.before.columns)
            return f"dig out {the(last.card)}" if buried else f"get {the(last.card)} home"
        case "empty_column":
            heir = f" for {the(course.heir.card)}" if course.heir else ""
            return f"clear {pile_title(last.source)}{heir}"
        case "fill_column":
            return f"find a column for {the(last.card)}"
        case "untie_knot":
            _, card, over = _knot(course)
            return f"get {the(card)} off {the(over)}, which must go home before it"
        case "free_cell":
            return f"get {the(last.card)} out of its cell"


def _instructions(course: Course, first_told: bool, end: int) -> list[str]:
    """The first `end` moves. Those that the goal does not need have a sentence of their own."""
    steps, name = course.steps, partial(_again, course)
    start = int(first_told)
    turn = min(max(start, len(course.aside)), end)
    aside, toward = steps[start:turn], steps[turn:end]
    # A plan that is cut short must not seem to end where its words do.
    lead = "next, " if first_told else "first, " if aside or end < len(steps) else ""
    parts = [told(part, name) for part in (aside, toward) if part]
    return [opening + part for opening, part in zip((lead, "after that, "), parts, strict=False)]


def _again(course: Course, card: Card) -> str:
    """The goal's card by its rank alone, unless that could be taken for another in the plan."""
    named = {other for step in course.steps for other in (*step.cards, step.parent) if other}
    alike = any(other != card and RANK[other] == RANK[card] for other in named)
    return rank_of(card) if card == course.goal.card and not alike else the(card)


def _knot(course: Course) -> tuple[str, Card, Card]:
    """The column, the card and what it lies over, as the plan begins."""
    found = course.goal.card and knot_of(course.steps[0].before, course.goal.card)
    assert found
    return pile_title(found[0]), found[1].card, found[1].over


def _outcome(course: Course) -> str:
    last = course.steps[-1]
    if last.after.won:
        return "that wins the game"
    return "" if last.to_home and last.uncovered in course.followers else f"that {gain(last)}"


def _followers(course: Course) -> str:
    cards = course.followers
    if course.goal.kind != "send_home" or not cards:
        return ""
    if len(cards) <= _FOLLOWERS_NAMED:
        return f"{listed([the(card) for card in cards])} can then go home too"
    won = sum(course.steps[-1].after.foundations.values()) + len(cards) == len(DECK)
    return (
        f"{'all the rest' if won else f'another {number(len(cards))} cards'} can then go home too"
    )


def _cost(course: Course) -> str:
    """What the plan does to the cells."""
    first, last = course.steps[0], course.steps[-1]
    had, left = first.before.cells.count(None), last.after.cells.count(None)
    if left >= had:
        return ""
    cells = count(had - left, "cell")
    regained = sum(card in last.after.cells for card in course.followers)
    if left + regained >= had and course.goal.kind == "send_home":
        return f"that uses {cells}, but only for a moment"
    if left > _RESERVE:
        return f"that uses {cells}"
    if left:
        return f"that leaves only {count(left, 'cell')} empty"
    stuck = not regained and run_limit(last.after) == 1
    return f"that fills the last cell{', so no run can move' if stuck else ''}"
