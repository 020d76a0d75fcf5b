"""What a step does to a position."""

from eightoff.solver.native import native
from eightoff.solver.native.bits import (
    ACES,
    DECK,
    TO_COLUMN,
    TO_HOME,
    TO_SECOND_PARENT,
    below_lowest,
    bit,
    turn,
)
from eightoff.solver.native.c import Cards, Position, Step, lowest
from eightoff.solver.native.layout import Layout
from eightoff.solver.native.runs import on_first, on_second, parents


@native
def on_parents(position: Position) -> Cards:
    return position.live & ~(position.loose | position.cells | position.bases)


@native
def exposed_by_suit(position: Position) -> Cards:
    """The last card of each column."""
    return position.live & ~(position.cells | position.covered | on_parents(position) << 1)


@native
def exposed_by_color(position: Position) -> Cards:
    built_on: Cards = parents(on_parents(position), position.crossed)
    return position.live & ~(position.cells | position.covered | built_on)


@native
def next_home(position: Position) -> Cards:
    return ((DECK ^ position.live) + ACES) & DECK


@native
def picked_up(layout: Layout, position: Position, cards: Cards) -> Position:
    """The position with `cards` taken from where they lie."""
    loose: Cards = cards & position.loose
    while loose:
        position.covered ^= bit(layout.piles.beneath[lowest(loose)])
        loose &= loose - 1
    position.loose &= ~cards
    position.cells &= ~cards
    position.bases &= ~cards
    position.crossed &= ~cards
    return position


@native
def stepped(layout: Layout, position: Position, step: Step) -> Position:
    card: Cards = bit(step.card) & DECK
    cells: Cards = (position.cells ^ step.toggled) & ~card
    position = picked_up(layout, position, step.toggled | card)
    position.cells = cells
    position.bases |= card * (step.place == TO_COLUMN)
    position.crossed |= card * (step.place == TO_SECOND_PARENT)
    position.live ^= card * (step.place == TO_HOME)
    return position


@native
def settled(layout: Layout, position: Position) -> Position:
    """The position after every move home that cannot hurt."""
    going: Cards
    while True:
        if layout.by_suit:
            # Only a loose card can hold one back: a card on its parent goes home first anyway.
            going = position.live & below_lowest(position.covered)
        else:
            going = safe_by_color(position)
        if not going:
            return position
        position = sent_home(layout, position, going)


@native
def sent_home(layout: Layout, position: Position, cards: Cards) -> Position:
    position = picked_up(layout, position, cards)
    position.live ^= cards
    return position


@native
def safe_by_color(position: Position) -> Cards:
    """The cards that can go home now, and cannot be missed."""
    going: Cards = next_home(position) & (exposed_by_color(position) | position.cells)
    return going & unneeded(DECK ^ position.live) if going else 0


@native
def unneeded(home: Cards) -> Cards:
    """Cards whose children are home, or could go home and leave only such children themselves."""
    other_color: Cards = turn(home, 16) & turn(home, 48)
    twos: Cards = ACES * 3
    could_follow: Cards = (other_color << 2) & (turn(home, 32) << 3 | ACES * 7)
    return twos | other_color << 1 | could_follow


@native
def all_unparked(position: Position) -> Position:
    """By suit, the position with every cell's card on its parent that can be.

    Each such move can be undone at once, so it changes no verdict, and many positions become one.
    """
    going: Cards
    while True:
        going = position.cells & (exposed_by_suit(position) >> 1)
        if not going:
            return position
        position.cells ^= going


@native
def all_unparked_by_color(position: Position) -> Position:
    """The same in alternating colours. A card with both parents exposed takes the first."""
    while True:
        exposed: Cards = exposed_by_color(position)
        going: Cards = position.cells & on_first(exposed)
        if not going:
            going = position.cells & on_second(exposed)
            position.crossed |= going
        if not going:
            return position
        position.cells ^= going
