"""FreeCell standard notation, as `fc-solve -m -snx` prints it."""

import re
from functools import lru_cache

from eightoff.engine.board import Board
from eightoff.engine.cards import KING, read_card
from eightoff.engine.errors import BadNotation
from eightoff.engine.moves import FIRST_CELL, HOME, PILE_NAMES, Move, Pile
from eightoff.engine.user_text import quote, typed
from eightoff.engine.variants import Variant, title_in_play

_PILE = r"(10|[1-9]|[a-uw-z])"
_MOVE = re.compile(rf"{_PILE}{_PILE}(?:v([0-9a-f]{{1,4}}))?(\*?)")
BY_CARD = re.compile(
    r"\b(?:10|[2-9atjqk])[cdhs♣♦♥♠] +(?:out\b|(?:to|onto|on|->|→) +(?:empty pile|\S+))",
    re.IGNORECASE,
)
"""A move as Patsolve and others write it: `KS to temp`, `5D to 6S`, `AH out`."""
_RUN_TOGETHER = re.compile(r"(?=.*[1-9])(?:[0-9a-hkrt]{2}){2}[0-9a-z]*")
_LONGEST_MOVE = len("110vd")
_ENOUGH_TO_TELL = 40
_PILES = {name: pile for pile, name in enumerate(PILE_NAMES)}
_NAMES = [[source + target for target in PILE_NAMES] for source in PILE_NAMES]


def read_pile(variant: Variant, name: str) -> Pile:
    pile = _PILES.get(name)
    if pile is not None and pile in variant.piles:
        return pile
    # Some programs write F for the foundations, which is clear in a game with no cell f.
    if name == "f":
        return HOME
    raise _no_such_pile(variant, name)


def _no_such_pile(variant: Variant, name: str) -> BadNotation:
    cells = " ".join(PILE_NAMES[FIRST_CELL : FIRST_CELL + variant.cells])
    return BadNotation(
        f"{title_in_play(variant)} has no pile {quote(name)}: "
        f"its columns are 1 to {variant.columns}, "
        f"{f'its cells are {cells}' if cells else 'it has no cells'}, and h is home."
    )


def read_move(variant: Variant, text: object) -> Move:
    """Read a move in any letter case, or raise BadNotation. The board is not consulted."""
    short = type(text) is str and len(text) <= _LONGEST_MOVE
    move = _parse_once(text) if short else _parse(text)
    piles = variant.piles
    if move.source not in piles or move.target not in piles:
        source, target = (read_pile(variant, PILE_NAMES[pile]) for pile in move[:2])
        return move._replace(source=source, target=target)
    return move


def _parse(text: object) -> Move:
    match = _MOVE.fullmatch(typed(text).lower())
    if not match or match[1] not in _PILES or match[2] not in _PILES:
        raise _unreadable(text)
    source, target = _PILES[match[1]], _PILES[match[2]]
    if source == target:
        raise BadNotation(f"{quote(text)} moves a pile onto itself.")
    if match[4] and target != HOME:
        raise BadNotation(f"{quote(text)} has a '*', which only a move home may have.")
    length = int(match[3] or "0", 16)
    if match[3] and not 1 <= length <= KING:
        raise BadNotation(f"{quote(text)} has no possible length: it is hexadecimal, v1 to vd.")
    return Move(source, target, length, auto=bool(match[4]))


def _unreadable(text: object) -> BadNotation:
    start = text.lstrip()[:_ENOUGH_TO_TELL].lower() if isinstance(text, str) else ""
    if BY_CARD.search(start) or read_card(start):
        cause = "Notations that name the card are not supported."
    elif _RUN_TOGETHER.match(start):
        cause = "Notations that run the moves together are not supported."
    else:
        cause = "Only FreeCell standard notation is supported."
    return BadNotation(
        f"Cannot read {quote(text)} as a move. {cause} Write the source pile and then the "
        "destination, as in '3a', 'a3', '5h' or '26v2', with a space between moves."
    )


_parse_once = lru_cache(maxsize=8192)(_parse)


def write_move(board: Board, source: Pile, target: Pile, length: int, auto: bool = False) -> str:
    """The canonical text of a move that is about to be made on `board`."""
    name = _NAMES[source][target]
    if auto:
        return name + "*"
    if length > 1 and not board.columns[target]:
        return f"{name}v{length:x}"
    return name
