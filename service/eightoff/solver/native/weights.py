"""What steers a search."""

from dataclasses import dataclass

import cython


@cython.final
@dataclass(frozen=True, eq=False)
@cython.cclass
class Weights:
    """What each feature of a position adds to its place in the queue, where lowest goes first.

    Weights change how soon a search ends and which line it finds, never its verdict or par.
    They are in weights.toml, and `benchmarks/tune.py` chooses them.
    """

    cost: cython.int = 0
    """Moves made, other than home."""
    bound: cython.int = 0
    live: cython.int = 0
    loose: cython.int = 0
    forced: cython.int = 0
    blocking: cython.int = 0
    """Loose cards above a lower card."""
    digging: cython.int = 0
    """Loose cards above the four that go home next."""
    digging_next: cython.int = 0
    """The same for the four after those."""
    parked: cython.int = 0
    parked_low: cython.int = 0
    """In a cell, and within four ranks of going home."""
    parked_kings: cython.int = 0
    crowded: cython.int = 0
    """Grows as the last three cells fill."""
    bases: cython.int = 0
    """Columns that do not start with a King."""
    king_bases: cython.int = 0
    loose_kings: cython.int = 0
    out_of_reach: cython.int = 0
    """How many more cells it would take to dig out the nearest card that goes home."""
    haste: cython.int = 0
    """Unless a search is exact, a child this much better than its parent is tried at once."""
    repeats: cython.int = 0
    """In a wary search, for each earlier position that differed only by twins."""

    # These are for a hasty search.
    aces: cython.int = 0
    """Aces not yet home."""
    short_runs: cython.int = 0
    """Loose cards with a card stacked on them."""
    long_runs: cython.int = 0
    """The third and fourth cards of those runs."""
    burying: cython.int = 0
    """The second and third cards of runs above a card that goes home next."""
    built_over: cython.int = 0
    """Cards that go home next, with a card stacked on them."""
    free_loose: cython.int = 0
    """Loose cards with a parent exposed, and no loose card directly on them."""
    free_bases: cython.int = 0
    """The same for the cards at the bottom of a column."""
    parked_pairs: cython.int = 0
    """Cells' cards whose parent is in a cell too."""

    # The rest are for an exact search in alternating colours.
    homeless: cython.int = 0
    """Forced cards with no parent within reach."""
    placeable: cython.int = 0
    """Forced cards on top, and cells' cards, that have a parent exposed."""
    burden: cython.int = 0
    """Cards stacked on forced cards."""
    stacked: cython.int = 0
    """Cards stacked on any loose card."""
