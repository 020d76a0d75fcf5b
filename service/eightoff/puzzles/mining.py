"""Finds puzzles where a casual player goes wrong.

Every choice here follows from the rules and from proved facts, so a deal always gives the same
puzzles. The solver's tuning can only change whether a proof fits its budget.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from eightoff.coach.progress import identity
from eightoff.engine.board import Board
from eightoff.engine.game import Game
from eightoff.engine.moves import HOME, Move
from eightoff.engine.notation import write_move
from eightoff.engine.rules import legal_moves
from eightoff.engine.variants import Variant
from eightoff.puzzles.search import SPARE_MOVES, Finish, Kind, Save, Search, Unproved, played
from eightoff.puzzles.shipped import Entry
from eightoff.puzzles.simulated import AT_RANDOM, PANEL, chances, first_rating
from eightoff.puzzles.temptation import temptations
from eightoff.puzzles.themes import themes_of

LONGEST = 8
NODES = 400_000
"""For the whole proof of one puzzle."""
MOST_LUCK = 0.1

_LONGEST_GAME = 90
_SAVES_TRIED = 4


class _Turn(NamedTuple):
    board: Board
    moves_before: list[str]
    move: Move
    tempted_to_lose: bool


def mine(variant: Variant, deals: range) -> list[Entry]:
    """At most one puzzle of each kind from each deal."""
    found: list[Entry] = []
    for deal in deals:
        turns = list(_casual_game(variant, deal))
        save, finish = _save_in(deal, turns), _finish_in(deal, turns)
        if save and finish and save.moves == finish.moves:
            finish = None
        found += filter(None, (save, finish))
    return found


def _casual_game(variant: Variant, deal: int) -> Iterator[_Turn]:
    """Each turn takes the most tempting move that leads somewhere new and does not lose."""
    game = Game(deal, variant)
    game.auto_move()
    board, line = game.board, list[str]()
    seen, search = {identity(board)}, Save(board, NODES)
    with suppress(Unproved):
        while len(line) < _LONGEST_GAME:
            moves, tempted_to_lose = legal_moves(board), False
            looks = dict(zip(moves, temptations(board, moves), strict=True))
            for move in sorted(moves, key=looks.__getitem__, reverse=True):
                after = played(board, move)
                if identity(after) not in seen:
                    seen.add(identity(after))
                    if search.can_win(after):
                        break
                    tempted_to_lose = True
            else:
                return
            yield _Turn(board, line, move, tempted_to_lose)
            board, line = after, [*line, write_move(board, *move)]


def _save_in(deal: int, turns: list[_Turn]) -> Entry | None:
    for turn in islice((turn for turn in turns if turn.tempted_to_lose), _SAVES_TRIED):
        search = Save(turn.board, NODES)
        with suppress(Unproved):
            fewest = search.fewest(LONGEST) or 0
            if fewest > 1 and (found := _proved(deal, "save", turn, search, fewest)):
                return found
    return None


def _finish_in(deal: int, turns: list[_Turn]) -> Entry | None:
    """The last ending in which the player wastes a move. Some deals ask for longer ones."""
    shortest = 3 + deal % 4
    with suppress(Unproved):
        for turn in reversed(turns):
            search = Finish(turn.board, NODES)
            if not search.can_solve(search.start, LONGEST):
                break
            fewest = search.fewest(LONGEST) or 0
            after, left = played(turn.board, turn.move), fewest - (turn.move.target != HOME)
            if fewest < shortest or search.can_solve(search.at(after), left):
                continue
            if found := _proved(deal, "finish", turn, search, fewest):
                return found
    return None


def _proved(deal: int, kind: Kind, turn: _Turn, search: Search, fewest: int) -> Entry | None:
    """The puzzle, once all that judging needs is proved, unless luck solves it too often."""
    max_moves = fewest + SPARE_MOVES[kind]
    luck, *solves = chances(search, max_moves, [AT_RANDOM, *PANEL.values()])
    if luck > MOST_LUCK:
        return None
    solution = search.solution(fewest)
    themes, rating = themes_of(turn.board, solution), first_rating(sum(solves))
    words = " ".join(themes), " ".join(turn.moves_before), " ".join(solution)
    return Entry(deal, kind, rating, max_moves, *words)
