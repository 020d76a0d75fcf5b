"""Piles and moves, as plain values."""

from typing import NamedTuple

Pile = int
"""Columns count from 0, cells from `FIRST_CELL`, and the foundations together are `HOME`."""

FIRST_CELL: Pile = 10
HOME: Pile = 18

# "h" is home, so the eighth cell is "k".
PILE_NAMES = ("1", "2", "3", "4", "5", "6", "7", "8", "9", "10", *"abcdefgk", "h")


class Move(NamedTuple):
    source: Pile
    target: Pile
    length: int = 0
    """How many cards move; 0 leaves that to the board."""
    auto: bool = False


def pile_title(pile: Pile) -> str:
    """The pile in English, such as `column 3` or `cell a`."""
    if pile == HOME:
        return "the foundations"
    return f"{'column' if pile < FIRST_CELL else 'cell'} {PILE_NAMES[pile]}"
