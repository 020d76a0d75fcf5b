import pytest

from eightoff import BadNotation, Game, GameError, IllegalMove, TooLarge
from eightoff.engine.histories import read_history
from tests.games import position


@pytest.mark.parametrize(
    "text",
    [
        "#1 A. Player\r\n8e 1f\r\n",
        "F#1 Att.:1 NumFcs=8 (FCS Solution)\r\n8e 1f \r\n",
        "Eight Off game #1\n8e 1f",
        "1: 8e 1f // two moves",
        "Moves: “8e”; “1f”",
        "1. ８Ｅ\r2. 1F",
        "-=-=-=-=-=-=-\n\n8e 1f \n\nThis game is solveable.\nThis scan generated 9 states.",
        "-=-=-=-=-=-=-\n: 8D 5H\n====\nMove: 8e \n: 8D\n" + "====\n" * 200_000 + "Move: 1f",
        "Move a card from stack 7 to freecell 4\n  Move a card  from stack 0 to freecell 5",
    ],
    ids=lambda text: repr(text[:20]),
)
def test_a_history_as_it_was_written_down(text):
    assert Game(1).replay(text).history == ["8e", "1f"]


@pytest.mark.parametrize("text", ["", " ,\n", "[]", "\ufeff"])
def test_an_empty_history(text):
    assert Game(1).replay(text).history == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#1 8e 1f", "comment runs to the end"),
        ("-=-=-=-=-=-\n\nFoundations: H-0 C-0 D-0 S-0\n: 8D 5H", "-m -snx"),
        ("I could not solve this game.", "found no solution"),
    ],
)
def test_text_with_no_moves_is_not_an_empty_history(text, cause):
    with pytest.raises(GameError, match=cause):
        Game(1).replay(text)


@pytest.mark.parametrize(
    ("piece", "count", "limit"), [("é", 500_001, "500,000 characters"), ("é\n", 30_001, "lines")]
)
def test_long_text_is_refused_unread(piece, count, limit):
    with pytest.raises(TooLarge, match=limit):
        Game(1).replay(piece * count)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("KS to temp", "name the card"),
        ("5D to 6S", "name the card"),
        ("7C to empty pile", "name the card"),
        ("AH out", "name the card"),
        ("QS", "name the card"),
        ("5h483r" * 40, "run the moves together"),
        ("8e1f", "run the moves together"),
        ("3r", "Only FreeCell standard notation"),
    ],
)
def test_other_notations_are_named(move, cause):
    for history in (f"1a\n{move}\n2b", ["1a", move]):
        with pytest.raises(BadNotation, match=cause) as refusal:
            Game(1, "freecell").replay(history)
        assert (refusal.value.index, refusal.value.move) == (1, move)


def test_a_bare_catalog_move_leaves_spare_columns_out_of_account():
    game = position("5D 9H 8S 7H", cells="KS KH KD", empty=2, variant="freecell")
    assert game.play("12", notation="catalog")[0].cards == ["8S", "7H"]


def test_a_catalog_line_that_counts_on_spare_columns():
    def game():
        return position("5D 9H 8S 7H", "6C", cells="KS KH KD", empty=2, variant="freecell")

    assert game().replay("13", "catalog").history[0] == "13v2"
    assert game().replay("13 12", "catalog").history[0] == "13v3"
    with pytest.raises(BadNotation) as refusal:
        game().replay("13 12 then", "catalog")
    assert refusal.value.index == 2


@pytest.mark.parametrize(
    ("variant", "theirs", "ours"),
    [
        ("eight-off", "8b 1k bd", "8e 1k ef"),
        ("seahaven", "1a 2d", "1c 2d"),
        ("freecell", "1b", "1b"),
    ],
)
def test_pysol_cells_are_renamed(variant, theirs, ours):
    assert Game(1, variant).replay(theirs, "pysol").history == ours.split()


def test_a_pysol_refusal_names_the_cell_as_it_was_written():
    with pytest.raises(IllegalMove, match="Cell c already holds the 9 of clubs"):
        Game(1).play("8c", notation="pysol")


def test_pysol_notation_leaves_a_custom_board_alone():
    assert Game(board=Game(1).board).replay("8e", "pysol").history == ["8e"]


def test_pysols_layout_needs_its_cells():
    assert Game(1, cells=7).replay("8f", "pysol").history == ["8g"]
    with pytest.raises(GameError, match="at least 7 cells"):
        Game(1, cells=6).replay("8b", "pysol")


def test_a_long_line_that_names_its_cards_is_told_so():
    assert read_history("8e\n" + "KS to temp\n" * 11_000) == ["8e", "KS to temp"]


def test_f_is_home_only_in_a_game_with_no_cell_f():
    assert Game(5, "freecell").replay("2F").history == ["2h"]
    assert Game(1).replay("2F").history == ["2f"]


def test_a_move_before_a_comment_is_no_title():
    assert read_history("2a\nah #1 goes home") == ["2a", "ah"]
