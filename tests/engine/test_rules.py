import pytest

from eightoff import BadNotation, CardMove, Game, IllegalMove, TooLarge
from tests.games import position, wandering

FULL = "2C 3C 4C 5C 6C 7C 8C 9C"


def cells(empty):
    return " ".join(FULL.split()[empty:])


def refusal(game, move):
    before = game.board.copy(), list(game.history)
    with pytest.raises(IllegalMove) as caught:
        game.play(move)
    assert (game.board, game.history) == before
    return caught.value


def test_builds_by_suit():
    assert refusal(position("8H", "9S"), "12").reason == "wrong_suit"
    assert position("8S", "9S").play("12")[0].cards == ["8S"]


def test_a_run_expands_to_single_moves():
    game = position("9S 8S 7S", "TS", cells=cells(2))
    assert game.play("12")[0].steps == ["1g", "1k", "12", "k2", "g2"]
    assert game.board.columns[1] == ["TS", "9S", "8S", "7S"]
    assert game.board.cells.count(None) == 2


def test_an_empty_column_does_not_lengthen_a_run():
    error = refusal(position("9S 8S 7S", "TS", cells=cells(1), empty=1), "12")
    assert (error.reason, error.limit) == ("run_too_long", 2)


@pytest.mark.parametrize(
    ("variant", "steps"),
    [("eight-off-any", ["13", "1k", "12", "k2", "32"]), ("eight-off-doubling", None)],
)
def test_an_empty_column_doubles_a_run(variant, steps):
    game = position("9S 8S 7S", "TS", cells=cells(1), empty=1, variant=variant)
    assert game.play("12")[0].steps == steps


@pytest.mark.parametrize("variant", ["eight-off", "eight-off-doubling"])
@pytest.mark.parametrize("move", ["12", "12v3", CardMove("KH", "2"), CardMove("KH")])
def test_a_kings_run_into_the_only_empty_column(variant, move):
    game = position("5D KH QH JH", cells=cells(2), empty=1, variant=variant)
    assert game.play(move)[0].move == "12v3"
    error = refusal(position("5D KH QH JH", cells=cells(1), empty=1, variant=variant), move)
    assert (error.reason, error.limit) == ("run_too_long", 2)


def test_freeing_and_refilling_a_cell_changes_the_limit():
    def game():
        return position("JH TH 9H 8H 7H 6H", "QH", "5D", cells="AC 3C 4C 5C")

    assert refusal(game(), "12").limit == 5
    assert len(game().replay("ah").play("12")[0].cards) == 6
    assert refusal(game().replay("ah 3a"), "12").limit == 5


def test_with_full_cells_only_single_cards_move():
    game = position("9S 8S", "TS", "5D", "6D", "AH", cells=FULL)
    assert {"34", "5h"} <= set(game.legal_moves())
    assert not [move for move in game.legal_moves() if move[1] in "abcdefgk"]
    assert refusal(game, "12").limit == 1


