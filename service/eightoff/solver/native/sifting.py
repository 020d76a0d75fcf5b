"""Sifts the steps of an exact search in alternating colours, with the cheapest tests first.

Five in six lead above the ceiling or to a position already seen. Looking one up is mostly a wait
for memory, so a node's children are gathered and then fetched together.
"""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.bits import TO_HOME, bit
from eightoff.solver.native.c import Cards, Position, Step
from eightoff.solver.native.positions import on_parents, settled, stepped
from eightoff.solver.native.runs import children
from eightoff.solver.native.search import Search

MOST_GATHERED = cython.declare(cython.int, 32)


@native
def gather(search: Search, position: Position, step: Step) -> cython.void:
    # However many of a run's cards move, the bound falls by one at most.
    moved: Cards = step.toggled | (bit(step.card) & ~position.cells if step.place < TO_HOME else 0)
    heads: Cards = moved & ~children(moved, on_parents(position), position.crossed)
    if not search.may_afford(step, heads) or not search.affords(
        search.cost_after(step) + search.bound.of(position.loose & ~moved)
    ):
        return
    child: Position = settled(search.layout, stepped(search.layout, position, step))
    tag: Cards = search.frontier.tag(child)
    search.frontier.fetch_slot(tag)
    search.gathered[search.gathered_count].position = child
    search.gathered[search.gathered_count].step = step
    search.gathered[search.gathered_count].tag = tag
    search.gathered_count += 1
    if search.gathered_count == MOST_GATHERED:
        sift(search)


@native
def sift(search: Search) -> cython.void:
    index: cython.int
    for index in range(search.gathered_count):
        search.frontier.fetch_node(search.gathered[index].tag)
    for index in range(search.gathered_count):
        child = search.gathered[index]
        cost: cython.int = search.cost_after(child.step)
        if search.frontier.slots[search.frontier.find(child.position, child.tag, cost)]:
            continue
        # A child below the ceiling has been seen, so it is enough to know that it is not above.
        left: cython.int = search.ceiling - cost
        most: cython.int = search.parent_total() < search.ceiling
        spare: cython.int = search.thrift.spare_moves(left, child.position, most)
        if search.affords(search.ceiling + (spare < 0)):
            search.add(child.position, child.step, cost, left - spare)
    search.gathered_count = 0
