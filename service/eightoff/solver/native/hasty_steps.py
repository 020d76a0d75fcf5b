"""The steps that most wins are made of, in alternating colours.

A run moves whole or not at all, and lands only on the end of another. So there are few steps and
they are cheap to find, but running out of them proves nothing.
"""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.bits import DECK, KINGS, TO_COLUMN, TO_HOME, bit, turn
from eightoff.solver.native.c import Cards, CardsByCard, Position, count, lowest
from eightoff.solver.native.color_steps import offer_builds, offer_run
from eightoff.solver.native.positions import exposed_by_color, next_home, on_parents
from eightoff.solver.native.search import Search


@native
def expand_hastily(search: Search, position: Position) -> cython.void:
    stacked: Cards = on_parents(position)
    exposed: Cards = exposed_by_color(position)
    room: cython.int = search.layout.cells - count(position.cells)

    # Walk down each column a run at a time, noting what lies above each.
    above = cython.declare(CardsByCard)
    runs = cython.declare(CardsByCard)
    reached: Cards = position.cells
    tails: Cards = 0
    tops: Cards = position.cells
    card: Cards
    dug: Cards
    run: Cards
    rest: Cards = position.cells
    while rest:
        above[lowest(rest)], runs[lowest(rest)] = 0, rest & -rest
        rest &= rest - 1
    rest = exposed
    while rest:
        card, dug = rest & -rest, 0
        rest ^= card
        while True:
            tails |= card
            above[lowest(card)], run = dug, card
            while card & stacked:
                card = turn(card << 1, 48 if card & position.crossed else 16)
                above[lowest(card)] = dug | run
                run |= card
            runs[lowest(card)] = run
            reached |= run
            tops |= card * (dug == 0)
            dug |= run
            if (count(dug) > room) | ((card & position.bases) != 0):
                break
            card = bit(search.layout.piles.beneath[lowest(card)])

    rest = reached & next_home(position)
    while rest and not search.satisfied:
        offer_run(search, position, above[lowest(rest)], rest & -rest, 1, TO_HOME)
        rest &= rest - 1

    side: cython.int
    for side in range(2):
        rest = reached & ~stacked & (turn(tails, 16 if side else 48) >> 1)
        offer_builds(search, position, rest, side, above, runs)

    rest = tops & ~position.bases & (KINGS if search.layout.kings_only else DECK)
    while rest and not search.satisfied and count(position.bases) < search.layout.columns:
        offer_run(search, position, 0, rest & -rest, count(runs[lowest(rest)]), TO_COLUMN)
        rest &= rest - 1
