"""A puzzle made from a player's own mistake: the position before it, with a goal that it fails."""

from contextlib import suppress

from eightoff.coach.lines import move_for, placings_of
from eightoff.coach.reviewing import Review, review
from eightoff.engine.game import Game
from eightoff.engine.moves import HOME, Move
from eightoff.puzzles.links import LONGEST, Claim, fits_an_id
from eightoff.puzzles.puzzle import Puzzle
from eightoff.puzzles.search import SEARCHES, SPARE_MOVES, Kind, Search, Unproved, played

_GOALS: tuple[tuple[Kind, int], ...] = (("finish", 8), *LONGEST.items())
"""Each with its most moves. A long ending is the last resort, for a slip that no `save` shows."""
_NODES = 300_000
_NODES_A_GOAL = 100_000


def puzzle_from(game: Game) -> Puzzle | None:
    """A puzzle from the game's losing move or worst slip, if one can be proved."""
    return puzzle_at(game, review(game).summary.key_moves)


def with_puzzle(game: Game, found: Review) -> dict[str, object]:
    """A review's members as the API gives them, which add its puzzle's id."""
    made = puzzle_at(game, found.summary.key_moves)
    return vars(found) | {"puzzle": made and made.id}


def puzzle_at(game: Game, mistakes: list[int]) -> Puzzle | None:
    """From the first of these moves, given by index, that makes one."""
    nodes = _NODES
    for index in mistakes:
        start, mistake = _before(game, index)
        if mistake is None or not fits_an_id(start):
            continue
        for kind, most in _GOALS:
            search = SEARCHES[kind](start.board, allowed := min(nodes, _NODES_A_GOAL))
            with suppress(Unproved):
                fewest = search.fewest(most)
                if fewest and (limit := _limit(search, mistake, fewest, SPARE_MOVES[kind])):
                    return Claim(kind, limit, start).puzzle(search.solution(fewest))
            nodes -= allowed - search.nodes_left
    return None


def _before(game: Game, index: int) -> tuple[Game, Move | None]:
    """The game before a move, with its safe cards sent home; and that move, if it can be made."""
    start = Game(game.deal, game.variant, board=None if game.deal else game.opening())
    start.replay(game.history[:index])
    (placing,) = placings_of(start.board, [game.history[index]])
    start.auto_move()
    return start if game.deal else Game(board=start.board), move_for(start.board, placing)


def _limit(search: Search, mistake: Move, fewest: int, spare: int) -> int | None:
    """The most moves that can be allowed while the mistake still fails."""
    after, cost = search.at(played(search.start.board, mistake)), mistake.target != HOME
    limits = range(fewest + spare, fewest - 1, -1)
    return next((limit for limit in limits if not search.can_solve(after, limit - cost)), None)
