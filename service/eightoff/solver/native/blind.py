"""How a blind search takes in a new position."""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.c import Cards, Position, Step
from eightoff.solver.native.positions import (
    all_unparked_by_color,
    next_home,
    safe_by_color,
    sent_home,
    stepped,
)
from eightoff.solver.native.search import RUNNING, Search
from eightoff.solver.native.swapping import in_order, swapped
from eightoff.solver.native.twins import both, either


@native
def offer_blindly(search: Search, step: Step) -> cython.void:
    parent: Position = search.frontier.nodes[search.parent].position
    add_each_way(search, stepped(search.layout, parent, step), step, next_home(parent))


@native
def add_each_way(search: Search, position: Position, step: Step, named: Cards) -> cython.void:
    """It forgets which twin is which, so when one comes to be wanted at home it tries both.

    `named` has the wanted cards whose place is known.
    """
    if search.outcome != RUNNING or search.satisfied or search.nodes() > search.budget:
        return
    fixed: Cards = position.loose | search.bound.under_any(position.loose)
    alike: Cards = both(position.live & ~(fixed | named))
    wanted: Cards = next_home(position) & alike
    going: Cards = safe_by_color(position)
    if wanted:
        # The ways double with each card that goes home, so they are paid for in nodes.
        search.bound.steps += 1
        card: Cards = wanted & -wanted
        add_each_way(search, position, step, named | card)
        add_each_way(search, swapped(position, either(card)), step, named | card)
    elif going:
        add_each_way(search, sent_home(search.layout, position, going), step, named)
    else:
        position = in_order(all_unparked_by_color(position), alike)
        search.add(position, step, search.cost_after(step), 0)
