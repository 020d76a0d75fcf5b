"""Eight Off, Baker's Game, Seahaven Towers and FreeCell.

The names in `__all__` are the whole public Python interface. Submodules may change in any release.
"""

from eightoff.coach.analysis import analyze
from eightoff.coach.explaining import explain
from eightoff.coach.hints import Hint, hint
from eightoff.coach.reviewing import review
from eightoff.engine.board import Board
from eightoff.engine.describe import Played
from eightoff.engine.errors import BadBoard, BadNotation, GameError, IllegalMove, TooLarge
from eightoff.engine.game import Game
from eightoff.engine.tap import CardMove
from eightoff.engine.variants import VARIANTS, Variant
from eightoff.puzzles.finding import puzzle
from eightoff.puzzles.links import BadPuzzle
from eightoff.puzzles.mistakes import puzzle_from
from eightoff.solver.deal_info import daily, deal_info
from eightoff.solver.solving import Solution, solve

__version__ = "2.0.0"

__all__ = [
    "VARIANTS",
    "BadBoard",
    "BadNotation",
    "BadPuzzle",
    "Board",
    "CardMove",
    "Game",
    "GameError",
    "Hint",
    "IllegalMove",
    "Played",
    "Solution",
    "TooLarge",
    "Variant",
    "analyze",
    "daily",
    "deal_info",
    "explain",
    "hint",
    "puzzle",
    "puzzle_from",
    "review",
    "solve",
]
