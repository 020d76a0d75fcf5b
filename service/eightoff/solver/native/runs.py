"""Runs in alternating colours, where `crossed` tells which of its two parents a card lies on."""

import cython

from eightoff.solver.native import native
from eightoff.solver.native.bits import DECK, turn
from eightoff.solver.native.c import Cards


@native
def on_first(cards: Cards) -> Cards:
    """The cards that have one of these as their first parent."""
    return turn(cards, 47) & DECK


@native
def on_second(cards: Cards) -> Cards:
    return turn(cards, 15) & DECK


@native
def on_either(cards: Cards) -> Cards:
    return on_first(cards) | on_second(cards)


@native
def parents(stacked: Cards, crossed: Cards) -> Cards:
    """The cards that these lie on."""
    return turn((stacked & ~crossed) << 1, 16) | turn((stacked & crossed) << 1, 48)


@native
def children(cards: Cards, stacked: Cards, crossed: Cards) -> Cards:
    """Those of `stacked` that lie on these cards."""
    return stacked & (on_first(cards) & ~crossed | on_second(cards) & crossed)


@native
def runs_from(heads: Cards, stacked: Cards, crossed: Cards) -> Cards:
    """These cards, and all that is built on them."""
    runs: Cards = heads
    while heads:
        heads = children(heads, stacked, crossed)
        runs |= heads
    return runs


@native
def run_heads(tails: Cards, stacked: Cards, crossed: Cards, length: cython.int) -> Cards:
    """The cards that head a run of up to `length` which ends in one of these."""
    heads: Cards = tails
    for _ in range(length - 1):
        tails = parents(tails & stacked, crossed)
        heads |= tails
    return heads
