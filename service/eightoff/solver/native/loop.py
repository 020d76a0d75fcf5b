"""The search's main loop."""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.c import Position
from eightoff.solver.native.color_steps import expand_by_color
from eightoff.solver.native.hasty_steps import expand_hastily
from eightoff.solver.native.search import (
    EXACT,
    EXHAUSTED,
    HASTY,
    NEVER,
    NO_MEMORY,
    RUNNING,
    SPENT,
    WARY,
    Search,
)
from eightoff.solver.native.suit_steps import expand_by_suit

LAYERS_AHEAD = cython.declare(cython.int, 5)
"""Once proof is given up, each layer may take its share among so many of the nodes that remain."""


@native
def run(search: Search) -> cython.void:
    """Best-first search.

    1. Take the most promising node and offer each of its children.
    2. A child is dropped if it has been seen, or if its cost plus bound is above the ceiling.
    3. A search for any win stops at the first child that is much better than its parent, and queues
       the parent again, to be expanded in full if that child leads nowhere.
    4. An exact search starts with the ceiling at the root's bound. It sets aside each node that
       lost a child to the ceiling, and when the queue is empty raises the ceiling by one and takes
       those up again. So every position is first reached by a shortest path, a win included.
    5. When its nodes for proof are spent, or soon would be, it leaves the layer unfinished, and
       gives each later one only a share. A win is then short, if not provably the shortest.
    """
    aside: cython.bint = False
    index: cython.int
    while search.outcome == RUNNING:
        index = search.frontier.pop()
        if search.nodes() > search.budget:
            search.outcome = SPENT
        elif index and (search.nodes() <= search.layer_ends or not aside):
            if search.mode == WARY and is_passed_over(search, index):
                continue
            expand(search, index)
            if search.mode == EXACT and search.due <= search.highest_ceiling:
                search.frontier.nodes[index].due = search.due
                aside = True
        else:
            search.proving &= not index
            search.frontier.empty_queue()
            if aside:
                raise_ceiling(search)
                aside = take_up(search)
            else:
                search.outcome = EXHAUSTED


@native
def raise_ceiling(search: Search) -> cython.void:
    search.ceiling += 1
    if search.proving:
        search.least = search.ceiling
    spare: cython.int = max(search.planned - search.nodes(), 0)
    layers: cython.int = min(search.highest_ceiling + 1 - search.ceiling, LAYERS_AHEAD)
    if not search.proving:
        search.layer_ends = search.nodes() + spare // layers
    elif cannot_finish_layer(search):
        search.layer_ends = search.nodes() + spare // (2 * LAYERS_AHEAD)
        if layers == 1:
            # No later layer could beat the win in hand, so the caller keeps the rest.
            search.budget = min(search.budget, search.layer_ends)
    search.layer_began = search.nodes()


@native
def cannot_finish_layer(search: Search) -> cython.bint:
    """In alternating colours each layer multiplies the nodes by nearly as much as the last did."""
    growth: cython.double = cython.cast(cython.double, search.nodes()) / search.layer_began
    fewest: cython.double = search.nodes() * min(growth, 4.5) * 0.7
    return not search.layout.by_suit and fewest > search.layer_ends


@native
def is_passed_over(search: Search, index: cython.int) -> cython.bint:
    """In a wary search, drop a node that is lost, and put off one that is much like others.

    A blind search must not: this test trusts the suit of a column's base.
    """
    node = search.frontier.nodes[index]
    if node.judged:
        return False
    search.frontier.nodes[index].judged = True
    visits: cython.int = search.twins.visits(node.position, search.budget + 1 - search.nodes())
    if search.twins.out_of_memory:
        search.outcome = NO_MEMORY
    if visits > 0:
        search.frontier.push(index, search.frontier.first + (search.weights.repeats * visits >> 2))
    return visits != 0


@native
def expand(search: Search, index: cython.int) -> cython.void:
    position: Position = search.frontier.nodes[index].position
    search.parent, search.due = index, NEVER
    priority: cython.int = search.frontier.first
    search.good_enough = -NEVER
    if search.mode != EXACT and not search.frontier.nodes[index].due:
        search.good_enough = priority - search.weights.haste
    search.parent_cost = search.frontier.nodes[index].cost
    search.parent_bound = search.frontier.nodes[index].bound
    if search.layout.by_suit:
        expand_by_suit(search, position)
    elif search.mode == HASTY:
        expand_hastily(search, position)
    else:
        expand_by_color(search, position)
    search.work += 1 if search.satisfied else 3
    if search.satisfied:
        search.satisfied, search.frontier.nodes[index].due = False, 1
        search.frontier.push(index, priority)


@native
def take_up(search: Search) -> cython.bint:
    """Queue the nodes set aside that are now due, and say whether there are others."""
    later: cython.bint = False
    index: cython.int
    for index in range(search.frontier.size, 0, -1):
        node = search.frontier.nodes[index]
        later |= node.due > search.ceiling
        if 0 < node.due <= search.ceiling:
            search.frontier.nodes[index].due = 0
            search.frontier.push(index, search.priority(node.position, node.cost, node.bound))
    return later
