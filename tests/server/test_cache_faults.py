"""The service under gunicorn, while its Redis misbehaves."""

import itertools
import signal
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from eightoff.cache.redis_cache import RedisCache
from tests.games import wandering
from tests.servers import RedisServer, Service, free_port, wait_until

pytestmark = pytest.mark.slow

HITS = 'eightoff_cache_lookups_total{kind="position",result="hit"}'
GAMES = 12


def cache_state(service):
    return service.call("/health").json["cache"]


@pytest.fixture
def play(live):
    """Checks replies against a service with no Redis. A worker remembers games, so each is new."""
    deals = itertools.count(1)

    def play(*services):
        for deal in itertools.islice(deals, GAMES):
            game = {"deal": deal, "history": wandering(70), "move": "1k"}
            for service in services:
                reply = service.call("/move", game)
                assert (reply.status, reply.body) == (200, live.call("/move", game).body)
        assert services[0].call("/hint?deal=2").body == live.call("/hint?deal=2").body

    return play


@pytest.mark.parametrize("fault", ["refused", "hung"])
def test_play_carries_on_and_goes_back_to_the_cache(start, redis_server, play, fault):
    service = start(Service, "--workers", "1", REDIS_URL=redis_server.url)
    play(service)
    if fault == "hung":
        redis_server.signal(signal.SIGSTOP)
    else:
        redis_server.kill()
    play(service)
    assert service.call("/health").json["status"] == "degraded"
    # Each call that waits for a time-out logs this, so one request paid and the rest did not.
    assert service.log.count("The cache is down") == 1

    if fault == "hung":
        redis_server.signal(signal.SIGCONT)
    else:
        redis_server.start()
    wait_until(lambda: cache_state(service) == "ok")
    redis_server.client().flushall()
    play(service)
    assert redis_server.client().dbsize() == 2 * GAMES + 1


def test_starting_before_the_cache_does(start, redis_server, play):
    redis_server.kill()
    service = start(Service, "--workers", "1", REDIS_URL=redis_server.url)
    play(service)
    assert cache_state(service) == "down"
    redis_server.start()
    wait_until(lambda: cache_state(service) == "ok")


def test_a_full_cache(start, redis_server, play):
    redis = redis_server.client()
    service = start(Service, "--workers", "1", REDIS_URL=redis_server.url)
    redis.config_set("maxmemory", 1)
    play(service)
    assert redis.dbsize() == 0
    redis.config_set("maxmemory", 0)
    play(service)
    assert redis.dbsize()


@pytest.fixture
def cluster(start):
    options = ["--cluster-enabled", "yes", "--cluster-require-full-coverage", "no"]
    nodes = [start(RedisServer, *options, "--cluster-port", free_port()) for _ in range(3)]
    create = ["redis-cli", "--cluster", "create", *(f"127.0.0.1:{node.port}" for node in nodes)]
    subprocess.run([*create, "--cluster-yes"], check=True, capture_output=True, timeout=60)
    clients = [node.client() for node in nodes]
    wait_until(lambda: all(c.cluster("info")["cluster_state"] == "ok" for c in clients))
    return nodes


@pytest.mark.parametrize("fault", ["refused", "hung"])
def test_a_cluster_that_loses_a_node_is_skipped_until_it_is_whole(start, cluster, play, fault):
    nodes, clients = cluster, [node.client() for node in cluster]
    limit = {"EIGHTOFF_RATE_LIMIT": "5000"}
    service, other = (
        start(Service, "--workers", "1", REDIS_URL=nodes[0].url, **limit) for _ in range(2)
    )
    play(other, service)
    assert all(client.dbsize() for client in clients)
    assert service.metric(HITS) == 12

    lost = nodes[0]
    lost.signal(signal.SIGSTOP) if fault == "hung" else lost.kill()
    play(other, service)
    assert cache_state(service) == "down"
    assert service.log.count("The cache is down") == 1

    lost.signal(signal.SIGCONT) if fault == "hung" else lost.start()
    wait_until(lambda: cache_state(service) == "ok")
    wait_until(lambda: cache_state(other) == "ok")
    hits = service.metric(HITS)
    play(other, service)
    assert service.metric(HITS) == hits + GAMES


