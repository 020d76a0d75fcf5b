import re

import pytest

from eightoff import VARIANTS
from eightoff.solver import drawing
from tests.games import wandering


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("rules", [{}, {"cells": 5}, {"empty_column": "any"}], ids=str)
def test_a_states_rules_can_be_sent_back(client, variant, rules):
    game = {"variant": variant, "deal": 1}
    state = client.post("/deal", json=game | rules).json
    assert state["rules"].items() >= rules.items()
    assert client.get("/deal", query_string=game | state["rules"]).json == state


def test_nothing_comes_from_the_tables(client):
    state = client.get("/deal?deal=1&builds_by=alternating_color").json
    assert (state["winnable"], state["par"], state["difficulty"]) == (None, None, None)


def test_a_checkpoint_serves_only_its_own_rules(client):
    game = {"deal": 1, "history": wandering(64)}
    assert client.post("/deal", json=game).status_code == 200
    refusal = client.post("/deal", json=game | {"cells": 6}).json
    assert (refusal["code"], refusal["index"]) == ("bad_notation", 2)


@pytest.mark.parametrize("route", ["/solve", "/hint", "/analyze", "/review"])
def test_an_answer_serves_only_its_own_rules(client, route):
    board = "Foundations: C-K D-K H-T S-K\n: JH KH QH\n" + ":\n" * 7
    game = {"variant": "freecell", "board": board, "cells": 0}
    assert client.post(route, json=game).json["verdict"] == "winnable"
    assert client.post(route, json=game | {"empty_column": "king"}).json["verdict"] == "lost"


def test_a_random_deal_can_be_won(client):
    game = {"variant": "freecell", "cells": 1}
    for _ in range(5):
        game["deal"] = client.post("/deal", json=game | {"deal": "random"}).json["deal"]
        line = client.post("/solve", json=game).json["line"]
        batch = client.post("/verify", json={"games": [game | {"history": line}]}).json
        assert batch["results"][0]["won"]


def test_a_draw_gives_up_and_is_metered(client, monkeypatch):
    monkeypatch.setattr(drawing, "DRAW_NODES", 30_000)
    monkeypatch.setattr(drawing.secrets, "randbelow", lambda _: 0)
    refusal = client.get("/deal?variant=bakers-game&cells=0").json
    assert "won none of" in refusal["errors"]["deal"][0]
    nodes = re.search(r"^\w*solver_nodes_total (.*)", client.get("/metrics").text, re.MULTILINE)
    assert float(nodes[1]) >= 30_000


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("cells=3", "cells"),
        ("deal=1&variant=seahaven&cells=1", "cells"),
        ("cells=9", "cells"),
        ("builds_by=rank", "builds_by"),
        ("empty_column=none", "empty_column"),
        ("deal=daily&cells=7", "deal"),
        ("difficulty=easy&cells=7", "difficulty"),
    ],
)
def test_refusals_name_the_field(client, query, field):
    reply = client.get(f"/deal?{query}")
    assert (reply.status_code, list(reply.json["errors"])) == (422, [field])
