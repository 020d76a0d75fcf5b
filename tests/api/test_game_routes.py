import datetime as dt
import json
import time

import pytest

from eightoff import VARIANTS, Game
from tests.games import position, wandering

TOO_MANY_ENTRIES = "This board has over 300 entries, and a deck has 52 cards."


def test_the_state(client):
    state = client.post("/move", json={"deal": 1, "move": "8e"}).json
    assert state["board"]["columns"][0] == ["JD", "KD", "2S", "4C", "3S", "6D"]
    assert state["board"]["cells"] == ["6S", "9C", "2H", "6H", "TC", None, None, None]
    assert {"move": "1f", "cards": ["6D"], "from": "1", "to": "f"} in state["legal_moves"]
    expected = {"history": ["8e"], "move_count": 1, "undo_to": 0, "status": "playing", "max_run": 4}
    assert state.items() >= expected.items()
    assert state["played"][0]["text"] == "Move the 10 of clubs from column 8 to cell e."


def test_variants(client):
    assert [row["name"] for row in client.get("/variants").json["variants"]] == list(VARIANTS)


def test_a_deals_facts(client):
    def facts(query):
        state = client.get(f"/deal?{query}").json
        return state["winnable"], state["par"]

    assert facts("deal=1") == facts("deal=1&history=8e") == (True, 78)
    assert facts("deal=465") == facts("deal=11982&variant=freecell") == (False, None)
    assert facts("deal=100001") == (None, None)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard", "expert"])
@pytest.mark.parametrize("variant", ["eight-off", "seahaven", "freecell"])
def test_a_random_deal_by_difficulty(client, variant, difficulty):
    reply = client.get(f"/deal?variant={variant}&difficulty={difficulty}")
    assert (reply.json["difficulty"], reply.json["winnable"]) == (difficulty, True)
    assert reply.headers["Cache-Control"] == "no-store"
    assert "ETag" not in reply.headers


@pytest.mark.parametrize("zone", ["AAA-14", "BBB+12"])
def test_the_daily_ignores_the_servers_time_zone(client, monkeypatch, zone):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        before = dt.datetime.now(dt.UTC).date()
        date = client.get("/deal?deal=daily").json["date"]
        assert date in (str(before), str(dt.datetime.now(dt.UTC).date()))
    time.tzset()


def test_undo_gets_past_auto_moves(client):
    game = {"board": str(position("5D 3H 2S KS", home="AS 2H").board), "auto": True}
    start = client.post("/deal", json=game).json
    moved = client.post("/move", json=game | {"history": start["history"], "move": "1a"}).json
    assert [entry["auto"] for entry in moved["played"]][:3] == [False, True, True]
    history = moved["history"][: moved["undo_to"]]
    assert client.post("/deal", json=game | {"history": history}).json == start


@pytest.mark.parametrize(
    "request_options",
    [
        {"json": {"deal": "#1", "variant": "Eight Off", "history": "8E,\r\n1F ", "board": None}},
        {"json": {"deal": 1, "history": [" 8e", "1Fv1"], "notation": "Standard"}},
        {"data": b'\xef\xbb\xbf{"deal": 1, "history": ["8e", "1f"]}'},
        {"data": '{"deal": 1, "history": "8e 1f"}'.encode("utf-16")},
        {"method": "GET", "query_string": "deal=1&history=8e,1f&auto=false"},
        {"method": "GET", "query_string": "deal=%231&history=8e&history=1f"},
    ],
)
def test_input_as_people_send_it(client, request_options):
    clean = client.post("/deal", json={"deal": 1, "history": ["8e", "1f"]})
    assert client.open("/deal", **{"method": "POST"} | request_options).data == clean.data


def test_a_json_board_in_a_query(client):
    board = Game(7).board.as_json()
    state = client.get(
        "/deal", query_string={"board": "\ufeff" + json.dumps(board | {"foundations": None})}
    ).json
    assert (state["board"], state["deal"], state["par"]) == (board, None, None)


