"""Positions and wins for the page's tests."""

from functools import cache
from random import Random

from eightoff.engine.game import Game
from tests.honest import trying

# 9S 8S 7S can go onto TS. Moving QS off the 2S sends 2S and 3H home.
RUNS = """
Foundations: C-K D-K H-2 S-A
: KH 9S 8S 7S
: QH TS
: 3H 2S QS
: JH KS
: 3S 4H JS
: 4S 5S 6S TH
: 5H 6H 7H
: 8H 9H
"""

TALLEST = """
Foundations: C-K
: 6D 5D 4D 3D 2D KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H
: AH AS AD KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S
: KD QD JD TD 9D 8D 7D
:
:
:
:
:
"""

# FreeCell deal 1 can be won until the last of these fills the last cell.
LOST = {"variant": "freecell", "deal": 1, "moves": "1a,1b,1c,1d"}


# Deals with a low par, so that a test has few moves to make.
SHORT_DEALS = (78493, 5126, 10977, 16514)


@cache
def winning_moves(deal, seed=0):
    """A win that owes nothing to the solver, move by move, as it goes with auto-move on."""
    game = Game(deal)
    played = game.auto_move()
    for move in trying(Game(deal), Random(seed)).history:
        if not move.endswith("*"):
            played += game.play(move, auto=True)
    assert game.board.won
    return played


def winning_history(deal, seed=0):
    return [played.move for played in winning_moves(deal, seed)]
