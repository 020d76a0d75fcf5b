"""The game as a Gymnasium environment.

Actions and observations go by card, not by pile. So they are the same in every variant, and
positions that differ only in the order of their piles look alike.
"""

from itertools import pairwise
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from eightoff.bots.picture import draw
from eightoff.engine.board import Board
from eightoff.engine.cards import DECK
from eightoff.engine.deals import check_dealable
from eightoff.engine.errors import GameError
from eightoff.engine.game import Game
from eightoff.engine.histories import MAX_HISTORY
from eightoff.engine.moves import FIRST_CELL, HOME, Move
from eightoff.engine.notation import read_move, write_move
from eightoff.engine.rules import check, legal_moves
from eightoff.engine.user_text import quote
from eightoff.engine.variants import EIGHT_OFF, Variant, find_variant
from eightoff.solver import catalog

# What a card can lie on, after the 52 cards.
ON_TABLE, IN_CELL, AT_HOME = range(len(DECK), len(DECK) + 3)

# Where a card can go. In alternating colours it has a second parent, which is the fifth place.
TO_HOME, TO_CELL, TO_EMPTY_COLUMN, TO_PARENT = range(4)
PLACES = 5
ACTIONS = len(DECK) * PLACES

_NUMBER = {card: number for number, card in enumerate(DECK)}

Observation = NDArray[np.int64]
Action = np.int64 | int


class EightOffEnv(gymnasium.Env[Observation, Action]):
    """An episode is a deal. Each card that goes home earns 1/52, so a win returns 1."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}

    game: Game

    def __init__(
        self,
        variant: str | Variant = EIGHT_OFF,
        *,
        cells: int | None = None,
        builds_by: str | None = None,
        empty_column: str | None = None,
        auto: bool = True,
        render_mode: str | None = None,
    ) -> None:
        """With `auto`, cards that it can never hurt to send home go by themselves."""
        self.variant = find_variant(variant).with_rules(cells, builds_by, empty_column)
        check_dealable(self.variant)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise GameError(f"A render mode is 'ansi' or 'rgb_array', not {quote(render_mode)}.")
        self.auto, self.render_mode = auto, render_mode
        self.observation_space = spaces.MultiDiscrete([AT_HOME + 1] * len(DECK))
        self.action_space = spaces.Discrete(ACTIONS)
        self._moves: dict[int, Move] = {}
        self._rewarded = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Draw a deal, or start the one in `options={"deal": 2026}`."""
        super().reset(seed=seed)
        options = options or {}
        if unknown := options.keys() - {"deal"}:
            raise GameError(f"The only option is 'deal', not {quote(unknown.pop())}.")
        deal = options.get("deal")
        self.game = Game(self._draw() if deal is None else str(deal), self.variant)
        if self.auto:
            self.game.auto_move()
        self._rewarded = 0
        return self._look()

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask rules out changes nothing."""
        if not 0 <= action < ACTIONS:
            raise GameError(f"An action is from 0 to {ACTIONS - 1}, not {quote(action)}.")
        gained = 0
        if move := self.move_of(action):
            self.game.play(move, auto=self.auto)
            # Cards that went home at the deal count with the first move.
            gained = sum(self.game.board.foundations.values()) - self._rewarded
            self._rewarded += gained
        observation, info = self._look()
        out_of_room = len(self.game.history) + len(DECK) >= MAX_HISTORY
        return observation, gained / len(DECK), not self._moves, out_of_room, info

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return draw(self.game.board)
        return str(self.game.board) if self.render_mode else None

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that maskable learners call."""
        mask = np.zeros(ACTIONS, np.bool_)
        mask[list(self._moves)] = True
        return mask

    def move_of(self, action: Action) -> str | None:
        """An action in standard notation, or None if it is not legal now."""
        move = self._moves.get(int(action))
        return None if move is None else write_move(self.game.board, *move)

    def action_of(self, move: str) -> int:
        """The action that makes a move, such as a hint. One against the rules raises."""
        board, wanted = self.game.board, read_move(self.variant, move)
        return _action(board, wanted._replace(length=check(board, wanted)))

    def _draw(self) -> int:
        while True:
            deal = int(self.np_random.integers(1, catalog.DEALS, endpoint=True))
            if catalog.look_up(self.variant, deal).winnable is not False:
                return deal

    def _look(self) -> tuple[Observation, dict[str, Any]]:
        board = self.game.board
        self._moves = {_action(board, move): move for move in legal_moves(board)}
        # `Discrete.sample` takes a mask of no other type.
        mask = self.action_masks().astype(np.int8)
        info = {"action_mask": mask, "deal": self.game.deal, "is_success": board.won}
        return _observation(board), info


def _action(board: Board, move: Move) -> int:
    card = board.top_cards(move.source, move.length)[0]
    if move.target >= FIRST_CELL:
        place = TO_HOME if move.target == HOME else TO_CELL
    elif column := board.columns[move.target]:
        place = TO_PARENT + board.variant.parents[card].index(column[-1])
    else:
        place = TO_EMPTY_COLUMN
    return _NUMBER[card] * PLACES + place


def _observation(board: Board) -> Observation:
    lies_on = [AT_HOME] * len(DECK)
    for column in board.columns:
        for under, card in pairwise([ON_TABLE, *map(_NUMBER.__getitem__, column)]):
            lies_on[card] = under
    for held in filter(None, board.cells):
        lies_on[_NUMBER[held]] = IN_CELL
    return np.array(lies_on, np.int64)
