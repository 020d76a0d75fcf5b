"""Whether a win ends as this service's own solver would have ended it."""

from collections.abc import Iterator

from eightoff.coach.hints import hint
from eightoff.coach.progress import identity
from eightoff.engine.board import Board
from eightoff.engine.game import Game
from eightoff.engine.rules import next_auto_move
from eightoff.site.fair_play.steps import Trail, play_out, retrace
from eightoff.solver.solving import solve

FEWEST_STEPS = 12
_LEEWAY = 2


def is_solver_ending(won: Game) -> bool:
    """Whether the last 12 or more steps are what this service gives from some position."""
    short = True
    for board, steps in sorted(_endings(won), key=lambda ending: len(ending[1])):
        if _steps(board, solve(board).line) == steps:
            return True
        if short:
            hinted = _steps(board, hint(board).line)
            short = len(steps) <= len(hinted) + _LEEWAY
            if hinted == steps or _follows_hints(board, steps):
                return True
            if short and _steps(board, solve(board, "shortest").line) == steps:
                return True
    return False


def _endings(won: Game) -> Iterator[tuple[Board, list[str]]]:
    trail, board, seen = Trail(won.opening(), retrace(won)), won.opening(), set()
    yield board.copy(), trail.steps()
    for made, _ in enumerate(play_out(board, won.history), 1):
        settled = board.copy()
        while move := next_auto_move(settled):
            settled.shift(*move[:3])
        if identity(settled) not in seen and len(steps := trail.steps(made)) >= FEWEST_STEPS:
            seen.add(identity(settled))
            yield settled, steps


def _steps(board: Board, line: list[str]) -> list[str]:
    return Trail(board, list(play_out(board.copy(), line))).steps()


def _follows_hints(board: Board, steps: list[str]) -> bool:
    game = Game(board=board)
    while move := hint(game.board).move:
        game.play(move, auto=True)
        followed = _steps(board, game.history)
        if followed != steps[: len(followed)]:
            return False
    return _steps(board, game.history) == steps
