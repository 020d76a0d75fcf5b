"""Boards as other programs write them, and as people paste them."""

import random
from itertools import combinations, zip_longest

import pytest

from eightoff import VARIANTS, BadBoard, Game, solve
from eightoff.engine.cards import DECK, RANK, RANKS, SUIT_NAMES
from tests.games import random_board, random_play

FREECELL = VARIANTS["freecell"]
DEAL = Game(1, FREECELL).board


def read(layout, variant=FREECELL):
    return Game(variant=variant, board=layout).board


def headers(board):
    return str(board).splitlines()[:2]


def rows(board, between=" ", gap="  "):
    across = zip_longest(*board.columns, fillvalue=gap)
    return [between.join(row).rstrip(" ") for row in across]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_blank_lines_are_empty_columns(variant):
    chance = random.Random(1)
    for _ in range(40):
        board = random_board(variant, 14, chance)
        text = "\n".join([*headers(board), *map(" ".join, board.columns), ""])
        assert read(text, variant) == read("\n" + text, variant) == board
        if board.columns[0]:
            assert read(text + "\r\n\r\n", variant) == board
        else:
            with pytest.raises(BadBoard, match="a line with only ':'"):
                read(text + "\r\n\r\n", variant)


def test_blank_lines_that_do_not_add_up():
    with pytest.raises(BadBoard, match="this board has 2"):
        read("Foundations: C-K D-K H-K S-J\nKS\n\nQS\n\n")


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("between", [" ", "   ", "\t", ",", ", "])
@pytest.mark.parametrize("margin", ["", "\n\n", "\n\n\n"])
def test_a_deal_pasted_as_rows(variant, between, margin):
    board = Game(3, variant).board
    text = "\n".join([*headers(board), *rows(board, between, "")]) + margin
    assert read(text, variant) == read(text.replace("T", "10"), variant) == board


@pytest.mark.parametrize(("between", "gap"), [(" ", "  "), ("\t", ""), (",", ""), (" ", "--")])
@pytest.mark.parametrize("margin", [[], [""]])
def test_rows_that_show_their_gaps(between, gap, margin):
    chance, depths = random.Random(1), set()
    for deal in range(1, 41):
        board = random_play(Game(deal, FREECELL), 6, chance).board
        lengths = [len(column) for column in board.columns]
        # Columns that only get shorter to the right leave no gap to see.
        if min(lengths) > 1 and lengths != sorted(lengths, reverse=True):
            lines = [*headers(board), *margin, *rows(board, between, gap)]
            assert read("\n".join(lines)) == board
            depths.add(max(lengths))
    assert depths >= {7, 8}


def test_eight_lines_are_columns_unless_a_game_could_have_such_rows():
    assert read("\n".join([*rows(DEAL), ":"])).columns[0] == rows(DEAL)[0].split()
    board = Game(1).replay(["8e"]).board
    lines = [headers(board)[1], *map(" ".join, board.columns)]
    assert (
        read("\n".join(lines), "eight-off")
        == read("\n    ".join(["", *lines]), "eight-off")
        == board
    )


@pytest.mark.parametrize(
    ("variant", "lines", "cause"),
    [
        ("seahaven", rows(DEAL), "rows of 8 across"),
        ("eight-off", rows(DEAL), "'Freecells:'"),
        ("freecell", [*rows(DEAL)[:5], "6D 8S 8D QS 6C", "3D 8C TC"], "write '-' where"),
        ("freecell", [row[3:] for row in rows(DEAL)], "rows across, write '-'"),
        ("freecell", [*rows(DEAL)[:3], *[""] * 6], "columns, or rows across"),
        ("freecell", [*rows(DEAL)[:6], "6S 9C", "2H 6H"], "columns, or rows across"),
        ("freecell", [*rows(DEAL)[:6], "6S     9C", " 2H     6H"], "columns, or rows across"),
        ("freecell", [*rows(DEAL)[:6], "6S    9C 2H", " 6H"], "do not show which column"),
        (
            "freecell",
            [f"{n}: {c[0]}" for n, c in zip("12354678", DEAL.columns, strict=True)],
            "5 follows 3",
        ),
        ("freecell", ["; ".join(map(" ".join, DEAL.columns))], "this board has 1"),
    ],
)
def test_rows_that_could_be_misread(variant, lines, cause):
    with pytest.raises(BadBoard, match=cause):
        read("\n".join(lines), variant)


@pytest.mark.parametrize("homes", ["K-C k-d 10-H Q-♠", "13-C D-K T-H ♠-Q", "KC KD 10H QS"])
def test_foundations_in_either_order(homes):
    board = read(f"Foundations: {homes}\nKS KH QH JH\n" + ":\n" * 7)
    assert board.foundations == {"C": 13, "D": 13, "H": 10, "S": 12}


