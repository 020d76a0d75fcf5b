import pytest

from eightoff import Game, solve
from eightoff.bots.baselines import greedy_line
from eightoff.site.fair_play.endings import is_solver_ending
from tests.honest import disguised


@pytest.mark.parametrize("goal", ["any", "shortest"])
def test_a_line_is_caught_after_a_move_of_ones_own(goal):
    game = Game(3).replay("1e")
    game.replay(solve(game.board, goal).line)
    assert is_solver_ending(game)
    assert is_solver_ending(Game(3).replay(disguised(3, game.history)))


def test_greedy_wins_are_not_caught():
    games = [Game(deal).replay(greedy_line(Game(deal).board)) for deal in range(1, 16)]
    assert {is_solver_ending(game) for game in games if game.board.won} == {False}
