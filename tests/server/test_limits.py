"""Rate limits and forwarded addresses."""

import os

import pytest

from eightoff import Game, solve
from eightoff.server.allowances import DAY, Allowance
from eightoff.server.clients import SERVICE
from eightoff.server.meter import Meter
from eightoff.server.searches import Effort
from eightoff.server.slots import Slots
from eightoff.settings import Settings
from tests.ranked import KEY, line

pytestmark = pytest.mark.slow


def allowed(client, calls, path="/variants", **options):
    return sum(client.get(path, **options).status_code == 200 for _ in range(calls))


def test_a_client_is_refused_until_the_minute_ends(make_client, minute, least_price):
    client = make_client(rate_limit=5)
    assert allowed(client, 8) == 5
    refused = client.get("/variants")
    assert (refused.json["code"], refused.headers["Retry-After"]) == ("rate_limited", "45")
    assert allowed(client, 1, "/health") == 1
    assert allowed(client, 1, environ_base={"REMOTE_ADDR": "127.0.0.2"}) == 1
    minute.now += 45
    assert allowed(client, 8) == 5


def test_replicas_share_a_limit_and_keep_one_when_redis_is_down(
    make_client, redis_server, minute, least_price
):
    replicas = [make_client(rate_limit=300, redis_url=redis_server.url) for _ in range(2)]
    assert 300 <= sum(allowed(replicas[turn % 2], 1) for turn in range(400)) <= 306
    redis_server.kill()
    minute.now += 60
    assert allowed(replicas[0], 320) == 300


def test_solver_work_weighs_more(make_client, minute):
    client = make_client(rate_limit=50)
    assert allowed(client, 2, "/solve?deal=5&variant=freecell&goal=shortest&max_nodes=400000") == 1


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_workers_share_an_allowance_without_redis(minute):
    allowance = Allowance(DAY, 1000, None, None)
    if not (worker := os.fork()):
        allowance.charge(SERVICE, 600)
        os._exit(0)
    os.waitpid(worker, 0)
    assert allowance.charge(SERVICE, 100).remaining == 300
    minute.now += DAY
    assert allowance.charge(SERVICE, 100).remaining == 900


def test_a_class_signs_up_and_plays_for_a_minute_from_one_address(make_client, minute, least_price):
    client, moves = make_client(rate_limit=Settings().rate_limit), line(1)
    replies = [client.post("/players", json={"name": f"Pupil {n}"}) for n in range(200)]
    for turn in range(30):
        game = {"deal": 1, "history": moves[:turn]}
        replies += [client.post("/move", json=game | {"move": moves[turn]}) for _ in range(200)]
        replies += [client.post("/hint", json=game) for _ in range(10)]
    assert {reply.status_code for reply in replies} == {200, 201}
    # The rest is for saving games, and for machines on which requests cost more than their least.
    assert int(replies[-1].headers["RateLimit-Remaining"]) > 0.75 * Settings().rate_limit


def test_an_address_stores_only_so_much_a_day(make_client, minute):
    client = make_client(rate_limit=10**6, storage_limit=50_000, api_keys=(KEY,))

    def sign_up(name="x", **options):
        return client.post("/players", json={"name": name}, **options)

    assert [sign_up(name).status_code for name in ("", "", "a", "b")] == [422, 422, 201, 201]
    refused, wait = sign_up(), DAY - minute.now % DAY
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, str(wait))
    assert "may store 0.05 MB of games a day" in refused.json["detail"]
    assert allowed(client, 1) == 1
    assert sign_up(environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 201
    by_operator = [sign_up(headers={"Authorization": f"Bearer {KEY}"}) for _ in range(4)]
    assert {reply.status_code for reply in by_operator} == {201}
    minute.now += wait
    assert sign_up().status_code == 201


@pytest.mark.parametrize(
    ("text", "limit"), [("", 10**8), ("5", 5 * 10**6), ("20 MB", 2 * 10**7), ("Off", None)]
)
def test_the_storage_limit_is_set_in_megabytes(text, limit):
    assert Settings.from_env({"EIGHTOFF_STORAGE_LIMIT": text}).storage_limit == limit


def test_a_bot_can_follow_hints_through_ten_games_in_a_minute(make_client, minute):
    client = make_client(rate_limit=Settings().rate_limit)
    for deal in range(1, 11):
        game = {"deal": deal, "history": []}
        while move := client.post("/hint", json=game).json["move"]:
            reply = client.post("/move", json=game | {"move": move["move"], "auto": True})
            game["history"] = reply.json["history"]
        assert reply.json["status"] == "won"


@pytest.mark.parametrize(
    ("proxies", "forwarded", "clients"),
    [
        (None, "127.0.1.{}", 3),
        (None, "127.0.1.{}, 127.0.0.9", 1),
        (0, "127.0.1.{}", 1),
        (1, "127.0.1.{}", 3),
        (1, "127.0.1.{}, 127.0.0.9", 1),
        (2, "127.0.1.{}, 127.0.0.9", 3),
        (2, "127.0.1.{}", 1),
        (1, "127.0.1.{}:50123", 3),
        (1, "127.0.1.1:5012{}", 1),
        (1, "[2001:db8:{}::1]:50123", 3),
        (1, "[2001:db8:{}::1]", 3),
        (1, "2001:db8::{}", 1),
        (1, "2001:db8:{}::1", 3),
    ],
)
def test_only_configured_proxies_are_believed(
    make_client, minute, least_price, proxies, forwarded, clients
):
    client = make_client(rate_limit=1, proxies=proxies)
    headers = [{"X-Forwarded-For": forwarded.format(n)} for n in range(3)]
    assert sum(allowed(client, 1, headers=sent) for sent in headers) == clients


@pytest.mark.parametrize(
    ("peer", "clients"),
    [("::1", 3), ("::ffff:127.0.0.1", 3), ("", 3), ("192.0.2.1", 1), ("2001:db8::1", 1)],
)
def test_by_default_only_a_local_peer_is_a_proxy(make_client, minute, least_price, peer, clients):
    client, peer = make_client(rate_limit=1), {"REMOTE_ADDR": peer}
    headers = [{"X-Forwarded-For": f"127.0.1.{n}"} for n in range(3)]
    assert sum(allowed(client, 1, headers=sent, environ_base=peer) for sent in headers) == clients


@pytest.mark.parametrize("free_nodes", [0, 700, 10**6])
def test_metering_never_changes_an_answer(free_nodes):
    with Effort(Slots(1, 1), Meter(SERVICE), free_nodes).metering():
        metered = solve(Game(5).board, "shortest")
    assert metered == solve(Game(5).board, "shortest")
