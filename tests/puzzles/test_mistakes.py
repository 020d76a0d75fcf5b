"""Puzzles from a player's own game, and the ids that carry them."""

import base64
import random
import zlib
from dataclasses import replace

import pytest

from eightoff import VARIANTS, BadPuzzle, Game, puzzle, puzzle_from, review, solve
from eightoff.bots.baselines import greedy_line
from eightoff.puzzles.mistakes import puzzle_at
from tests.games import wandering, wandering_win

LOST = ["8e", "1f", "2g", "3k"]
RULES = "eight-off|8|suit|king"


def forged(text):
    return "g" + base64.b32encode(zlib.compress(text.encode())).decode()


def check(task, mistake):
    assert puzzle(task.id) == task
    assert puzzle(task.id).game.board == task.game.board
    assert task.rating is None
    assert task.judge(task.solution).status == "solved"
    assert task.judge([mistake]).status == "failed"


def test_the_losing_move_makes_a_puzzle_that_it_fails():
    task = puzzle_from(Game(1).replay(LOST))
    assert (task.game.deal, task.game.history) == (1, LOST[:2])
    check(task, LOST[2])


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_most_casual_games_give_one(variant):
    made = 0
    for deal in range(3, 8):
        game = Game(deal, variant)
        game.replay(greedy_line(game.board))
        mistakes = review(game, 100_000).summary.key_moves
        if task := puzzle_at(game, mistakes):
            made += 1
            assert len(task.game.history) in mistakes
            check(task, game.history[len(task.game.history)])
    assert made >= 3


def test_a_won_game_gives_its_worst_slip_though_safe_cards_were_left_out():
    game = wandering_win(Game(2026), random.Random(1))
    task, worst = puzzle_from(game), review(game).summary.key_moves[0]
    assert task.game.history[:worst] == game.history[:worst]
    assert all(move.endswith("*") for move in task.game.history[worst:])
    assert task.game.auto_move() == []
    assert task.judge(task.solution).status == "solved"


def test_a_game_without_a_mistake_gives_none():
    game = Game(2026)
    assert puzzle_from(game) is None
    assert puzzle_from(game.replay(solve(game.board, "shortest").line)) is None
    assert puzzle_from(Game(465)) is None


def test_an_id_carries_a_custom_board_and_house_rules():
    game = Game(board=Game(1).board, empty_column="any")
    game.replay(greedy_line(game.board))
    task = puzzle_from(game)
    opened = puzzle(task.id).game
    assert (opened.deal, opened.history, opened.variant) == (None, [], game.variant)
    assert puzzle(task.id).judge(task.solution).status == "solved"


def test_a_game_that_no_id_can_carry_gives_none():
    assert puzzle_at(Game(1).replay([*wandering(997), "1f", "2g"]), [998])
    assert puzzle_at(Game(1).replay([*wandering(1000), "1f", "2g"]), [1001]) is None
    unnamed = replace(VARIANTS["eight-off"], name="mine")
    assert puzzle_from(Game(1, unnamed).replay(LOST)) is None


def test_an_id_survives_what_is_done_to_a_link():
    task = puzzle_from(Game(1).replay(LOST))
    assert task.id.isalnum()
    for pasted in (task.id.upper(), task.id.lower(), f" {task.id}).\n"):
        assert puzzle(pasted) == task


def test_an_id_that_was_shared_still_opens():
    task = puzzle("gpdncwtrmjowtdkkjzvgm6kgrzvhuxk5rvaus5tjmvhe45tclv4y2zmkikuyeyayabnnq33a")
    assert (task.kind, task.game.deal, task.game.history) == ("save", 1, LOST[:2])


def test_an_id_that_is_cut_short_or_altered_is_refused():
    whole = puzzle_from(Game(1).replay(LOST)).id
    cut = [whole[:length] for length in range(1, len(whole))]
    altered = [whole[:at] + chr(ord(whole[at]) ^ 1) + whole[at + 1 :] for at in range(5, 40)]
    for puzzle_id in (*cut, *altered, whole + "é"):
        with pytest.raises(BadPuzzle, match="cut short or altered"):
            puzzle(puzzle_id)


def test_a_forged_id_is_refused_unless_it_is_a_true_puzzle():
    true = f"save|6|{RULES}|100011|4h* 7e 7h* bh* 1b 1f"
    assert puzzle(forged(true)).fewest == 4
    for text in (
        true.replace("|6|", "|3|"),
        true.replace("|6|", "|7|"),
        true.replace("|6|", "|-1|"),
        true.replace("|6|", f"|{10**50}|"),
        true.replace("save", "finish"),
        true.replace("save", "win"),
        true.replace("|8|", "|99|"),
        true.replace("eight-off", "klondike"),
        true.replace("100011", "0"),
        true + " 1g",
        true + " 1h",
        true + "|",
        f"save|1|{RULES}|100011|",
        f"save|6|{RULES}||: AS",
        f"save|1|{RULES}|1|{' '.join(solve(Game(1).board).line)}",
        f"save|6|{RULES}|1|{' '.join(wandering(1500))}",
        "x" * 10**7,
    ):
        with pytest.raises(BadPuzzle):
            puzzle(forged(text))
