"""The state of a best-first search, and how it takes in a new position."""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.bits import TO_HOME
from eightoff.solver.native.bound import Bound
from eightoff.solver.native.c import Cards, Gathered, Node, Position, Step, count
from eightoff.solver.native.frontier import Frontier
from eightoff.solver.native.layout import Layout
from eightoff.solver.native.positions import all_unparked, all_unparked_by_color, settled, stepped
from eightoff.solver.native.promise import awkwardness, stiffness, untidiness
from eightoff.solver.native.run_bound import RunBound
from eightoff.solver.native.thrift import Thrift
from eightoff.solver.native.twins import Twins
from eightoff.solver.native.weights import Weights

# The modes, as strategies.py describes them.
QUICK = cython.declare(cython.int, 0)
EXACT = cython.declare(cython.int, 1)
WARY = cython.declare(cython.int, 2)
HASTY = cython.declare(cython.int, 3)
BLIND = cython.declare(cython.int, 4)

# How a search stands.
RUNNING = cython.declare(cython.int, 0)
WON = cython.declare(cython.int, 1)
EXHAUSTED = cython.declare(cython.int, 2)
SPENT = cython.declare(cython.int, 3)
NO_MEMORY = cython.declare(cython.int, 4)

NEVER = cython.declare(cython.int, 60000)


@cython.final
@cython.cclass
class Search:
    layout: Layout
    bound: Bound
    run_bound: RunBound
    thrift: Thrift
    frontier: Frontier
    twins: Twins

    mode: cython.int
    weights: Weights
    budget: cython.int
    outcome: cython.int
    work: cython.int
    """Children made and nodes expanded, weighted by the time that each takes."""

    ceiling: cython.int
    """No child may have a cost plus bound above this. An exact search raises it layer by layer."""
    highest_ceiling: cython.int
    """Above this, a win would be no shorter than the one to beat."""
    proving: cython.bint
    """No layer has been left unfinished."""
    least: cython.int
    """No win costs less than this."""
    layer_began: cython.int
    layer_ends: cython.int
    """The count of nodes at which a layer is left unfinished."""
    planned: cython.int
    """The nodes that layers are shared out from. The budget may end the search sooner."""

    parent: cython.int
    parent_cost: cython.int
    parent_bound: cython.int
    due: cython.int
    """The lowest cost plus bound among the parent's children that were above the ceiling."""
    gathered: Gathered
    gathered_count: cython.int
    """The children that sifting.py has yet to look up."""
    good_enough: cython.int
    satisfied: cython.bint
    """A child's priority was good enough, so the parent's other children can wait."""
    been_home: Cards
    """The cards that were home in any position met since the last one was loaded."""

    @native
    def nodes(self) -> cython.int:
        return self.frontier.size + self.bound.nodes() + self.twins.seen.size

    @native
    def affords(self, total: cython.int) -> cython.bint:
        if total > self.ceiling:
            self.due = min(self.due, total)
        return total <= self.ceiling

    @native
    def cost_after(self, step: Step) -> cython.int:
        return self.parent_cost + count(step.toggled) + (step.place < TO_HOME)

    @native
    def may_afford(self, step: Step, lifted: Cards) -> cython.bint:
        """A quick test, which supposes that each card of `lifted` lowers the bound."""
        return self.affords(self.cost_after(step) + self.parent_bound - count(lifted))

    @native
    def parent_total(self) -> cython.int:
        return self.parent_cost + self.parent_bound

    @native
    def offer(self, position: Position, step: Step, bound: cython.int) -> cython.void:
        """Consider the child that a legal step leads to. Only an exact search needs its bound."""
        cost: cython.int = self.cost_after(step)
        # An exact search made the children below the ceiling in earlier layers.
        if self.affords(cost + bound) and (self.mode != EXACT or cost + bound == self.ceiling):
            self.add(stepped(self.layout, position, step), step, cost, bound)

    @native
    def add(
        self, position: Position, step: Step, cost: cython.int, bound: cython.int
    ) -> cython.void:
        if self.outcome != RUNNING or self.satisfied:
            return
        self.work += 1
        position = settled(self.layout, position)
        self.been_home |= ~position.live
        if self.mode == QUICK and self.layout.by_suit:
            position = all_unparked(position)
        elif self.mode in (WARY, HASTY):
            parked: Cards = position.cells
            position = all_unparked_by_color(position)
            cost += count(parked ^ position.cells) if self.mode == HASTY else 0
        if self.frontier.enter(position, cost):
            return
        if self.nodes() >= self.budget:
            self.outcome = SPENT
            return
        node = cython.declare(Node)
        node.position, node.parent, node.cost, node.bound = position, self.parent, cost, bound
        node.toggled, node.card, node.place = step.toggled, step.card, step.place
        node.next = node.due = node.judged = 0
        if not self.frontier.append(node):
            self.outcome = NO_MEMORY
            return
        priority: cython.int = self.priority(position, cost, bound)
        self.frontier.push(self.frontier.size, priority)
        self.satisfied = priority <= self.good_enough
        if not position.live:
            self.outcome = WON

    @native
    def priority(self, position: Position, cost: cython.int, bound: cython.int) -> cython.int:
        total: cython.int = self.weights.cost * cost + self.weights.bound * bound
        total += untidiness(self.layout, self.weights, position)
        if self.mode == EXACT and not self.layout.by_suit:
            under: Cards = self.bound.under_any(position.loose)
            total += awkwardness(self.layout, self.weights, position, under)
        if self.mode == HASTY:
            total += stiffness(self.layout, self.weights, position)
        return total >> 2
