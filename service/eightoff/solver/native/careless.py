"""A player in alternating colours who never looks ahead. How far it gets is a deal's grade.

The tables depend on every choice that it makes, so it uses no weights and no part of the search.
"""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.bits import DECK, GOLDEN, KINGS
from eightoff.solver.native.c import Cards, Position, count
from eightoff.solver.native.layout import Layout
from eightoff.solver.native.positions import exposed_by_color, next_home, on_parents, picked_up
from eightoff.solver.native.runs import on_either, on_first, on_second, run_heads

MOST_TURNS = cython.declare(cython.int, 200)


@native
def careless_game(layout: Layout, seed: Cards) -> cython.int:
    """The cards that it gets home.

    It sends home all that can go. Otherwise it moves a random card: with its run to a parent if it
    can, or to an empty column, or else to a cell. Half the time it avoids the cells.
    """
    position: Position = layout.start
    card: Cards
    for _ in range(MOST_TURNS):
        exposed: Cards = exposed_by_color(position)
        card = next_home(position) & (exposed | position.cells)
        if card:
            position = picked_up(layout, position, card)
            position.live ^= card
            continue
        stacked: Cards = on_parents(position)
        room: cython.int = layout.cells - count(position.cells)
        heads: Cards = run_heads(exposed, stacked, position.crossed, room + 1) & ~stacked
        heads |= position.cells
        founders: Cards = 0
        if count(position.bases) < layout.columns:
            founders = heads & ~position.bases & (KINGS if layout.kings_only else DECK)
        movers: Cards = heads & on_either(exposed) | founders
        seed = (seed + 1) * GOLDEN
        if room and (seed >> 63 or not movers):
            movers |= exposed
        if not movers:
            break
        for _ in range(cython.cast(cython.int, seed >> 32 & 0xFFFFFF) % count(movers)):
            movers &= movers - 1
        card = movers & -movers
        position = picked_up(layout, position, card)
        if card & heads & on_either(exposed):
            if card & on_second(exposed) and (seed >> 62 & 1 or not card & on_first(exposed)):
                position.crossed |= card
        elif card & founders:
            position.bases |= card
        else:
            position.cells |= card
    return count(DECK ^ position.live)
