import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import eightoff.gym
from eightoff import VARIANTS, Game, GameError, IllegalMove, deal_info, solve
from eightoff.bots.environment import EightOffEnv
from eightoff.bots.picture import draw
from eightoff.engine.cards import DECK

pytestmark = pytest.mark.filterwarnings("error")

RULES = [*({"variant": name} for name in VARIANTS), {"cells": 5, "empty_column": "any"}]


def make(**options):
    return gymnasium.make("EightOff-v0", **options)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_gymnasiums_checker_has_no_complaint(rules):
    check_env(make(**rules).unwrapped)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_mask_is_the_legal_moves_and_the_observation_is_the_board(rules):
    env = make(**rules, auto=False)
    inner, (observation, info) = env.unwrapped, env.reset(options={"deal": 3})
    for move in solve(inner.game.board).line:
        board, actions = inner.game.board, np.flatnonzero(info["action_mask"])
        assert sorted(map(inner.move_of, actions)) == sorted(inner.game.legal_moves())
        assert [inner.action_of(inner.move_of(action)) for action in actions] == list(actions)
        assert (inner.action_masks() == info["action_mask"]).all()
        lies_on = dict(zip(DECK, observation, strict=True))
        for column in filter(None, board.columns):
            assert [lies_on[card] for card in column] == [52, *map(DECK.index, column[:-1])]
        assert {card for card in DECK if lies_on[card] == 53} == set(board.cells) - {None}
        assert list(observation).count(54) == sum(board.foundations.values())
        observation, _, ended, _, info = env.step(inner.action_of(move))
    assert (ended, info["is_success"]) == (True, True)


def test_actions_keep_their_numbers():
    env = make()
    env.reset(options={"deal": np.int64(1)})
    assert env.unwrapped.move_of(5 * DECK.index("TC") + 1) == "8e"
    with pytest.raises(IllegalMove):
        env.unwrapped.action_of("8h")


def test_a_win_returns_one_even_if_cards_went_home_at_the_deal():
    env, total, ended = make(), 0, False
    inner = env.unwrapped
    env.reset(options={"deal": 2})
    assert inner.game.history
    while not ended:
        move = eightoff.hint(inner.game.board).move.move
        _, reward, ended, _, _ = env.step(inner.action_of(move))
        total += reward
    assert total == pytest.approx(1)


def test_being_stuck_ends_the_episode():
    env, ended = make(cells=4), False
    _, info = env.reset(options={"deal": 1})
    while not ended:
        _, _, ended, cut_short, info = env.step(info["action_mask"].argmax())
        assert not cut_short
    assert (env.unwrapped.game.status, info["is_success"]) == ("stuck", False)


def test_a_masked_action_changes_nothing_and_runs_out_the_clock():
    env = make(max_episode_steps=2)
    before, info = env.reset(seed=1)
    for cut_short in (False, True):
        after, *rest, _ = env.step(info["action_mask"].argmin())
        assert (list(after), rest) == (list(before), [0, False, cut_short])


def test_a_seed_fixes_a_series_of_winnable_deals():
    def deals(seed):
        env = make(variant="bakers-game")
        return [env.reset(seed=None if n else seed)[1]["deal"] for n in range(30)]

    assert deals(1) == deals(1) != deals(2)
    assert len(set(deals(1))) == 30
    assert all(deal_info(deal, "bakers-game").winnable for deal in deals(1))


def test_several_at_once():
    envs = gymnasium.make_vec("EightOff-v0", 2)
    _, info = envs.reset(seed=0)
    assert envs.step(info["action_mask"].argmax(axis=1))[0].shape == (2, 52)


def test_bad_input():
    env = make(render_mode="ansi")
    env.reset(seed=0)
    assert env.render().startswith("Foundations:")
    for message, call in {
        "no variant": lambda: make(variant="klondike"),
        "fills 4 cells": lambda: make(cells=2),
        "render mode": lambda: EightOffEnv(render_mode="human"),
        "only option": lambda: env.reset(options={"game": 1}),
        "A deal is": lambda: env.reset(options={"deal": 0}),
        "from 0 to 259": lambda: env.step(260),
    }.items():
        with pytest.raises(GameError, match=message):
            call()


def test_without_the_extra_it_says_what_to_install():
    code = "import sys; sys.modules.update(gymnasium=None, numpy=None); import eightoff.gym"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "Install the gym extra" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_each_position_has_its_own_frame_of_one_size(rules):
    env = make(**rules, render_mode="rgb_array", auto=False)
    env.reset(options={"deal": 3})
    inner, frames, boards = env.unwrapped, [], set()
    for move in solve(inner.game.board).line:
        env.step(inner.action_of(move))
        frames.append(env.render())
        boards.add(str(inner.game.board))
    ((height, width, colors),) = {frame.shape for frame in frames}
    assert (height % 16, width % 16, colors, frames[0].dtype) == (0, 0, 3, np.uint8)
    assert len({frame.tobytes() for frame in frames}) == len(boards)


def test_every_card_can_be_told_when_covered_in_the_longest_column():
    board, frames = Game(1, "freecell").board, set()
    for card in DECK:
        board.columns[0] = [*DECK[:17], card, "AS"]
        frames.add(draw(board).tobytes())
    assert len(frames) == len(DECK)


@pytest.mark.slow
@pytest.mark.skipif(
    not (find_spec("sb3_contrib") and find_spec("moviepy")),
    reason="the training recipe needs: pip install sb3-contrib moviepy",
)
def test_the_manuals_recipe_trains_and_records(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/bots.md").read_text(encoding="utf-8")
    recipe = re.findall(r"```python\n(.*?)```", manual, re.S)[-1]
    played = "assert len(env.unwrapped.game.history) >= env.get_wrapper_attr('step_id') > 0"
    subprocess.run([sys.executable, "-c", recipe + played], cwd=tmp_path, check=True, timeout=300)
    assert (tmp_path / "videos/rl-video-episode-0.mp4").stat().st_size > 1000
