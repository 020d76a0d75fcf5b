"""A board as an image, drawn with NumPy alone."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from eightoff.engine.board import Board
from eightoff.engine.cards import RANKS, SUITS, Card

Image = NDArray[np.uint8]

_FELT, _EMPTY = (22, 101, 52), (17, 80, 41)
_FACE, _EDGE = (255, 255, 255), (110, 110, 110)
_RED, _BLACK = (200, 25, 35), (20, 20, 20)

# A frame's sides come out as multiples of 16, which video encoders ask for.
_MARGIN, _STEP, _FAN = 8, 48, 20
_WIDTH, _HEIGHT = 44, 56
_COLUMNS_TOP = _HEIGHT + 2 * _MARGIN
_LONGEST_COLUMN = 19
"""Seven dealt cards, the last of them a King, and the rest of its run."""

_RANK_ART = """
.###. .###. ####. #..#. ##### .###. ##### .###. .###. #..##. ..### .###. #...#
#...# #...# ....# #..#. #.... #.... ....# #...# #...# #.#..# ...#. #...# #..#.
#...# ....# ....# #..#. ####. #.... ...#. #...# #...# #.#..# ...#. #...# #.#..
##### ...#. .###. ##### ....# ####. ..#.. .###. .#### #.#..# ...#. #...# ##...
#...# ..#.. ....# ...#. ....# #...# ..#.. #...# ....# #.#..# ...#. #.#.# #.#..
#...# .#... ....# ...#. #...# #...# ..#.. #...# ....# #.#..# #..#. #..#. #..#.
#...# ##### ####. ...#. .###. .###. ..#.. .###. .###. #..##. .##.. .##.# #...#
"""
_SUIT_ART = """
..###.. ...#... .##.##. ...#...
..###.. ..###.. ####### ..###..
##.#.## .#####. ####### .#####.
####### ####### ####### #######
##.#.## .#####. .#####. #######
...#... ..###.. ..###.. ...#...
..###.. ...#... ...#... ..###..
"""


def draw(board: Board) -> Image:
    """Cells and foundations above the columns. Its size depends only on the rules."""
    across = max(len(board.columns), len(board.cells) + len(SUITS))
    height = _COLUMNS_TOP + (_LONGEST_COLUMN - 1) * _FAN + _HEIGHT + _MARGIN
    image = np.full((height, across * _STEP + 2 * _MARGIN, 3), _FELT, np.uint8)

    def put(card: Card | None, left: int, top: int) -> None:
        image[top : top + _HEIGHT, left : left + _WIDTH] = _face(card) if card else _EMPTY

    for place, held in enumerate(board.cells):
        put(held, _MARGIN + place * _STEP, _MARGIN)
    for place, (suit, rank) in enumerate(board.foundations.items(), across - len(SUITS)):
        put(RANKS[rank - 1] + suit if rank else None, _MARGIN * 3 // 2 + place * _STEP, _MARGIN)
    indent = (image.shape[1] - len(board.columns) * _STEP + _STEP - _WIDTH) // 2
    for place, column in enumerate(board.columns):
        put(None, indent + place * _STEP, _COLUMNS_TOP)
        for depth, card in enumerate(column):
            put(card, indent + place * _STEP, _COLUMNS_TOP + depth * _FAN)
    return image


@cache
def _face(card: Card) -> Image:
    face = np.full((_HEIGHT, _WIDTH, 3), _EDGE, np.uint8)
    face[1:-1, 1:-1] = _FACE
    rank, suit = _glyph(_RANK_ART, RANKS.index(card[0])), _glyph(_SUIT_ART, SUITS.index(card[1]))
    for glyph, left, top, scale in ((rank, 5, 4, 2), (suit, 24, 4, 2), (suit, 11, 27, 3)):
        ink = glyph.repeat(scale, axis=0).repeat(scale, axis=1)
        patch = face[top : top + ink.shape[0], left : left + ink.shape[1]]
        patch[ink] = _RED if card[1] in "DH" else _BLACK
    return face


def _glyph(art: str, number: int) -> NDArray[np.bool_]:
    rows = [line.split()[number] for line in art.strip().splitlines()]
    return np.array([[dot == "#" for dot in row] for row in rows])
