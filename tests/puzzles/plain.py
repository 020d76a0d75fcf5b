"""A plain search to check puzzles against: every legal move, with no bound and no pruning."""

from eightoff import solve
from eightoff.engine.moves import HOME
from eightoff.engine.rules import legal_moves, next_auto_move
from tests.games import TooBig, can_win


def cards_home(board):
    return sum(board.foundations.values())


def after(board, move):
    board = board.copy()
    while move:
        board.shift(*move[:3])
        move = next_auto_move(board)
    return board


def counted(moves):
    return sum(not move.endswith("h") for move in moves)


def is_winnable(board):
    try:
        return can_win(board, 300)
    except TooBig:
        return {"winnable": True, "lost": False}[solve(board).verdict]


class PlainSearch:
    def __init__(self, puzzle):
        self.wanted = cards_home(puzzle.game.board) + 1 if puzzle.kind == "save" else 52
        self.known = {}

    def can_solve(self, board, left):
        if left < 0:
            return False
        key = frozenset(map(tuple, board.columns)), frozenset(board.cells), left
        if key not in self.known:
            if cards_home(board) >= self.wanted:
                self.known[key] = is_winnable(board)
            else:
                self.known[key] = any(
                    self.can_solve(after(board, move), left - (move.target != HOME))
                    for move in legal_moves(board)
                    if left or move.target == HOME
                )
        return self.known[key]

    def status(self, board, left):
        if not self.can_solve(board, left):
            return "failed"
        return "solved" if cards_home(board) >= self.wanted else "playing"
