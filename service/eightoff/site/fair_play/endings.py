"""Whether a win ends as this service's own solver would have ended it.

Any position of the game may be the one where its player asked. The quick search is cheap enough to
try from all of them. Hints and shortest lines are dear, but they waste next to nothing, so they are
tried from the opening, and back from the win for as long as the game wastes next to nothing too.
"""

from collections.abc import Hashable, Iterator
from itertools import islice
from typing import NamedTuple

from eightoff.coach.hints import Hint, hint
from eightoff.coach.progress import after, identity
from eightoff.engine.board import Board
from eightoff.engine.game import Game
from eightoff.engine.rules import next_auto_move
from eightoff.site.fair_play.steps import Trail, play_out, retrace
from eightoff.solver.solving import Goal, solve

FEWEST_STEPS = 12
"""Shorter endings are too often forced."""

# A line that is not proved shortest seldom ends more steps behind a fresh hint than this.
_LEEWAY = 2
# These bound the work on a game of any length. Only the opening is tried from further back.
_MOST_STEPS = 200
_MOST_NODES = 2_000_000
_NODES_TO_COMPARE = 1_000


class Ending(NamedTuple):
    """A position of the game, and the steps that won from there."""

    board: Board
    steps: list[str]
    on_detour: bool = False
    """The game went back from here to an earlier position."""

    def steps_in(self, line: list[str]) -> list[str]:
        return list(Trail(self.board, list(play_out(self.board.copy(), line))).steps())

    def matches(self, line: list[str]) -> bool:
        # Counting rules most lines out, and costs far less than retracing them.
        if sum("h" not in move for move in line) < len(self.steps):
            return False
        return self.steps_in(line) == self.steps


def is_solver_ending(won: Game) -> bool:
    """Whether the last 12 or more steps, or all of fewer, are this service's from some position.

    That is `solve`'s line with either goal, a hint's line, or hints followed one by one. The same
    game always gets the same answer.
    """
    whole, *parts = _endings(won)
    parts.sort(key=lambda part: len(part.steps))
    searches: list[tuple[Ending, Goal]] = [(ending, "any") for ending in (whole, *parts)]
    tried: set[Hashable] = set()
    for ending in (whole, *(part for part in parts if not part.on_detour)):
        advice = hint(ending.board)
        hinted = ending.steps_in(advice.line)
        if hinted == ending.steps or _follows_hints(ending, advice, tried):
            return True
        tried.add(identity(ending.board))
        wasted = len(ending.steps) - len(hinted)
        if wasted <= (0 if advice.shortest else _LEEWAY):
            searches.append((ending, "shortest"))
        elif wasted > _LEEWAY and ending is not whole:
            break
    # The whole game first and detours last, so that padding cannot use up the nodes.
    searches.sort(key=lambda search: (search[0] is not whole, search[0].on_detour))
    nodes = 0
    for ending, goal in searches:
        found = solve(ending.board, goal)
        if ending.matches(found.line):
            return True
        if (nodes := nodes + found.nodes + _NODES_TO_COMPARE) > _MOST_NODES:
            break
    return False


def _endings(won: Game) -> Iterator[Ending]:
    """The whole game, then each other position of it that has enough steps to go."""
    board = won.opening()
    trail = Trail(board, retrace(won))
    yield Ending(board.copy(), list(trail.steps()))
    seen = {(identity(board), *trail.steps())}
    direct = set(trail.indexes())
    for made, _ in enumerate(play_out(board, won.history), 1):
        steps = list(islice(trail.steps(made), _MOST_STEPS))
        if FEWEST_STEPS <= len(steps) < _MOST_STEPS:
            # The solver sends safe cards home first, so it cannot matter when the player did.
            settled = board.copy()
            while move := next_auto_move(settled):
                settled = after(settled, move)
            if (key := (identity(settled), *steps)) not in seen:
                seen.add(key)
                yield Ending(settled, steps, trail.leaves_at[made] not in direct)


def _follows_hints(ending: Ending, advice: Hint, tried: set[Hashable]) -> bool:
    """Whether one hint after another gives this ending. From the positions `tried`, they do not."""
    game = Game(board=ending.board)
    while advice.kind == "winning" and advice.move:
        game.play(advice.move, auto=True)
        followed = ending.steps_in(game.history)
        if followed != ending.steps[: len(followed)] or identity(game.board) in tried:
            return False
        advice = hint(game.board)
    return game.board.won and ending.matches(game.history)