def test_one_undo_takes_back_a_move_and_its_auto_moves():
    game = position("5D 3H 2S KS", home="AS 2H")
    start = game.board.copy()
    assert [played.move for played in game.play("1a", auto=True)] == ["1a", "1h*", "1h*"]
    assert game.undo_to == 0
    game.undo()
    assert (game.board, game.history, game.undo_to) == (start, [], None)


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        (position("9H", empty=1), "12", "king_only"),
        (position("KS QH", empty=1), "12", "king_only"),
        (position("KS QH", empty=1), "12v2", "not_a_run"),
        (position("KS QS", empty=1), "12v1", "king_only"),
        (position("7S", "9S"), "12", "wrong_rank"),
        (position("8S 7S", "9S"), "12v1", "wrong_rank"),
        (position("8S 2D 7S", "9S"), "12v3", "not_a_run"),
        (position("8S", "9C", variant="freecell"), "12", "wrong_color"),
        (position("7H", "9C", variant="freecell"), "12", "wrong_rank"),
        (position("2S"), "1h", "wrong_rank"),
        (position("2S", empty=1), "21", "empty_source"),
        (position("2S"), "a1", "empty_source"),
        (position("2S", cells="5D"), "1a", "cell_occupied"),
        (position("2S", cells="5D"), "a1v2", "not_a_run"),
        (position("3S 2S"), "1av2", "run_too_long"),
        (position("2S", home="AS"), "h1", "from_foundation"),
        (position("2S", home="AS"), CardMove("AS", "1"), "from_foundation"),
        (position("2S", home="AS"), CardMove("AS"), "from_foundation"),
        (position("5D 2S"), CardMove("5D"), "card_covered"),
        (position("3S 2S"), CardMove("3S", "cell"), "card_covered"),
        (position("5D", cells=FULL), CardMove("5D", "cell"), "cell_occupied"),
        (position("5D", cells=FULL), CardMove("5D"), "cell_occupied"),
        (position(cells="5D", empty=1), CardMove("5D"), "king_only"),
        (position(home="KC KD KH KS"), "1a", "game_over"),
        (position(home="KC KD KH KS"), CardMove("KS"), "game_over"),
    ],
)
def test_each_refusal_has_its_reason(game, move, reason):
    error = refusal(game, move)
    assert (error.reason, error.index, error.move) == (reason, 0, move)


@pytest.mark.parametrize(
    "move", ["", "1", "11", "hh", "9a", "1z", "1a*", "12v0", "12v10", "12v", "1a 2b", "10a", "٣a"]
)
def test_bad_notation(move):
    with pytest.raises(BadNotation):
        Game(1).play(move)


def test_moves_that_change_nothing_are_accepted_but_never_offered():
    game = position("KS QS", cells="5D", empty=1)
    assert not {"ab", "12v2"} & set(game.legal_moves())
    assert game.replay("ab 12").history == ["ab", "12v2"]
    assert refusal(game, CardMove("KS")).reason == "card_covered"


@pytest.mark.parametrize(
    ("game", "card", "move"),
    [
        (position("AS", "2S"), "a♠", "1h"),
        (position("8S", "9S"), "8s", "12"),
        (position("5D KS", empty=1), "KS", "12"),
        (position("5D TS"), "10S", "1a"),
        (position("5D 8S", empty=1, variant="eight-off-any"), "8S", "1a"),
        (position("3S", "4H", home="2S", variant="freecell"), "3S", "12"),
    ],
)
def test_tap_to_move(game, card, move):
    assert game.play(CardMove(card))[0].move == move


@pytest.mark.parametrize(("home", "goes"), [("2S 2H 2D", True), ("2S 2H AD", False)])
def test_alternating_colours_keep_a_card_that_may_be_needed(home, goes):
    game = position("9D 3S", home=home, variant="freecell")
    assert ("1h*" in [played.move for played in game.auto_move()]) == goes


def test_catalog_notation_adds_auto_moves_and_moves_a_run_into_an_empty_column():
    def game():
        return position("5D AS 9H 8S 7H", empty=1, variant="freecell")

    assert game().replay("12", "catalog").history == ["12v3", "1h*"]
    assert game().replay("12").history == ["12"]


def test_stuck_means_no_listed_move():
    game = Game(1).replay("3e 2f 8g 7k 18 13")
    assert (game.status, game.legal_moves()) == ("stuck", [])


def test_a_move_past_the_longest_history_changes_nothing():
    game = Game(1).replay(wandering(10_000))
    board = game.board.copy()
    with pytest.raises(TooLarge):
        game.play("1k")
    assert (game.board, len(game.history)) == (board, 10_000)


def test_descriptions():
    game = position("9S 8S", "TS", "AH", "5D KC", empty=1)
    assert [game.play(move)[0].text for move in ("12", "3h", "45")] == [
        "Move the 9 and 8 of spades from column 1 onto the 10 of spades in column 2.",
        "Move the Ace of hearts from column 3 to its foundation.",
        "Move the King of clubs from column 4 to empty column 5.",
    ]
