import json
import random
from dataclasses import asdict

import pytest

from eightoff import Game, explain, hint
from eightoff.api.schemas.solver import Analysis, Hint, Review
from tests.games import DATA, PAR, mid_game, position

LOST_AT_THE_THIRD_MOVE = {"deal": 1, "history": ["8e", "1f", "2g", "3k"]}


def test_hints_win_with_the_cache_emptied_between_calls(make_client, redis_server):
    client, cache = make_client(redis_url=redis_server.url), redis_server.client()
    chance = random.Random(4)
    wins = 0
    for game in [Game(2026), *(mid_game("eight-off", chance) for _ in range(5))]:
        reference = {"deal": game.deal, "history": game.history}
        advice = client.post("/hint", json=reference).json
        if advice["verdict"] == "lost":
            reference["history"] = game.history[: advice["rewind_to"]]
        for _ in range(200):
            cache.flushall()
            advice = client.post("/hint", json=reference).json
            if advice["kind"] != "winning":
                break
            move = {"move": advice["move"]["move"], "auto": True}
            reference["history"] = client.post("/move", json=reference | move).json["history"]
        wins += client.post("/deal", json=reference).json["status"] == "won"
    assert wins == 6


def test_a_lost_position_says_how_far_to_undo(client):
    assert client.post("/hint", json=LOST_AT_THE_THIRD_MOVE).json["rewind_to"] == 2
    assert client.get("/hint?deal=465").json["rewind_to"] is None


def test_one_position_by_two_roads_has_its_own_rewind(client):
    longer = {"deal": 1, "history": ["8k", "ke", "1f", "2g", "3k"]}
    assert client.post("/hint", json=LOST_AT_THE_THIRD_MOVE).json["rewind_to"] == 2
    assert client.post("/hint", json=longer).json["rewind_to"] == 3


def test_a_won_game_has_no_hint(client):
    advice = client.post("/hint", json={"board": str(position(home="KC KD KH KS").board)}).json
    assert (advice["verdict"], advice["kind"], advice["move"]) == ("winnable", "none", None)


def test_solve(client):
    solution = client.get("/solve?deal=5&goal=shortest").json
    assert (solution["shortest"], solution["lower_bound"]) == (True, PAR[5])
    assert Game(5).replay(solution["line"]).status == "won"
    # A cached proof must not leak into a request whose own budget could not reach it.
    assert client.get("/solve?deal=5&goal=shortest&max_nodes=1").json["verdict"] == "unknown"


def test_analyze(client):
    analysis = client.get("/analyze?deal=2").json
    assert analysis["moves"][0]["moves_to_win"] == PAR[2]
    assert sorted(move["move"] for move in analysis["moves"]) == sorted(Game(2).legal_moves())


def test_review(client):
    review = client.post("/review", json=LOST_AT_THE_THIRD_MOVE).json
    assert (review["verdict"], review["losing_move"]) == ("lost", 2)
    assert [move["wasted"] for move in review["moves"]] == [3, 1, None, None]
    assert review["summary"]["key_moves"] == [2, 0, 1]
    assert (review["summary"]["unjudged"], review["stretches"]) == (0, [])
    assert review["why_lost"].startswith("No order of moves can now send")


def test_a_review_with_a_stretch_fits_its_schema(client):
    asked = json.loads((DATA / "wandering-win.json").read_text()) | {"max_nodes": 200_000}
    review = client.post("/review", json=asked).json
    assert review["stretches"]
    assert Review().validate(review) == {}


def test_a_hint_is_the_librarys_with_its_reason(client):
    for asked, game in (
        ({"deal": 3}, Game(3)),
        ({"deal": 3, "variant": "freecell", "cells": 3}, Game(3, "freecell", cells=3)),
        (LOST_AT_THE_THIRD_MOVE, Game(1).replay(LOST_AT_THE_THIRD_MOVE["history"])),
    ):
        advice, found = client.post("/hint", json=asked).json, explain(game.board)
        assert advice["line"] == hint(game.board).line
        assert advice["plan"] == (found.plan and asdict(found.plan))
        assert (advice["trapped"], advice["why_lost"]) == (found.trapped, found.why_lost)
        assert bool(advice["plan"]) != bool(advice["trapped"])


@pytest.mark.parametrize(
    ("path", "schema"), [("/hint", Hint), ("/analyze", Analysis), ("/review", Review)]
)
@pytest.mark.parametrize("moves", [2, 4])
def test_a_reply_fits_its_schema_and_is_the_same_from_the_cache(client, path, schema, moves):
    asked = {"deal": 1, "history": LOST_AT_THE_THIRD_MOVE["history"][:moves]}
    first, second = (client.post(path, json=asked) for _ in range(2))
    assert schema().validate(first.json) == {}
    assert first.data == second.data
