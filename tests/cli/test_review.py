import json

from click.testing import CliRunner

from eightoff import Game, solve
from eightoff.cli import main
from tests.games import DATA


def review(moves, *options, deal="1"):
    return CliRunner().invoke(main, ["review", deal, "-", *options], input=moves)


def test_a_lost_game_says_which_move_lost_it_and_why():
    result = review("8E, 1f, 2g, 3k")
    summary, *moves = (" ".join(part.split()) for part in result.output.split("\n\n"))
    assert summary.startswith("The game could be won until move 3, which lost it.")
    assert [move.partition(".")[0] for move in moves] == [
        "Move 1 wasted three moves",
        "Move 2 wasted one move",
        "Move 3 lost the game",
    ]
    for words in ("to cell g. (2g)", "Result No order of moves", "Better Move the", "Plan "):
        assert words in moves[2]
    assert moves[2].count("6 of diamonds") == 1, "The better move is told once."
    assert max(map(len, result.output.splitlines())) <= 80


def test_slips_beyond_the_key_moves_are_shown_on_request():
    moves = "8e ef fe ef fe"
    assert review(moves).output.endswith("--all shows the other slips: 2 more.\n")
    assert review(moves, "--all").output.count("Played") == 5


def test_a_stretch_is_shown_with_its_shorter_win():
    history = json.loads((DATA / "wandering-win.json").read_text())["history"]
    output = review(history, "--variant", "freecell", "--max-nodes", "200000", deal="5").output
    stretch = next(part for part in output.split("\n\n") if "together wasted" in part)
    kept = history.split(",")[: int(stretch.split()[1]) - 1]
    game = Game(5, "freecell").replay(kept + stretch.partition("  Win ")[2].split())
    assert game.status == "won"
    assert len(game.history) < 97
    assert max(map(len, output.splitlines())) <= 80


def test_a_lost_deal_says_why():
    assert "from the start. No order of moves" in review("1e", deal="465").output


def test_json_is_what_the_route_gives(client):
    game = Game(2, "bakers-game", cells=6)
    line = solve(game.board).line
    printed = review(" ".join(line), "--variant", "bakers-game", "--cells", "6", "--json", deal="2")
    asked = {"deal": 2, "variant": "bakers-game", "cells": 6, "history": line}
    assert json.loads(printed.output) == client.post("/review", json=asked).json


def test_a_bad_move_is_named():
    result = review("8e 1e")
    assert result.exit_code == 1
    assert "Move 2, '1e', is bad. Cell e already holds the 10 of clubs." in result.output
