"""Random positions of every variant, in every layout: a few are refused, and none is misread."""

import random
from functools import cache
from itertools import zip_longest

import pytest

from eightoff import VARIANTS, BadBoard, Game, solve
from tests.games import random_board, random_play

pytestmark = pytest.mark.slow


@cache
def positions(name, deals=12):
    """Deals, their first moves, positions beside a win of each, and boards that no deal gives."""
    chance, found = random.Random(name), []
    for _ in range(deals):
        start = Game(chance.randint(1, 100_000), name).board
        line = solve(start).line
        found += [start, random_board(VARIANTS[name], chance.randint(10, 52), chance)]
        found.append(random_play(Game(board=start), chance.randint(1, 6), chance).board)
        for _ in range(7):
            game = Game(board=start).replay(line[: chance.randint(0, len(line))])
            found.append(random_play(game, chance.randint(0, 8), chance).board)
    return found


def tens(card):
    return card.replace("T", "10")


def headers(board):
    return str(board).splitlines()[:2]


def across(cards, between=" ", gap="  ", spell=str):
    return between.join(spell(card) if card else gap for card in cards)


def rows(board, *style, **options):
    return [across(row, *style, **options) for row in zip_longest(*board.columns)]


def trimmed(lines):
    return [line.rstrip() for line in lines]


def numbers(board, width):
    return "".join(str(number + 1).ljust(width) for number in range(len(board.columns)))


def columns(board, label="", empty=""):
    return [
        label.format(n) + (" ".join(cards) or empty) for n, cards in enumerate(board.columns, 1)
    ]


def tops(board):
    return [f"{rank}{suit}" if rank else "XX" for suit, rank in board.foundations.items()]


def fc_solve(board):
    """As it draws a position when given no options."""
    style = " ", "   ", lambda card: tens(card).rjust(3)
    first, *others = (board.cells[cell : cell + 4] for cell in range(0, len(board.cells), 4))
    lines = [across(first, *style) + " " * 9 + headers(board)[0].partition(" ")[2], "--- " * 4]
    for cells in others:
        lines += [across(cells, *style), "--- " * 4]
    return [*lines, "", "", " -- " * len(board.columns), *rows(board, *style), "", ""]


LAYOUTS = {
    "columns after colons": lambda b: [str(b)],
    "bare columns": lambda b: [*headers(b), *columns(b, empty=":")],
    "blank lines for columns": lambda b: [*headers(b), *columns(b)],
    "XX for columns": lambda b: [*headers(b), *columns(b, empty="XX")],
    "labelled columns": lambda b: [*headers(b), *columns(b, "cascade: ")],
    "numbered columns": lambda b: ["Tableau:", *columns(b, "Column {}: "), *headers(b)],
    "a list of columns": lambda b: [*headers(b), *columns(b, "{}. ")],
    "columns, then cells": lambda b: [headers(b)[0], *columns(b, ": "), across(b.cells, gap="-")],
    "rows": lambda b: [*headers(b), *trimmed(rows(b))],
    "padded rows": lambda b: [*headers(b), *rows(b)],
    "wide rows": lambda b: [*headers(b), "", *trimmed(rows(b, "  ")), ""],
    "wider rows": lambda b: [*trimmed(rows(b, "   ")), *headers(b)],
    "indented rows": lambda b: ["    " + line for line in [*headers(b), *trimmed(rows(b))]],
    "ragged tens": lambda b: [*headers(b), *trimmed(rows(b, spell=tens))],
    "tens to the left": lambda b: [*headers(b), *rows(b, " ", "   ", lambda c: tens(c).rjust(3))],
    "tens to the right": lambda b: [*headers(b), *rows(b, " ", "   ", lambda c: tens(c).ljust(3))],
    "tabs": lambda b: [*headers(b), *trimmed(rows(b, "\t", ""))],
    "commas": lambda b: [
        "Freecells:," + across(b.cells, ",", ""),
        headers(b)[0],
        *rows(b, ",", ""),
    ],
    "a Markdown table": lambda b: [*headers(b), *(f"| {row} |" for row in rows(b, " | "))],
    "dashes": lambda b: [*headers(b), *rows(b, gap="-")],
    "XX": lambda b: [
        "FOUNDATIONS: " + " ".join(tops(b)),
        "FREE CELLS:  " + across(b.cells, gap="XX"),
        "",
        *rows(b, gap="XX"),
    ],
    "labelled rows": lambda b: [*headers(b), *(f"Row {n}: {r}" for n, r in enumerate(rows(b), 1))],
    "a title and numbers": lambda b: ["Game 7", *headers(b), numbers(b, 3), *trimmed(rows(b))],
    "cells above rows": lambda b: [headers(b)[0], across(b.cells), "", *rows(b)],
    "Freecell Solver's display": fc_solve,
}

# These often leave out what would tell two boards apart.
DOUBTFUL_LAYOUTS = {
    "cells right above rows": lambda b: [headers(b)[0], across(b.cells), *trimmed(rows(b))],
    "cells below rows": lambda b: [headers(b)[0], *rows(b), "", across(b.cells, gap="-")],
    "cells above columns": lambda b: [headers(b)[0], across(b.cells), *columns(b, empty=":")],
    "cells below columns": lambda b: [headers(b)[0], *columns(b, empty=":"), across(b.cells)],
    "no line for empty cells": lambda b: [*headers(b)[: 1 + any(b.cells)], *trimmed(rows(b))],
}


def outcome(board, lines):
    try:
        found = Game(variant=board.variant, board="\n".join([*lines, ""])).board
    except BadBoard:
        return "refused"
    assert found == board, "\n".join(lines)
    return "read"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_nearly_all_are_read_and_none_wrongly(layout):
    outcomes = [outcome(b, LAYOUTS[layout](b)) for name in VARIANTS for b in positions(name)]
    assert outcomes.count("read") >= 0.95 * len(outcomes)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("layout", DOUBTFUL_LAYOUTS)
def test_what_is_doubtful_is_refused_or_right(layout, variant):
    outcomes = [outcome(board, DOUBTFUL_LAYOUTS[layout](board)) for board in positions(variant)]
    assert "read" in outcomes