@pytest.mark.parametrize(
    ("path", "body", "status", "members"),
    [
        ("/deal", b"{", 400, {"code": "bad_json"}),
        ("/deal", b'{"deal": 1, "deal": 2}', 400, {"code": "bad_json"}),
        ("/move", b'{"move": {"to": "1", "to": "\\u003a"}}', 400, {"code": "bad_json"}),
        ("/deal", rb'{"a": 1, "a": "\\\u003A"}', 400, {"detail": "The field 'a' is given twice."}),
        ("/deal", {"board": '{"columns": [' + "[]," * 300}, 422, {"detail": TOO_MANY_ENTRIES}),
        ("/deal", {"board": "KS " * 301}, 422, {"detail": TOO_MANY_ENTRIES}),
        ("/deal", b'{"board":' + b"[" * 31 + b'"[["' + b"]" * 31 + b"}", 422, {}),
        ("/deal", b'{"deal": "\xff"}', 400, {"code": "bad_json"}),
        ("/deal", b'{"deal": "\\ud800"}', 400, {"code": "bad_json"}),
        ("/deal", b'{"deal": NaN}', 400, {"code": "bad_json"}),
        ("/deal", b'{"deal": 1' + b"0" * 5000 + b"}", 400, {"code": "bad_json"}),
        ("/deal", b"[" * 100_000, 400, {"code": "bad_json"}),
        ("/deal", b'{"board":' + b"[" * 900 + b"]" * 900 + b"}", 400, {"code": "bad_json"}),
        ("/deal", b" " * (2 * 2**20 + 1), 413, {"code": "too_large", "limit": 2 * 2**20}),
        ("/deal", dict.fromkeys(range(101)), 422, {"detail": "No request has 101 fields."}),
        ("/deal", [], 422, {"code": "bad_field"}),
        ("/deal?deal=1", {}, 422, {"code": "bad_field"}),
        ("/deal", {"deal": 1.9}, 422, {"code": "bad_field"}),
        ("/deal", {"deal": True}, 422, {"code": "bad_field"}),
        ("/deal", {"deal": 10**30}, 422, {"code": "bad_field"}),
        ("/deal", {"variant": None, "dael": None}, 422, {"errors": {"dael": ["Unknown field."]}}),
        ("/deal", {"variant": "klondike"}, 422, {"code": "bad_field"}),
        ("/deal", {"history": ["8e"]}, 422, {"code": "bad_field"}),
        ("/deal", {"deal": 1, "history": [35]}, 422, {"code": "bad_field"}),
        ("/deal", {"deal": 1, "board": "x"}, 422, {"code": "bad_field"}),
        ("/deal", {"deal": 1, "date": "2026-01-01"}, 422, {"code": "bad_field"}),
        ("/deal", {"deal": "daily", "date": "9999-01-01"}, 422, {"code": "bad_field"}),
        ("/deal", {"deal": "daily", "date": "2026-02-30"}, 422, {"code": "bad_field"}),
        ("/deal", {"deal": "daily", "difficulty": "easy"}, 422, {"code": "bad_field"}),
        ("/deal", {"deal": 1, "history": "8e 8x"}, 422, {"code": "bad_notation", "index": 1}),
        ("/deal", {"deal": 1, "history": "8e " * 10_001}, 413, {"limit": 10_000}),
        ("/move", {"deal": 1}, 422, {"code": "bad_field"}),
        ("/move", {"deal": "random", "move": "8e"}, 422, {"code": "bad_field"}),
        ("/move", {"deal": 1, "move": {"card": "8S", "onto": "1"}}, 422, {"code": "bad_field"}),
        ("/move", {"deal": 1, "move": {"card": "XX"}}, 422, {"code": "bad_notation"}),
        ("/move", {"deal": 1, "history": wandering(10_000), "move": "1k"}, 413, {"limit": 10_000}),
        (
            "/move",
            {"deal": 1, "history": ["8e"], "move": "1E"},
            422,
            {"code": "illegal_move", "reason": "cell_occupied", "index": 1, "move": "1E"},
        ),
        ("/hint", {}, 422, {"code": "bad_field"}),
        ("/hint", {"board": ""}, 422, {"code": "bad_board"}),
        (
            "/hint",
            {"board": str(Game(1).board)[:-3]},
            422,
            {"errors": {"board": ["TC is missing."]}},
        ),
        ("/solve", {"deal": 1, "max_nodes": 2_000_001}, 422, {"code": "bad_field"}),
        ("/nowhere", {}, 404, {"code": "not_found"}),
        ("/variants", {}, 405, {"code": "method_not_allowed"}),
    ],
    ids=lambda value: str(value)[:40],
)
def test_problems(client, path, body, status, members):
    reply = client.post(path, data=body if isinstance(body, bytes) else json.dumps(body))
    assert (reply.status_code, reply.content_type) == (status, "application/problem+json")
    assert reply.json.items() >= (members | {"status": status}).items()
    assert all(reply.json[member] for member in ("type", "title", "detail"))
    assert len(reply.data) < 1000


@pytest.mark.parametrize("query", ["dael=1", "deal=1&deal=2", "deal=%ff", "deal=1&auto=maybe"])
def test_bad_queries(client, query):
    assert client.get(f"/deal?{query}").json["code"] == "bad_field"


@pytest.mark.parametrize("path", ["/variants", "/deal?deal=1", "/hint?deal=1", "/solve?deal=1"])
def test_unchanging_replies_can_be_revalidated(client, path):
    first = client.get(path)
    assert "max-age" in first.headers["Cache-Control"]
    assert client.get(path, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304


def test_only_the_first_unknown_fields_are_named(client):
    reply = client.post("/deal", json=dict.fromkeys("zyxwvutsrqponm") | {"auto": "maybe"})
    assert list(reply.json["errors"]) == ["auto", *"mnopqrstu"]


def test_a_json_board_under_a_comment_is_called_bad_json(client):
    reply = client.post("/deal", json={"board": "// saved\n" + json.dumps(Game(7).board.as_json())})
    assert reply.json["detail"].startswith("This is not valid JSON")
