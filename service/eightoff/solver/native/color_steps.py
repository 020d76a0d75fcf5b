"""Every step worth taking where columns build in alternating colours.

As by suit, a card goes to a cell only on the way to a useful event.
"""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.bits import (
    DECK,
    KINGS,
    NOWHERE,
    TO_COLUMN,
    TO_HOME,
    TO_PARENT,
    TO_SECOND_PARENT,
    bit,
    turn,
)
from eightoff.solver.native.blind import offer_blindly
from eightoff.solver.native.c import Cards, CardsByCard, Position, Step, count, lowest
from eightoff.solver.native.layout import NO_CARD
from eightoff.solver.native.positions import (
    exposed_by_color,
    next_home,
    on_parents,
    unneeded,
)
from eightoff.solver.native.search import BLIND, EXACT, Search
from eightoff.solver.native.sifting import gather, sift


@native
def expand_by_color(search: Search, position: Position) -> cython.void:
    stacked: Cards = on_parents(position)
    wanted: Cards = next_home(position)
    safe: Cards = wanted & unneeded(DECK ^ position.live)
    room: cython.int = search.layout.cells - count(position.cells)

    # Walk down each column, noting what lies above each card and what part of that is its run.
    # Digging up a stacked card seldom lowers the bound, so the ceiling limits the depth too.
    above = cython.declare(CardsByCard)
    runs = cython.declare(CardsByCard)
    total: cython.int = search.parent_total()
    movers: Cards = 0
    landings: Cards = 0
    card: Cards
    dug: Cards
    run: Cards
    rest: Cards = exposed_by_color(position)
    while rest and not search.satisfied:
        card, dug, run = rest & -rest, 0, 0
        rest ^= card
        while count(dug ^ run) <= room and search.affords(total + count((dug ^ run) & stacked)):
            if count(dug) <= room and search.affords(total + count(dug & stacked) - (run != 0)):
                if card & wanted:
                    offer_run(search, position, dug, card, 1, TO_HOME)
                if card & safe:
                    break
                landings |= card
            movers |= card
            run |= card
            above[lowest(card)], runs[lowest(card)] = dug, run
            dug |= card
            if card & position.bases:
                if count(dug) <= room:
                    offer_run(search, position, dug, bit(NO_CARD), 0, NOWHERE)
                break
            if card & stacked:
                card = turn(card << 1, 48 if card & position.crossed else 16)
            else:
                card, run = bit(search.layout.piles.beneath[lowest(card)]), 0

    if search.satisfied:
        return
    rest = position.cells
    while rest:
        card = rest & -rest
        rest ^= card
        above[lowest(card)], runs[lowest(card)] = 0, card
        if card & wanted:
            offer_run(search, position, 0, card, 1, TO_HOME)
    # A move out of a cell never lowers the bound.
    if position.cells and search.affords(total + 1):
        movers |= position.cells

    side: cython.int
    for side in range(2):
        # A card is not moved onto the parent that it already lies on.
        rest = movers & (turn(landings, 16 if side else 48) >> 1)
        rest &= ~(position.crossed if side else stacked & ~position.crossed)
        offer_builds(search, position, rest, side, above, runs)

    rest = movers & ~position.bases & (KINGS if search.layout.kings_only else DECK)
    while rest and count(position.bases) < search.layout.columns:
        card = rest & -rest
        rest ^= card
        run = runs[lowest(card)]
        offer_run(search, position, above[lowest(card)] & ~run, card, count(run), TO_COLUMN)
    sift(search)


@native
def offer_builds(
    search: Search,
    position: Position,
    heads: Cards,
    side: cython.int,
    above: CardsByCard,
    runs: CardsByCard,
) -> cython.void:
    """Offer to move the run of each of `heads` to its first parent, or with `side` its second."""
    while heads and not search.satisfied:
        card: Cards = heads & -heads
        heads ^= card
        parent: cython.int = lowest(turn(card << 1, 48 if side else 16))
        run: Cards = runs[lowest(card)]
        dug: Cards = above[parent] | (above[lowest(card)] & ~run)
        if card & dug:
            # It lies above its parent, and gets there by way of a cell.
            run = card
        if not (dug | run) & bit(parent):
            place: cython.int = TO_SECOND_PARENT if side else TO_PARENT
            offer_run(search, position, dug, card, count(run), place)


@native
def offer_run(
    search: Search,
    position: Position,
    dug: Cards,
    head: Cards,
    length: cython.int,
    place: cython.int,
) -> cython.void:
    step = cython.declare(Step)
    step.toggled, step.card, step.place = dug, lowest(head), place
    if not search.layout.has_room(position, step, length):
        return
    if search.mode == EXACT:
        gather(search, position, step)
    elif search.mode == BLIND:
        offer_blindly(search, step)
    else:
        search.offer(position, step, 0)
