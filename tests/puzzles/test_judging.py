import random

import pytest

from eightoff import VARIANTS, BadNotation, IllegalMove, puzzle
from eightoff.engine.cards import card_name
from eightoff.puzzles import shipped
from eightoff.puzzles.finding import from_entry
from tests.puzzles.plain import PlainSearch, counted

SAVE, FINISH = "s186ab", "f186a6"


def short_ones(variant, kind):
    """Those that the plain search can manage."""
    entries = [entry for entry in shipped.table(variant).values() if entry.kind == kind]
    return sorted(entries, key=lambda entry: entry.max_moves)[:3]


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["save", "finish"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_fewest_and_every_status_agree_with_the_plain_search(variant, kind):
    chance, seen = random.Random(1), set()
    for entry in short_ones(variant, kind):
        task = from_entry(VARIANTS[variant], entry)
        plain, game, moves = PlainSearch(task), task.game, []
        assert plain.can_solve(game.board, task.fewest)
        assert not plain.can_solve(game.board, task.fewest - 1)
        while True:
            statuses = {}
            for move in game.legal_moves():
                judged = task.judge([*moves, move])
                left = task.max_moves - counted([*moves, move])
                assert judged.status == plain.status(judged.game.board, left), (task, moves, move)
                statuses[move] = judged.status
            seen.update(statuses.values())
            moves.append(chance.choice([m for m, status in statuses.items() if status != "failed"]))
            if statuses[moves[-1]] == "solved":
                break
            game.play(moves[-1], auto=True)
    assert seen == {"playing", "solved", "failed"}


def test_a_try_in_play_does_not_give_the_solution_away():
    judged = puzzle(SAVE).judge(["3g"])
    assert (judged.status, judged.moves_left, judged.solution) == ("playing", 5, None)
    assert judged.game.history == [*puzzle(SAVE).game.history, "3g"]


def test_any_line_that_meets_the_goal_solves():
    assert puzzle(SAVE).judge("3g 3k 34 36").text == "Solved in four moves, the fewest possible."
    judged = puzzle(SAVE).judge("3k kg 3k 34 36")
    assert judged.status == "solved"
    assert judged.text == "Solved in five moves. It can be done in four."


def test_a_losing_move_names_the_trapped_card():
    judged = puzzle(SAVE).judge(["1g"])
    assert (judged.status, judged.solution) == ("failed", ["3g", "3k", "34", "36"])
    assert judged.trapped
    assert any(card_name(card) in judged.text for card in judged.trapped)


def test_a_try_fails_as_soon_as_the_moves_cannot_suffice():
    assert puzzle(SAVE).judge("3g gk kg").status == "playing"
    judged = puzzle(SAVE).judge("3g gk kg gk")
    assert (judged.status, judged.moves_left, judged.trapped) == ("failed", 2, None)
    assert "more than two moves" in judged.text


def test_meeting_the_goal_a_move_late_fails():
    judged = puzzle(SAVE).judge("3k kg gk kg 3k 34 36")
    assert (judged.status, judged.moves_left) == ("failed", 0)
    assert "ran out" in judged.text


def test_giving_up_fails_unless_it_is_solved():
    task = puzzle(FINISH)
    judged = task.judge(give_up=True)
    assert (judged.status, judged.solution) == ("failed", task.solution)
    assert task.judge(task.solution, give_up=True).status == "solved"


def test_moves_after_the_goal_are_not_read():
    task = puzzle(SAVE)
    assert task.judge([*task.solution, "zz"]).status == "solved"


@pytest.mark.parametrize("variant", ["eight-off", "freecell"])
def test_automatic_moves_may_be_listed(variant):
    task = from_entry(VARIANTS[variant], short_ones(variant, "finish")[0])
    history = task.judge(task.solution).game.history[len(task.game.history) :]
    assert len(history) > len(task.solution)
    assert task.judge(history).status == "solved"
    assert task.judge(" ".join(history).replace("*", "").upper()).status == "solved"


def test_a_move_home_with_no_star_is_the_players_own_if_it_can_be():
    task, moves = puzzle("fab11a"), ["24", "28"]
    assert task.judge(moves).game.history[-1] == "2h*"
    assert task.judge([*moves, "2h"]).game.history == task.judge(moves).game.history
    assert task.judge([*moves, "7a", "3h"]).game.history[-1] == "3h"


@pytest.mark.parametrize(("move", "error"), [("1h", IllegalMove), ("9z", BadNotation)])
def test_a_refused_move_is_counted_among_the_players_own(move, error):
    with pytest.raises(error) as refusal:
        puzzle(SAVE).judge(["3g", move])
    assert (refusal.value.index, refusal.value.move) == (1, move)


def test_playing_on_a_puzzles_game_does_not_change_the_puzzle():
    puzzle(SAVE).game.play("3g")
    assert puzzle(SAVE).game.history[-1] == "1f"


def test_without_a_proof_a_try_goes_on(monkeypatch):
    monkeypatch.setattr("eightoff.puzzles.search.POSITIONS", 1)
    assert puzzle(SAVE).judge("3g gk kg gk").status == "playing"


@pytest.mark.parametrize(("puzzle_id", "move"), [("saae6a", "6h"), ("faae80", "1h")])
def test_a_star_does_not_make_a_move_home_safe(puzzle_id, move):
    task = puzzle(puzzle_id)
    assert task.judge([move]).status == task.judge([move + "*"]).status == "failed"


def test_a_card_home_is_not_enough_without_the_solvers_verdict(monkeypatch):
    monkeypatch.setattr("eightoff.puzzles.puzzle.JUDGING_NODES", 0)
    judged = puzzle(SAVE).judge("2g 3k a1 3a 34 36")
    assert judged.status == "playing"
    assert "cannot tell" in judged.text
