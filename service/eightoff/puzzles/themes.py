"""What a solution is about, in the coach's goals."""

from typing import get_args

from eightoff.coach.goals import GoalKind, choose_course
from eightoff.engine.board import Board
from eightoff.engine.game import Game

THEMES: tuple[GoalKind, ...] = get_args(GoalKind)


def themes_of(board: Board, solution: list[str]) -> list[GoalKind]:
    """The goals of its plans. Every puzzle sends a card home, so that is named only when alone."""
    game = Game(board=board)
    for move in solution:
        game.play(move, auto=True)
    line, goals = game.history, set()
    while not all(move.endswith("*") for move in line) and (course := choose_course(board, line)):
        goals.add(course.goal.kind)
        board, line = course.steps[-1].after, line[len(course.steps) :]
    return [theme for theme in THEMES if theme in goals - {"send_home"}] or ["send_home"]
