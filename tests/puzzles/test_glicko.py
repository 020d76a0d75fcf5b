import pytest

from eightoff.puzzles.glicko import NEW_PLAYER, PROVISIONAL, Rating, rated


def test_glickmans_worked_example():
    results = [
        (Rating(1400, 30, 0.06), 1),
        (Rating(1550, 100, 0.06), 0),
        (Rating(1700, 300, 0.06), 0),
    ]
    after = rated(Rating(1500, 200, 0.06), results)
    # The paper rounds at each step.
    assert after.rating == pytest.approx(1464.06, abs=0.01)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_period_without_results_only_widens_the_deviation():
    assert rated(Rating(1700, 200, 0.06), []) == pytest.approx((1700, 200.2714, 0.06))
    assert rated(NEW_PLAYER, []) == NEW_PLAYER


def test_upsets_raise_the_volatility():
    after = rated(Rating(1500, 50, 0.06), [(Rating(2500, 50, 0.06), 1)] * 5)
    assert after.volatility > 0.06
    assert after.rating > 1500


def test_a_new_player_is_provisional_for_about_a_dozen_even_puzzles():
    player, tries = NEW_PLAYER, 0
    while player.deviation > PROVISIONAL:
        player = rated(player, [(Rating(player.rating, 200, 0.06), tries % 2)])
        tries += 1
    assert 10 <= tries <= 15
