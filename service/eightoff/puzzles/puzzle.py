"""A puzzle, and the judging of a try."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from typing import Literal

from eightoff.coach.wording.losses import why_lost
from eightoff.engine.cards import Card
from eightoff.engine.errors import MoveError
from eightoff.engine.game import Game, resume
from eightoff.engine.histories import read_history
from eightoff.engine.moves import HOME, PILE_NAMES, Move
from eightoff.engine.notation import read_move
from eightoff.engine.rules import legal_moves
from eightoff.puzzles import wording
from eightoff.puzzles.search import SEARCHES, Kind, Search, Unproved
from eightoff.solver.solving import solve
from eightoff.solver.trapping import find_trap

Status = Literal["playing", "solved", "failed"]

JUDGING_NODES = 1_000_000
"""Well over what any puzzle's proof may take, so that a retuned solver still finishes it."""


@dataclass(frozen=True, kw_only=True)
class Judgement:
    status: Status
    text: str
    game: Game
    """After the moves."""
    moves_left: int
    solution: list[str] | None = None
    """Given once the try has ended."""
    trapped: list[Card] | None = None
    """As in an explanation, where the game is lost."""


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """Safe cards go home by themselves, and no move home is counted."""

    id: str
    kind: Kind
    rating: int | None
    """A shipped puzzle's first rating."""
    themes: list[str]
    max_moves: int
    solution: list[str]
    """One of the shortest, without its automatic moves."""
    _start: Game = field(compare=False, repr=False)

    @property
    def fewest(self) -> int:
        return sum(not move.endswith(PILE_NAMES[HOME]) for move in self.solution)

    @property
    def text(self) -> str:
        return wording.task(self.kind, self.max_moves)

    @property
    def game(self) -> Game:
        """A fresh game at the puzzle's position."""
        game = copy(self._start)
        resume(game, game.board.copy(), game.history.copy())
        return game

    def judge(self, moves: str | Iterable[str] = (), *, give_up: bool = False) -> Judgement:
        """Judge all of a try's moves so far. Only a proof ever ends it, unless it is given up."""
        search = SEARCHES[self.kind](self._start.board, JUDGING_NODES)
        game, left = self._after(read_history(moves) if isinstance(moves, str) else moves, search)
        status, text, trapped = self._outcome(search, game, left)
        if status == "playing" and give_up:
            status, text = "failed", wording.GIVEN_UP
        return Judgement(
            status=status,
            text=text,
            game=game,
            moves_left=max(left, 0),
            solution=None if status == "playing" else self.solution.copy(),
            trapped=trapped,
        )

    def _after(self, moves: Iterable[str], search: Search) -> tuple[Game, int]:
        """The game, and the moves left. Any past the goal, or past one too many, are not read."""
        game, left, gone_home = self.game, self.max_moves, Counter[str]()
        for index, text in enumerate(moves):
            if left < 0 or search.is_over(game.board):
                break
            try:
                source, target, _, auto = read_move(game.variant, text)
                # A history lists the moves that were made for the player. One with no star is the
                # player's own if it can be.
                listed = target == HOME and gone_home[PILE_NAMES[source]]
                if listed and (auto or Move(source, HOME, 1) not in legal_moves(game.board)):
                    gone_home[PILE_NAMES[source]] -= 1
                    continue
                _, *automatic = game.play(text, auto=True)
            except MoveError as error:
                error.index, error.move = index, text
                raise
            gone_home.update(played.source for played in automatic)
            left -= target != HOME
        return game, left

    def _outcome(
        self, search: Search, game: Game, left: int
    ) -> tuple[Status, str, list[Card] | None]:
        board, over = game.board, search.is_over(game.board)
        try:
            search.learn(self.solution, self.fewest)
            if not search.is_known(position := search.at(board), left):
                if solve(board).verdict == "lost":
                    trapped = find_trap(board).cards
                    return "failed", wording.lost(why_lost(board, trapped)), trapped
                if not search.can_solve(position, left):
                    return "failed", wording.out_of_moves(self.kind, left), None
        except Unproved:
            return "playing", wording.UNDECIDED if over else wording.playing(left), None
        if over:
            return "solved", wording.solved(self.max_moves - left, self.fewest), None
        return "playing", wording.playing(left), None
