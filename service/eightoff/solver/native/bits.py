"""Cards as the bits of one word.

Each suit has 16 bits, Ace lowest, in the order clubs, diamonds, spades, hearts. So a shift by one
finds the next rank, and a rotation by 16 or 48 finds the two suits of the other colour.
"""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.c import Cards

ACES = cython.declare(Cards, 0x0001_0001_0001_0001)
KINGS = cython.declare(Cards, 0x1000_1000_1000_1000)
DECK = cython.declare(Cards, 0x1FFF_1FFF_1FFF_1FFF)
GOLDEN = cython.declare(Cards, 0x9E37_79B9_7F4A_7C15)

# Where a step takes its card. Those below TO_HOME cost a move.
TO_PARENT = cython.declare(cython.int, 0)
TO_SECOND_PARENT = cython.declare(cython.int, 1)
TO_COLUMN = cython.declare(cython.int, 2)
TO_HOME = cython.declare(cython.int, 3)
NOWHERE = cython.declare(cython.int, 4)


@native
def bit(card: cython.int) -> Cards:
    one: Cards = 1
    return one << card


@native
def suit_of(card: cython.int) -> Cards:
    clubs: Cards = 0x1FFF
    return clubs << (card & 48)


@native
def turn(cards: Cards, by: cython.int) -> Cards:
    return (cards << by) | (cards >> (64 - by))


@native
def next_era(era: Cards) -> Cards:
    """Counts in the bits that are no card's, from 0 round to 0.

    A memo marks its keys with the search's era, so it is wiped only once in 4,096 searches.
    """
    return ((era | DECK) + 1) & ~DECK


@native
def below_lowest(cards: Cards) -> Cards:
    """In each suit, the cards below the lowest of `cards`; all 13 if it has none."""
    stops: Cards = cards | (KINGS << 1)
    return (stops - ACES) & ~stops
