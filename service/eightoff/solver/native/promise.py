"""How far from a win a position looks: a weighted sum of its features."""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.bits import ACES, DECK, KINGS
from eightoff.solver.native.c import Cards, Position, count, lowest
from eightoff.solver.native.layout import Layout
from eightoff.solver.native.positions import exposed_by_color, next_home, on_parents
from eightoff.solver.native.runs import children, on_either, parents, runs_from
from eightoff.solver.native.weights import Weights


@native
def untidiness(layout: Layout, weights: Weights, position: Position) -> cython.int:
    parked: cython.int = count(position.cells)
    # A finished suit's next card is the one above its King, with nothing over it.
    wanted: Cards = (DECK ^ position.live) + ACES
    soon: Cards = (wanted << 1 | wanted << 2 | wanted << 3 | wanted << 4) & DECK
    digging: cython.int = 0
    digging_next: cython.int = 0
    nearest: cython.int = 8
    for _ in range(4):
        depth: cython.int = count(position.loose & layout.over[lowest(wanted)])
        digging, nearest = digging + depth, min(nearest, depth or nearest)
        digging_next += count(position.loose & layout.over[lowest(wanted) + 1])
        wanted &= wanted - 1
    return (
        weights.live * count(position.live)
        + weights.loose * count(position.loose)
        + weights.forced * count(position.loose & layout.forced)
        + weights.blocking * count(position.loose & layout.blocking)
        + weights.digging * digging
        + weights.digging_next * digging_next
        + weights.parked * parked
        + weights.parked_low * count(position.cells & soon)
        + weights.parked_kings * count(position.cells & KINGS)
        + weights.crowded * max(0, parked + 3 - layout.cells) ** 2
        + weights.bases * count(position.bases & ~KINGS)
        + weights.king_bases * count(position.bases & KINGS)
        + weights.loose_kings * count(position.loose & KINGS)
        + weights.out_of_reach * max(0, nearest + parked - layout.cells)
    )


@native
def awkwardness(layout: Layout, weights: Weights, position: Position, under: Cards) -> cython.int:
    """Features of alternating colours that foretell wasted moves. `under` is what is buried."""
    stacked: Cards = on_parents(position)
    forced: Cards = position.loose & layout.forced
    reachable: Cards = position.live & ~(under | position.cells)
    housed: Cards = on_either(reachable)
    exposed: Cards = exposed_by_color(position)
    placeable: Cards = on_either(exposed)
    return (
        weights.homeless * count(forced & ~housed)
        + weights.placeable * count((forced & ~under | position.cells) & placeable)
        + weights.burden * count(stacked & runs_from(forced, stacked, position.crossed))
        + weights.stacked * count(stacked & runs_from(position.loose, stacked, position.crossed))
    )


@native
def stiffness(layout: Layout, weights: Weights, position: Position) -> cython.int:
    """Features of alternating colours that tell how freely play can go on."""
    stacked: Cards = on_parents(position)
    exposed: Cards = exposed_by_color(position)
    placeable: Cards = on_either(exposed) & ~position.covered
    wanted: Cards = (DECK ^ position.live) + ACES
    in_the_way: Cards = 0
    for _ in range(4):
        in_the_way |= layout.over[lowest(wanted)]
        wanted &= wanted - 1
    second: Cards = children(position.loose, stacked, position.crossed)
    third: Cards = children(second, stacked, position.crossed)
    burying: Cards = children(position.loose & in_the_way, stacked, position.crossed)
    burying |= children(burying, stacked, position.crossed)
    paired: Cards = position.cells & on_either(position.cells)
    return (
        weights.short_runs * count(second)
        + weights.long_runs * count(third | children(third, stacked, position.crossed))
        + weights.burying * count(burying)
        + weights.free_loose * count(position.loose & placeable)
        + weights.free_bases * count(position.bases & placeable)
        + weights.parked_pairs * count(paired)
        + weights.aces * count(position.live & ACES)
        + weights.built_over * count(next_home(position) & parents(stacked, position.crossed))
    )
