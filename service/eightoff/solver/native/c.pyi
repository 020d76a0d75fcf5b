"""What c.pxd declares, for type checkers and readers."""

from typing import Any, TypeAlias

Cards: TypeAlias = int
"""A set of cards, one bit each: see bits.py."""

class Position:
    """A position, whatever the order of its columns and cells.

    A live card that is not loose, in a cell or a base lies on its parent.
    """

    live: Cards
    """Not yet home."""
    loose: Cards
    """Still lying where it started, on a card that it does not build on."""
    covered: Cards
    """Directly under a loose card."""
    cells: Cards
    bases: Cards
    """At the bottom of a column."""
    crossed: Cards
    """In alternating colours, lying on the second of its two parents."""

class Step:
    """Some moves into and out of cells; then `card`, with its run, goes to `place`."""

    toggled: Cards
    """Those in cells are unparked, onto their parents. Then the others are dug up, into cells."""
    card: int
    place: int

class Node:
    position: Position
    toggled: Cards
    card: int
    place: int
    """With `toggled` and `card`, the step that led here, stored flat to save padding."""
    parent: int
    next: int
    """The node queued behind this one."""
    cost: int
    """Moves made so far. Moves home are not counted, since every win has the same number."""
    bound: int
    """At least this many more are needed."""
    due: int
    """Not 0 once it has been expanded in part. In an exact search, the next layer to try."""
    judged: int
    """In a wary search, the kinder game has been asked about it."""

class Memo:
    """What is known of the moves needed to free some runs."""

    key: Cards
    """The loose cards, and those of `stacked` that are crossed."""
    stacked: Cards
    least: int
    most: int

class Child:
    """A position that may become a node."""

    position: Position
    step: Step
    tag: Cards

class Play:
    """A position of thrift.py's kinder game. Every card that has moved is among its `cells`."""

    position: Position
    parked: Cards
    founders: Cards
    """The cards that take up a cell, and a column, until they go home."""
    uncovered: Cards
    """The cards that can be built on."""

class Piles:
    """Where the cards lie on the real board."""

    of: list[int]
    """Each card's pile."""
    beneath: list[int]
    """The card that each card lies on, or NO_CARD."""
    top: list[int]
    """Each pile's exposed card, or NO_CARD."""

Nodes: TypeAlias = list[Node]
Gathered: TypeAlias = list[Child]
Words: TypeAlias = list[int]
CardsByCard: TypeAlias = list[int]
IntByCard: TypeAlias = list[int]
Buckets: TypeAlias = list[int]
CardsBySuit: TypeAlias = list[int]
UnderByByte: TypeAlias = list[list[int]]
Memos: TypeAlias = list[Memo]
MemoKeys: TypeAlias = list[int]
MemoValues: TypeAlias = list[int]
LineMoves: TypeAlias = list[int]

def count(cards: Cards) -> int: ...
def lowest(cards: Cards) -> int: ...
def leading_zeros(cards: Cards) -> int: ...
def prefetch(memory: Any) -> None: ...
def realloc(memory: Any, size: int) -> Any: ...
def calloc(items: int, size: int) -> Any: ...
def free(memory: Any) -> None: ...
def memset(memory: Any, byte: int, size: int) -> Any: ...
