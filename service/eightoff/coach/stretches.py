"""Waste that is proved of several moves together, though of no one of them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from eightoff.coach.distances import Bounds


class Span(NamedTuple):
    first: int
    last: int
    at_least: int


def wasteful_spans(to_win: Sequence[Bounds], wastes: Sequence[Bounds]) -> Iterator[Span]:
    """Between each two proved positions, the fewest moves that hold all the waste not yet pinned.

    `to_win` is for each position, and `wastes` for the moves between them.
    """
    if not wastes:
        return
    # Each is the length of the whole game if play is perfect from there, less the waste pinned so
    # far. Neither ever falls, and a rise from one's start to the other's end is waste unpinned.
    useful = [0, *accumulate(1 - waste.at_least for waste in wastes)]
    longest = [made + left.at_most for made, left in zip(useful, to_win, strict=True)]
    shortest = [made + left.at_least for made, left in zip(useful, to_win, strict=True)]
    proved = [index for index, left in enumerate(to_win) if left.exact is not None]
    for start, end in pairwise([0, *proved, len(wastes)]):
        if shortest[end] > longest[start]:
            first = max(index for index in range(start, end) if longest[index] <= longest[start])
            past = min(index for index in range(first, end + 1) if shortest[index] >= shortest[end])
            waste = past - first + to_win[past].at_least - to_win[first].at_most
            yield Span(first, past - 1, waste)
