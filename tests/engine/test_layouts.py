import pytest

from eightoff import BadBoard, Game, GameError, TooLarge

BOARD = Game(1).board
TEXT = str(BOARD)
HOMES, CELLS, *COLUMNS = TEXT.splitlines()


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT,
        "\n\n" + TEXT + "\n\n",
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.lower(),
        TEXT.replace(" ", "\t"),
        TEXT.replace(" ", ", "),
        TEXT.replace(" ", "\u00a0"),
        TEXT.replace("-", "\u2013"),
        TEXT.replace("\n: ", "\n"),
        TEXT.replace("T", "10").replace("H", "♥\ufe0f"),
        f"```text\n{TEXT}\n```",
        TEXT.replace("6D", "\x1b[31m6D\x1b[0m"),
        "\n".join([CELLS, *('"' + '";"'.join(column) + '"' for column in BOARD.columns)]),
        "# a comment\n" + TEXT + " # and another",
        "\n".join([*COLUMNS[:3], CELLS, *COLUMNS[3:]]),
        "\n".join(["FC: 6S 9C 2H 6H", *COLUMNS, "Founds:"]),
    ],
)
def test_board_text_as_people_save_it(text):
    assert Game(board=text).board == BOARD


@pytest.mark.parametrize("line", ["6S - 9C - 2H - 6H -", " 6S      9C      2H      6H    "])
def test_cell_positions_are_kept(line):
    board = Game(board="\n".join([f"Freecells: {line}", *COLUMNS])).board
    assert board.cells == ["6S", None, "9C", None, "2H", None, "6H", None]


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ("", "holds no cards"),
        (TEXT.replace(": JD KD 2S 4C", ": what ever is this"), "'what' in column 1"),
        (TEXT.replace("Freecells", "Spare"), "labelled 'Spare:'"),
        (TEXT.replace(" 6D", ""), "6D is missing"),
        (TEXT.replace("6D", "JD"), "JD appears 2 times. 6D is missing"),
        (TEXT.replace("C-0", "C-A"), "AC appears 2 times"),
        (TEXT.replace("6D", "6X"), "'6X' in column 1"),
        (TEXT + "\n:", "this board has 9"),
        (TEXT + "\n" + CELLS, "two Freecells lines"),
        (TEXT.replace("C-0", "C-14"), "from 0 to 13"),
        (TEXT.replace("C-0", "D-0"), "given twice"),
        (TEXT.replace("C-0", "C0"), "like 'H-5'"),
        (TEXT.replace("6H - - - -", "- - - - - 6H"), "8 cells"),
        ({}, "columns must be a list"),
        ({"columns": [[]] * 8}, "are missing"),
        ({**BOARD.as_json(), "stock": []}, "no 'stock'"),
        ({**BOARD.as_json(), "foundations": {"C": True}}, "not true"),
        ({**BOARD.as_json(), "foundations": {"C": 0.5}}, "not 0.5"),
        ({**BOARD.as_json(), "foundations": [0]}, "must be an object"),
        ({**BOARD.as_json(), "cells": [[]]}, "a list in the cells"),
        (7, "board text, or an object"),
    ],
)
def test_a_bad_board_names_its_fault(layout, cause):
    with pytest.raises(BadBoard, match=cause):
        Game(board=layout)


def test_long_text_is_refused():
    with pytest.raises(TooLarge):
        Game(board=TEXT + " " * 20_000)


@pytest.mark.parametrize("deal", [100_000, "100000", " #100,000 ", "100 000", "１０００００", 1e5])
def test_deal_numbers_as_typed(deal):
    assert Game(deal).deal == 100_000


@pytest.mark.parametrize("deal", [0, -1, 2**33, 1.9, True, "1,00", "1.000", "", "2²", "9" * 5000])
def test_what_is_not_a_deal(deal):
    with pytest.raises(GameError, match="whole number"):
        Game(deal)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Eight Off", "eight-off"),
        ("eight_off", "eight-off"),
        ("8-off", "eight-off"),
        ("Baker’s Game", "bakers-game"),
        ("Seahaven Towers", "seahaven"),
        ("Free Cell", "freecell"),
    ],
)
def test_variant_names_as_typed(typed, name):
    assert Game(1, typed).variant.name == name


def test_comments_do_not_count_as_entries():
    assert Game(board="# a long, long remark\r" * 300 + TEXT).board == BOARD


@pytest.mark.parametrize("king", [13, 13.0, "13", "k"])
def test_a_foundations_rank_as_programs_write_it(king):
    won = {"columns": [[]] * 8, "foundations": dict.fromkeys("CDHS", king)}
    assert Game(board=won).status == "won"
