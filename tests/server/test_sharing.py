"""One client's dear requests, and what is left for the others."""

import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from eightoff import VARIANTS, Game, solve
from eightoff.api.runtime import Runtime
from eightoff.server import slots
from eightoff.server.clients import Client
from eightoff.server.meter import Meter
from eightoff.server.searches import Effort
from eightoff.server.slots import Busy, Slots
from tests.servers import Service, wait_until

A, B, C = map(Client, "ABC")
MOVE = {"deal": 1, "move": "8e"}
LONG_GAME = ["ae", "ea"] * 4999


class Clock:
    now = 1000.0

    def monotonic(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(slots, "time", clock)
    return clock


@pytest.mark.parametrize(("rate_limit", "second"), [(10**6, 503), (None, 200)])
def test_a_client_has_one_large_request_at_a_time(make_client, monkeypatch, rate_limit, second):
    app, replay = make_client(rate_limit=rate_limit).application, Runtime.replay
    running, finish = threading.Event(), threading.Event()

    def hold_the_first(held, reference):
        if not running.is_set():
            running.set()
            finish.wait(30)
        return replay(held, reference)

    def status(size, address="127.0.1.1"):
        sent = {"data": json.dumps(MOVE).ljust(size), "environ_base": {"REMOTE_ADDR": address}}
        return app.test_client().post("/move", **sent).status_code

    monkeypatch.setattr(Runtime, "replay", hold_the_first)
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(status, 4001)
        running.wait(30)
        beside = [status(4001), status(4001), status(4000), status(4001, "127.0.1.2")]
        finish.set()
    assert beside == [second, second, 200, 200]
    assert [first.result(), status(4001)] == [200, 200]


def take_all(shared, client):
    taken = []
    try:
        while True:
            taken.append(shared.take(client))
    except Busy:
        return taken


@pytest.mark.parametrize(
    ("count", "per_worker", "shares"),
    [(1, 1, [1, 0, 0]), (2, 2, [1, 1, 0]), (8, 8, [4, 2, 1]), (8, 2, [1, 1, 0])],
)
def test_a_client_leaves_slots_for_others(count, per_worker, shares):
    shared = Slots(count, per_worker)
    assert [len(take_all(shared, client)) for client in (A, B, C)] == shares


def test_a_second_large_search_is_refused_before_it_has_cost_much():
    def nodes_until_refused(client):
        with pytest.raises(Busy), (effort := Effort(shared, Meter(client), 20_000)).metering():
            solve(Game(5, "freecell").board, "shortest")
        return effort.nodes

    shared = Slots(1, 1)
    shared.take(A)
    assert nodes_until_refused(A) < 3000 < 15_000 < nodes_until_refused(B)


def test_a_try_that_gives_up_within_the_free_nodes_needs_no_slot():
    shared = Slots(1, 1)
    shared.take(A)
    board = Game(1, VARIANTS["freecell"].with_rules(cells=0)).board
    with Effort(shared, Meter(B), 1000).metering():
        assert solve(board).verdict == "lost"


def test_a_holder_gives_way_to_a_client_that_was_refused(clock):
    shared = Slots(1, 1)
    slot = shared.take(A)
    assert not take_all(shared, A)
    shared.give_back(slot)
    slot = shared.take(A)
    assert not take_all(shared, B)
    shared.give_back(slot)
    clock.now += slots.RETRY_SECONDS
    assert not take_all(shared, A)
    shared.give_back(shared.take(B))
    assert take_all(shared, A)


def test_a_slot_is_not_kept_for_a_client_that_never_returns(clock):
    shared = Slots(1, 1)
    slot = shared.take(A)
    assert not take_all(shared, B)
    shared.give_back(slot)
    clock.now += 10
    assert take_all(shared, A)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_workers_see_each_others_slots_and_a_dead_ones_are_freed():
    shared = Slots(4, 4)
    assert len(take_all(shared, A)) == 2
    if not (child := os.fork()):
        os._exit(10 * len(take_all(shared, A)) + len(take_all(shared, B)))
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 1
    assert len(take_all(shared, C)) == 1


@pytest.fixture
def service(start):
    settings = {"EIGHTOFF_PROXIES": 1, "EIGHTOFF_RATE_LIMIT": 10**6, "EIGHTOFF_SEARCHES": 2}
    return start(Service, "--workers", "1", **settings)


def call(service, host, path, body=None):
    return service.call(path, body, headers={"X-Forwarded-For": f"127.0.1.{host}"})


@pytest.mark.slow
def test_a_flood_of_long_reviews_is_shed_and_moves_are_not(service):
    def review(deal):
        return call(service, 1, "/review", {"deal": deal, "history": LONG_GAME})

    with ThreadPoolExecutor(3) as pool:
        reviews = [pool.submit(review, deal) for deal in range(1, 9)]
        while not all(review.done() for review in reviews):
            assert call(service, 2, "/move", MOVE).status == 200
    replies = [review.result() for review in reviews]
    assert {reply.status for reply in replies} == {200, 503}
    assert all(int(reply.headers["Retry-After"]) for reply in replies if reply.status == 503)


@pytest.mark.slow
def test_one_clients_solves_leave_a_slot_for_anothers_reviews(service):
    heavy = "/solve?variant=freecell&goal=shortest&max_nodes=2000000&deal="
    with ThreadPoolExecutor(3) as pool:
        solves = [pool.submit(call, service, 1, f"{heavy}{deal}") for deal in (4, 5, 12)]
        wait_until(lambda: any(solve.done() for solve in solves))
        game = {"variant": "freecell", "deal": 5, "history": ["1a"], "max_nodes": 60_000}
        assert call(service, 2, "/review", game).status == 200
    assert 503 in [solve.result().status for solve in solves]


@pytest.mark.slow
def test_any_work_is_charged_whether_or_not_it_succeeds(service):
    def cost(host, path, body):
        return 10**6 - int(call(service, host, path, body).headers["RateLimit-Remaining"])

    cost(9, "/move", MOVE)
    move = cost(1, "/move", MOVE)
    assert cost(2, "/verify", {"deal": 1, "history": LONG_GAME}) > 2 * move
    assert cost(3, "/move", {"deal": 2, "history": LONG_GAME, "move": "zz"}) > 2 * move
    search = {"variant": "freecell", "deal": 5, "goal": "shortest", "max_nodes": 400_000}
    assert cost(4, "/solve", search) > 50 * move