@pytest.mark.parametrize("foundations", [[["1c", "2C"], [], ["AH"], []], ["2C", "AC", "AH"]])
def test_solvitaires_json(foundations):
    board = Game(1).board
    columns = [
        [card for card in column if card not in ("AC", "2C", "AH")] for column in board.columns
    ]
    numbered = [[card.replace("Q", "12").replace("T", "10") for card in pile] for pile in columns]
    cells = [card or "" for card in board.cells]
    layout = {"tableau piles": numbered, "cells": cells, "foundations": foundations, "stock": []}
    found = read(layout, "eight-off")
    assert (found.columns, found.cells) == (columns, board.cells)
    assert found.foundations == {"C": 2, "D": 0, "H": 1, "S": 0}
    with pytest.raises(BadBoard, match="no 'stock'"):
        read(layout | {"stock": ["AC"]}, "eight-off")


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("between", [" ", ",", ", ", "\t"])
def test_a_deck_on_one_line_is_dealt(variant, between):
    deck = [card for row in rows(DEAL) for card in row.split()]
    assert read(between.join(deck), variant) == Game(1, variant).board


@pytest.mark.parametrize("variant", ["eight-off", "seahaven"])
def test_a_deals_cells_need_no_label(variant):
    for deal in range(1, 30):
        board = Game(deal, variant).board
        cells, columns = " ".join(filter(None, board.cells)), list(map(" ".join, board.columns))
        for lines in (
            [cells, *rows(board)],
            [cells, "", *rows(board)],
            [*rows(board), "", cells],
            [cells, *columns],
            [*columns, cells],
        ):
            assert read("\n".join(lines), variant) == board


def test_an_ace_with_no_label_may_be_home():
    board = Game(5, FREECELL).replay(["2a"]).board
    assert board.cells[0] == "AD"
    with pytest.raises(BadBoard, match="AD could be in a cell, or home"):
        read("\n".join(["AD", "", *rows(board)]))
    assert read("\n".join([headers(board)[0], "AD", "", *rows(board)])) == board


@pytest.mark.parametrize(
    "title", ["Game #1", "FreeCell deal 1, as it was dealt", "Columns:", "Deal 1\n======", "1"]
)
def test_a_title_is_passed_over(title):
    assert read("\n".join([title, *rows(DEAL)])) == DEAL
    assert read("\n".join([title, *map(" ".join, DEAL.columns)])) == DEAL


def kpat_save(game, undone=0):
    """A state for the deal and one for each move, with the cards that it put somewhere new."""
    ranks = "ace two three four five six seven eight nine ten jack queen king"
    replay, before, states = Game(board=game.opening()), set(), []
    for move in [None, *game.history]:
        board = replay.replay([move] if move else []).board
        piles = {f"store{n}": column for n, column in enumerate(board.columns)}
        piles |= {f"freecell{n}": [card] for n, card in enumerate(board.cells) if card}
        for n, (suit, top) in enumerate(board.foundations.items()):
            piles[f"target{n}"] = [rank + suit for rank in RANKS[:top]]
        now = {(pile, *place) for pile, cards in piles.items() for place in enumerate(cards)}
        current = ' current="true"' * (len(states) == len(game.history) - undone)
        moves = "".join(
            f'<move pile="{pile}" position="{depth}"><card suit="{SUIT_NAMES[card[1]]}" '
            f'rank="{ranks.split()[RANK[card] - 1]}"/></move>'
            for pile, depth, card in sorted(now - before)
        )
        states.append(f"<state{current}>{moves}</state>")
        before = now
    return f'<?xml version="1.0"?>\n<kpat-game game-type="freecell">{"".join(states)}</kpat-game>'


@pytest.mark.parametrize("variant", ["eight-off", "seahaven", "freecell"])
def test_kpats_save_is_read_at_its_current_move(variant):
    game = Game(2, variant)
    game.replay(solve(game.board).line[:60])
    assert read(kpat_save(game), variant) == game.board
    earlier = Game(2, variant).replay(game.history[:-5]).board
    assert read("\ufeff\n" + kpat_save(game, undone=5), variant) == earlier


@pytest.mark.parametrize(
    ("was", "now", "cause"),
    [
        ("\n", '<!DOCTYPE a [<!ENTITY b "c">]>', "entities"),
        ('"freecell"', '"klondike"', "FreeCell game saved by KPat"),
        ("</kpat-game>", "", "not valid XML"),
        ("store7", "talon", "pile 'talon'"),
        ("store7", "store9", "this board has 10"),
        ("queen", "knave", "'knave'"),
    ],
)
def test_a_bad_save_names_its_fault(was, now, cause):
    with pytest.raises(BadBoard, match=cause):
        read(kpat_save(Game(1, FREECELL)).replace(was, now))


@pytest.mark.parametrize("between", [" ", "  ", "\t"])
def test_every_last_row_is_read_where_it_stands(between):
    for count in range(1, 5):
        for places in combinations(range(8), count):
            board = DEAL.copy()
            last = [column.pop() for column in board.columns[:4]]
            board.cells[count:] = last[count:]
            for place, card in zip(places, last, strict=False):
                board.columns[place].append(card)
            assert read("\n".join([*headers(board), *rows(board, between)])) == board


def test_empty_places_above_columns_do_not_make_them_rows():
    assert read("\n".join(["-- " * 8, *map(" ".join, DEAL.columns)])) == DEAL


def test_a_markdown_table_whose_first_row_is_cards():
    first, *rest = (f"| {row} |" for row in rows(DEAL, " | "))
    assert read("\n".join([first, "|---" * 8 + "|", *rest])) == DEAL


def test_cells_beside_a_whole_deck_are_too_many():
    with pytest.raises(BadBoard, match="AS appears 2 times"):
        read("Freecells: AS\n" + " ".join(DECK))
