import copy
import itertools
import pickle
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

import pytest

from eightoff import VARIANTS, BadNotation, CardMove, Game, GameError, IllegalMove, hint, solve
from eightoff.solver import catalog
from tests.games import TooBig, fewest_moves, random_board

EIGHT_OFF, FREECELL = VARIANTS["eight-off"], VARIANTS["freecell"]
WORDS = list(itertools.product(["suit", "alternating_color"], ["king", "any"]))


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_variants_own_rules_are_no_house_rules(variant):
    own = variant.cells, variant.builds_by, variant.empty_column
    assert variant.with_rules(*own) is variant
    assert copy.deepcopy(variant) is variant
    for words in WORDS:
        changed = variant.with_rules(5, *words)
        assert changed.has_house_rules
        assert changed.with_rules(*own) is variant


def test_spare_columns_double_the_run_only_where_any_card_may_fill_them():
    assert EIGHT_OFF.with_rules(empty_column="any").cache_key == VARIANTS["eight-off-any"].cache_key
    assert not FREECELL.with_rules(empty_column="King").doubling


def test_rules_are_a_value_that_survives_copying():
    five = replace(EIGHT_OFF, cells=5)
    assert {five, EIGHT_OFF.with_rules(cells=5), pickle.loads(pickle.dumps(five))} == {five}
    game = copy.deepcopy(Game(1, five).replay("8e"))
    assert (game.variant, len(game.opening().cells)) == (five, 5)
    with pytest.raises(BadNotation, match="under these rules has no pile 'g'"):
        game.play("1g")


def test_the_tables_say_nothing_under_house_rules():
    assert catalog.look_up(replace(EIGHT_OFF, cells=5), 1) == (None, None, None)
    assert catalog.look_up(replace(EIGHT_OFF, name="ours"), 1) == (None, None, None)
    assert catalog.look_up(replace(EIGHT_OFF, cells=8), 1).par == 78


@pytest.mark.parametrize(
    "rules",
    [
        {"cells": 9},
        {"cells": -1},
        {"cells": 3},
        {"cells": 5.5},
        {"cells": True},
        {"builds_by": "rank"},
        {"empty_column": ["any"]},
    ],
    ids=str,
)
def test_a_bad_rule_is_named(rules):
    with pytest.raises(GameError, match=f"{next(iter(rules))} must be"):
        Game(1, **rules)


@pytest.mark.parametrize("change", [{"columns": 11}, {"cells": 9}, {"by_suit": "no"}], ids=str)
def test_no_variant_can_be_made_that_has_no_notation_or_meaning(change):
    with pytest.raises(GameError, match=f"{next(iter(change))} must be"):
        replace(EIGHT_OFF, **change)


def test_a_board_can_be_played_under_other_rules():
    game = Game(board=Game(1, "freecell").board, cells=2)
    assert (game.board.cells, game.variant.name) == ([None, None], "freecell")


def test_a_game_with_no_cells():
    with pytest.raises(IllegalMove, match="no cells"):
        Game(1, "freecell", cells=0).play(CardMove("6S", "cell"))
    game = Game(catalog.random_deal(FREECELL.with_rules(cells=0)), "freecell", cells=0)
    assert game.replay(hint(game.board).line).status == "won"
    with pytest.raises(IllegalMove, match="already won"):
        game.play(CardMove("6S", "cell"))


@pytest.mark.slow
@pytest.mark.parametrize("by_suit", [True, False])
@pytest.mark.parametrize("kings_only", [True, False])
@pytest.mark.parametrize("doubling", [True, False])
def test_verdicts_and_fewest_moves_match_a_plain_search(by_suit, kings_only, doubling):
    """Few columns make a dozen cards jam. The real widths are tried with the cards heaped up."""
    chance, verdicts, cells_tried = random.Random(1), Counter(), set()
    rules = replace(FREECELL, by_suit=by_suit, kings_only=kings_only, doubling=doubling)
    for cells, columns in [*itertools.product(range(9), (2, 3, 4, 8, 10)), *[(0, 3), (1, 3)] * 15]:
        variant = replace(rules, cells=cells, columns=columns)
        cards = chance.randint(8, 14) if cells + columns < 7 else chance.randint(5, 7)
        board = random_board(variant, cards, chance, columns=min(columns, 3))
        with suppress(TooBig):
            fewest = fewest_moves(board, limit=1000)
            shortest = solve(board, "shortest")
            assert shortest.lower_bound == fewest, (variant, str(board))
            assert len(shortest.line) == (fewest or 0)
            assert solve(board).verdict == shortest.verdict
            verdicts[shortest.verdict] += 1
            cells_tried.add(cells)
    assert min(verdicts["winnable"], verdicts["lost"]) >= 5
    assert cells_tried == set(range(9))