def test_a_cluster_heals_when_the_node_in_the_url_is_replaced(cluster):
    cache, clients = RedisCache(f"{cluster[0].url}/0"), [node.client() for node in cluster]
    assert cache.state() == "ok"
    lost, heir = (client.cluster("myid") for client in clients[:2])
    spans = clients[0].cluster("nodes")[f"127.0.0.1:{cluster[0].port}"]["slots"]
    cluster[0].kill()
    assert cache.state() == "down"
    for client in clients[1:]:
        pipeline = client.pipeline(transaction=False)
        for slot in range(int(spans[0][0]), int(spans[0][1]) + 1):
            pipeline.cluster("setslot", slot, "node", heir)
        pipeline.cluster("forget", lost).execute()
    wait_until(lambda: cache.state() == "ok")
    cache.put({"b": b"kept"})
    assert cache.get(["b"]) == [b"kept"]


def test_keys_follow_their_slot_to_another_node(cluster):
    cache, clients = RedisCache(cluster[0].url), [node.client() for node in cluster]
    assert cache.state() == "ok"
    slot = clients[0].cluster("keyslot", "b")
    assert slot < 5000, "The first node holds it."
    for client in reversed(clients):
        client.cluster("setslot", slot, "node", clients[2].cluster("myid"))
    wait_until(lambda: cache.put({"b": b"moved"}) or clients[2].get("b") == b"moved")
    assert cache.get(["b"]) == [b"moved"]


def test_an_acl_without_dangerous_commands(redis_server):
    redis_server.client().execute_command("ACL SETUSER careful on >word ~* +@all -@dangerous")
    cache = RedisCache(redis_server.url.replace("//", "//careful:word@"))
    cache.put({"key": b"value"})
    assert (cache.get(["key"]), cache.add("count", 2, 60), cache.state()) == ([b"value"], 2, "ok")


@pytest.mark.parametrize("connected", [False, True])
def test_a_stalled_name_lookup_is_a_miss(redis_server, monkeypatch, connected):
    cache, answer, look_up = RedisCache(redis_server.url), threading.Event(), socket.getaddrinfo
    if connected:
        assert cache.state() == "ok"
        redis_server.client().client_kill_filter(_type="normal")
    monkeypatch.setattr("socket.getaddrinfo", lambda *name: answer.wait(60) and look_up(*name))
    with ThreadPoolExecutor(1) as pool:
        try:
            assert pool.submit(cache.get, ["key"]).result(20) == [None]
            assert cache.state() == "down"
        finally:
            answer.set()
    wait_until(lambda: cache.state() == "ok")


def test_tls_and_a_password(start, tls_redis, play):
    _, port, certificate = tls_redis("pass/word")
    url = f"rediss://:pass%2Fword@127.0.0.1:{port}/0?ssl_ca_certs={certificate}"
    service = start(Service, "--workers", "1", REDIS_URL=url)
    wait_until(lambda: service.call("/health").json["status"] == "ok")
    play(service)
    assert "pass/word" not in service.log
    assert "pass%2Fword" not in service.log


def test_a_cluster_with_tls_and_a_password(start, key_pair):
    (certificate, key), port = key_pair, free_port()
    options = ["--cluster-enabled", "yes", "--cluster-port", free_port(), "--tls-cluster", "yes"]
    options += ["--tls-port", port, "--tls-cert-file", certificate, "--tls-key-file", key]
    options += ["--tls-ca-cert-file", certificate, "--tls-auth-clients", "no"]
    node = start(RedisServer, *options, "--cluster-announce-ip", "127.0.0.1").client()
    node.execute_command("CLUSTER ADDSLOTSRANGE 0 16383")
    node.config_set("requirepass", "word")
    cache = RedisCache(f"rediss://:word@127.0.0.1:{port}?ssl_ca_certs={certificate}")
    wait_until(lambda: cache.state() == "ok")
    cache.put({"key": b"value"})
    assert (cache.get(["key"]), cache.add("count", 2, 60)) == ([b"value"], 2)
