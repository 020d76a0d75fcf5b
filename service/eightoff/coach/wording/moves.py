"""Moves, as instructions to a player."""

from collections.abc import Callable, Iterator
from itertools import groupby

from eightoff.coach.steps import Step
from eightoff.coach.wording.phrases import listed, the
from eightoff.engine.cards import Card
from eightoff.engine.moves import pile_title
from eightoff.engine.run_names import run_name

Namer = Callable[[Card], str]


def told(steps: list[Step], name: Namer = the) -> str:
    """The moves in order. Cards that go home or to cells one after another share a verb."""
    return listed(list(_clauses(steps, name)), ", then ")


def gain(step: Step) -> str:
    """What a move does for the pile that it leaves."""
    if step.from_cell:
        return "frees a cell"
    if step.uncovered:
        return f"uncovers {the(step.uncovered)}"
    return f"clears {pile_title(step.source)}"


def _clauses(steps: list[Step], name: Namer) -> Iterator[str]:
    for (home, parked), alike in groupby(
        steps, lambda s: (s.to_home, s.to_cell and not s.from_cell)
    ):
        if not (home or parked):
            yield from (_move(step, name) for step in alike)
            continue
        cards = [name(step.card) for step in alike]
        if home:
            yield f"send {listed(cards)} home"
        else:
            yield f"put {listed(cards)} in {'cells' if cards[1:] else 'a cell'}"


def _move(step: Step, name: Namer) -> str:
    cards = run_name(step.cards) if step.cards[1:] else name(step.card)
    if step.to_cell:
        return f"move {cards} to another cell"
    if step.parent:
        return f"move {cards} onto {the(step.parent)}"
    return f"move {cards} to {'the' if step.before.columns.count([]) == 1 else 'an'} empty column"
