"""Whom a request is charged to, and what a refused client is told."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from eightoff.api import create_app
from eightoff.api.http.operations import Area, Operation
from eightoff.api.http.problems import Problem
from eightoff.api.runtime import runtime
from eightoff.api.schemas.game import GameReferenceSchema
from eightoff.engine.game import Game
from eightoff.server import clients
from eightoff.settings import Settings
from eightoff.site import player_rows
from eightoff.solver.solving import solve
from tests.postgres import PostgresServer
from tests.ranked import KEY, Site
from tests.servers import Service, wait_until

pytestmark = pytest.mark.usefixtures("minute", "least_price")

MOVE = {"deal": 1, "move": "8e"}


@pytest.fixture
def site(make_site, sqlite_settings, monkeypatch):
    monkeypatch.setattr(clients, "_PATIENCE_SECONDS", 30)
    return make_site(sqlite_settings, rate_limit=5, operator_rate_limit=100)


def moves_allowed(site, token=None):
    return sum(site.call("/move", MOVE, token=token).status == 200 for _ in range(8))


def test_each_operator_key_has_a_budget_of_its_own(site):
    assert moves_allowed(site) == 5
    assert sum(moves_allowed(site, KEY) for _ in range(14)) == 100
    assert moves_allowed(site, "another-key") == 8


def test_a_linked_player_is_charged_as_that_player(site):
    first, second = (site.sign_up(token=KEY, external_id=name) for name in ("1", "2"))
    assert [moves_allowed(site, token) for token in (None, first.token, second.token)] == [5, 5, 5]
    elsewhere = site.call(f"/players/{first.id}/token", {}, token=KEY).json["token"]
    assert moves_allowed(site, elsewhere) == 0


def test_any_other_token_is_charged_to_its_address(site):
    unlinked = site.sign_up(token=KEY)
    revoked = site.sign_up(token=KEY, external_id="1")
    site.call(f"/players/{revoked.id}/token", {}, token=KEY)
    tokens = [unlinked.token, revoked.token, "nonsense", "two words", None]
    assert [site.call("/move", MOVE, token=token).status for token in tokens] == [200] * 5
    assert [moves_allowed(site, token) for token in tokens] == [0] * 5


def test_a_revoked_token_soon_stops_spending_its_players_points(site, monkeypatch):
    player = site.sign_up(token=KEY, external_id="1")
    assert moves_allowed(site, player.token) == 5
    site.call(f"/players/{player.id}/token", {}, token=KEY)
    monkeypatch.setattr(clients, "_RECHECK_SECONDS", 0)
    wait_until(lambda: site.call("/move", MOVE, token=player.token).status == 200)


def test_games_do_not_wait_for_a_store_that_never_answers(make_site, sqlite_settings, monkeypatch):
    site = make_site(sqlite_settings, rate_limit=5)
    players = [site.sign_up(token=KEY, external_id=str(number)) for number in range(3)]
    asked, release = [], threading.Event()
    monkeypatch.setattr(player_rows, "sign_in", lambda _, who: (asked.append(who), release.wait()))
    try:
        assert {site.call("/move", MOVE, token=player.token).status for player in players} == {200}
        assert len(wait_until(lambda: asked)) == 1
    finally:
        release.set()


@pytest.mark.slow
def test_a_back_end_calls_for_fourteen_players(start):
    database = start(PostgresServer)
    settings = {"EIGHTOFF_SCORES_URL": database.url, "EIGHTOFF_SECRET": "s" * 32}
    settings |= {"EIGHTOFF_API_KEYS": KEY, "EIGHTOFF_RATE_LIMIT": 40}
    site = Site(start(Service, "--workers", "1", **settings).call)
    players = [site.sign_up(token=KEY, external_id=str(number)) for number in range(15)]
    for deal, player in enumerate(players[:14], 1):
        game = {"variant": "freecell", "deal": deal, "history": ["1a"], "max_nodes": 40_000}
        assert site.call("/review", game, token=player.token).status == 200
    assert site.call("/move", MOVE).status == 200
    database.signal(signal.SIGSTOP)
    assert site.call("/move", MOVE, token=players[14].token).status == 200


def balance(reply):
    return [reply.headers.get(f"RateLimit-{name}") for name in ("Limit", "Remaining", "Reset")]


def test_replies_that_no_cache_shares_say_what_is_left(site, client):
    assert balance(site.call("/move", MOVE)) == ["5", "4", "45"]
    assert balance(site.call("/deal", {"deal": 1})) == ["5", "3", "45"]
    assert balance(site.call("/deal?deal=0")) == ["5", "2", "45"]
    assert balance(site.call("/deal?deal=1")) == [None] * 3
    assert balance(site.call("/move", MOVE, token=KEY)) == ["100", "99", "45"]
    assert moves_allowed(site) == 1
    refused = site.call("/deal?deal=1")
    assert balance(refused) == ["5", "0", "45"]
    assert "RateLimit-Remaining" in refused.headers["Access-Control-Expose-Headers"]
    assert balance(client.post("/move", json=MOVE)) == [None] * 3


@pytest.fixture
def trial_client(make_client):
    """With a route that stores as many bytes as its deal's number, and adds that to a refusal."""
    area = Area("trial", "")
    operation = Operation(
        "/trial",
        {"POST": "trial"},
        {204: None},
        takes=GameReferenceSchema(),
        on_refusal=lambda asked: {"deal": asked.deal},
    )

    @area.operation(operation)
    def trial(asked):
        runtime().store_bytes(asked.deal)
        if asked.history:
            raise Problem(409, "conflict", "It failed after all.")
        return {}

    def make(**settings):
        client = make_client(**settings)
        client.application.register_blueprint(area)
        return client

    return make


def test_only_what_was_stored_is_charged_and_a_refusal_gets_the_routes_members(trial_client):
    client = trial_client(rate_limit=100, storage_limit=10)
    bodies = [{"deal": 9, "history": "8e"}, {"deal": 7}, {"deal": 4}, {"deal": 3}, {"deal": 1}]
    replies = [client.post("/trial", json=body) for body in bodies]
    found = [(reply.status_code, reply.json.get("deal")) for reply in replies]
    assert found == [(409, None), (200, None), (429, 4), (200, None), (429, 1)]


def test_a_route_can_add_to_a_refusal(trial_client):
    client = trial_client(rate_limit=1)
    bodies = [{"deal": 1}, {"deal": 7}, {"deal": "bad"}, {"deal": 7, "history": " " * 200_000}]
    replies = [client.post("/trial", json=body) for body in bodies]
    found = [(reply.status_code, reply.json.get("deal")) for reply in replies]
    assert found == [(200, None), (429, 7), (429, None), (429, None)]


def test_the_solver_answers_outside_a_request_unless_it_is_busy(tmp_path):
    held = create_app(Settings(data_dir=tmp_path, searches=1)).extensions["eightoff"]

    def search():
        return {"verdict": solve(Game(1).board).verdict}

    def search_twice_at_once():
        found = search()
        with ThreadPoolExecutor(1) as pool, pytest.raises(Problem) as busy:
            pool.submit(held.answer, "second", search, 0).result()
        return found | {"status": busy.value.status}

    assert held.answer("first", search_twice_at_once, 0) == {"verdict": "winnable", "status": 503}
