"""Wins that are nobody's copy, wins that are the solver's, and ways to disguise those."""

import random
from functools import cache, partial
from heapq import heappop, heappush
from itertools import count

from eightoff import Game, hint, solve
from eightoff.coach.progress import disorder, identity
from eightoff.engine.cards import KING, RANKS
from eightoff.engine.moves import FIRST_CELL, HOME, PILE_NAMES
from eightoff.engine.notation import read_move, write_move
from eightoff.engine.rules import legal_moves, next_auto_move
from eightoff.site.fair_play.endings import is_solver_ending
from eightoff.site.fair_play.steps import Trail, retrace
from eightoff.solver.solving import Attempt, solve_by

_PATIENCE = 300
_COUNTING_NODES = 2_000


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


def trying(game, chance, noise=0.5, straying=0.0):
    """Play the move that looks tidiest, give or take `noise`, and undo out of dead ends.

    A share `straying` of the turns go to any move at all. No solver has a say.
    """
    game.auto_move()
    seen, order = set(), count()
    options = [(0, 0, game.board, [])]
    while options and len(seen) < _PATIENCE:
        *_, board, line = heappop(options)
        if board.won:
            return game.replay(line)
        if identity(board) not in seen:
            seen.add(identity(board))
            ways = list(_ways_on(board))
            stray = chance.choice(ways) if ways and chance.random() < straying else None
            for way in ways:
                moves, there = way
                looks = 0 if way is stray else _untidiness(there) + chance.gauss(0, noise)
                heappush(options, (looks, next(order), there, line + moves))
    return game


def expert(game, chance):
    """Of the moves that waste nothing, play the one that looks tidiest.

    Our solver counts the moves that are left, as well as a small budget lets it. Its own move is
    played only when that budget finds no other.
    """
    game.auto_move()
    line = solve(game.board, "shortest", _COUNTING_NODES).line
    while line:
        ways = sorted(_ways_on(game.board), key=lambda way: (_untidiness(way[1]), chance.random()))
        for moves, there in ways:
            beat = len(line) - len(moves) + 1
            rest = solve_by(Attempt.shortest_line, there, _COUNTING_NODES, beat)
            if rest.line or there.won:
                line = rest.line
                game.replay(moves)
                break
        else:
            game.play(line.pop(0))
    return game


def _ways_on(board):
    """Each legal move with the automatic moves after it, and the board that they leave."""
    for move in legal_moves(board):
        moves, there = [], board.copy()
        while move:
            moves.append(write_move(there, *move))
            there.shift(move.source, move.target, move.length)
            move = next_auto_move(there)
        yield moves, there


def _untidiness(board):
    """Cards out of order, full cells, and the cards over those that go home next."""
    wanted = {RANKS[rank] + suit for suit, rank in board.foundations.items() if rank < KING}
    over = sum(len(c) - 1 - c.index(card) for c in board.columns for card in wanted if card in c)
    return 2 * disorder(board) - board.cells.count(None) + over


def follow_hints(game, auto=False):
    while game.status == "playing":
        game.play(hint(game.board).move, auto=auto)
    return game


HELP = {
    "any": lambda game: game.replay(solve(game.board).line),
    "shortest": lambda game: game.replay(solve(game.board, "shortest").line),
    "first hint": lambda game: game.replay(hint(game.board).line),
    "hints": follow_hints,
    "hints with auto-moves": partial(follow_hints, auto=True),
}
"""The ways to let this service finish a game that can be won."""


def helped(won, way, chance):
    """`won` as far as a random move, then finished by this service in 12 or more steps.

    None if no move leaves that many.
    """
    turns = [made for made, move in enumerate(won.history) if "h" not in move]
    for made in chance.sample(turns, len(turns)):
        game = HELP[way](Game(won.deal, won.variant).replay(won.history[:made]))
        steps = list(Trail(game.opening(), retrace(game)).steps(made))
        if game.board.won and len(steps) >= 12:
            return game
    return None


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
