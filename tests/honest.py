"""Wins that are nobody's copy, and ways to disguise one that is."""

import random
from functools import cache

from eightoff import Game, hint, solve
from eightoff.engine.moves import FIRST_CELL, HOME, PILE_NAMES
from eightoff.engine.notation import read_move
from eightoff.site.fair_play.endings import is_solver_ending


@cache
def noisy_line(deal, seed=0, variant="eight-off", slips=4, goal="any"):
    """A win for tests that need a fair one: the solver's, with slips near the start and the end.

    The last slip is chosen to pass the check of endings, so these games cannot measure that check.
    """
    chance, game = random.Random(f"{deal}:{seed}"), Game(deal, variant)
    plan = solve(game.board, goal, 50_000).line
    for _ in range(slips):
        followed = chance.randint(0, len(plan) // 8)
        game.replay(plan[:followed])
        plan = plan[followed:]
        slip, *plan = next(_slips(game.board, plan, goal, chance), plan)
        game.play(slip)
    for followed in reversed(range(len(plan))):
        if not plan[followed].endswith("h"):
            begun = Game(deal, variant).replay(game.history + plan[:followed])
            for rest in _slips(begun.board, plan[followed:], goal, chance):
                if not is_solver_ending(won := Game(deal, variant).replay(begun.history + rest)):
                    return tuple(won.history)
    raise AssertionError(f"No slip hides the solver in deal {deal}.")


def _slips(board, plan, goal, chance):
    """Wins that begin with a move that is not the plan's, and is not taken straight back."""
    moves = [move for move in Game(board=board).legal_moves() if not move.endswith("h")]
    for move in chance.sample(moves, len(moves)):
        trial = Game(board=board)
        target = trial.play(move)[0].target
        rest = solve(trial.board, goal, 50_000).line
        if rest and not rest[0].startswith(target) and move != plan[0]:
            yield [move, *rest]


def following_hints(deal, variant="eight-off", auto=False):
    game = Game(deal, variant)
    while game.status == "playing":
        game.play(hint(game.board).move, auto=auto)
    return game.history


def disguised(deal, history, variant="eight-off", seed=0):
    """The same game in other cells, with cards going home late, and moves to and fro between."""
    chance, game, late = random.Random(seed), Game(deal, variant), []

    def pile_of(card):
        piles = [
            *enumerate(game.board.columns),
            *enumerate(([c] for c in game.board.cells), FIRST_CELL),
        ]
        return next(PILE_NAMES[pile] for pile, cards in piles if card in cards)

    def empty_cell():
        empty = [pile for pile, card in enumerate(game.board.cells, FIRST_CELL) if card is None]
        return PILE_NAMES[chance.choice(empty)] if empty else None

    def send_home():
        while late:
            game.play(pile_of(late.pop(0)) + "h")

    def pad():
        held = [card for card in game.board.cells if card]
        if held and (cell := empty_cell()):
            game.play(pile_of(chance.choice(held)) + cell)
        parents = game.variant.parents
        for column in game.board.columns:
            if len(column) > 1 and column[-2] in parents[column[-1]] and (cell := empty_cell()):
                source = pile_of(column[-1])
                return game.replay([source + cell, cell + source])
        return None

    original = Game(deal, variant)
    for text in history:
        cards = original.play(text)[0].cards
        card, move = cards[0], read_move(game.variant, text)._replace(length=len(cards))
        if move.target == HOME:
            late.append(card)
            continue
        in_the_way = any(pile_of(each) in "12345678910" for each in late)
        if in_the_way or move.length > 1 or not empty_cell():
            send_home()
        pad()
        target = empty_cell() if move.target >= FIRST_CELL else PILE_NAMES[move.target]
        game.play(f"{pile_of(card)}{target}v{move.length:x}")
    send_home()
    return game.history
