"""Replicas that stop and start behind the shipped nginx."""

import socketserver
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.deploy.nginx import Nginx
from tests.servers import Service, http, wait_until

pytestmark = pytest.mark.slow

REQUESTS = {
    "/move": ({"deal": 1, "move": "8e"}, 200),
    "/players": ({"name": "Player one"}, 201),
    "/variants": (None, 200),
}


@pytest.mark.parametrize("threads", [1, 4])
def test_a_rolling_restart_drops_no_request(start, threads):
    replicas = [start(Service, "--workers", "1", "--threads", threads) for _ in range(2)]
    nginx = start(Nginx, *(replica.port for replica in replicas))
    done, seen = threading.Event(), {path: Counter() for path in REQUESTS}

    def keep_calling(path):
        while not done.wait(0.02):
            seen[path][http(nginx.url + path, REQUESTS[path][0]).status] += 1

    def let_calls_through():
        before = {path: counts.total() for path, counts in seen.items()}
        wait_until(lambda: all(seen[path].total() > before[path] + 3 for path in seen))

    with ThreadPoolExecutor(len(REQUESTS)) as pool:
        callers = [pool.submit(keep_calling, path) for path in REQUESTS]
        try:
            for replica in replicas:
                let_calls_through()
                replica.process.terminate()
                assert replica.process.wait(40) == 0
                let_calls_through()
                replica.start()
        finally:
            done.set()
    assert [caller.exception() for caller in callers] == [None] * len(REQUESTS)
    for path, (_, status) in REQUESTS.items():
        assert list(seen[path]) == [status], nginx.log


@pytest.fixture
def dying_replica():
    """Reads each request, and then closes as if it had been killed."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            server.received.append(self.request.recv(2**16))

    with socketserver.TCPServer(("127.0.0.1", 0), Handler) as server:
        server.received = []
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("prefix", ["", "/games/solitaire", "/tournaments"])
def test_only_what_is_safe_to_repeat_is_replayed(start, dying_replica, prefix):
    port = dying_replica.server_address[1]
    nginx = start(Nginx, port, port)

    def times_sent(path, body, method=None):
        dying_replica.received.clear()
        reply = http(nginx.url + prefix + path, body, method=method)
        assert (reply.status, reply.headers["Cache-Control"]) == (503, "no-store")
        return len(dying_replica.received)

    unsafe = ["/players", "/players/1/token", "/tournaments", "/later/route"]
    assert [times_sent(path, {}) for path in unsafe] == [1] * len(unsafe)
    safe = ["/move", "/games", "/scores", "/tournaments/1/games", "/puzzles/1/moves"]
    assert [times_sent(path, {}) for path in safe] == [2] * len(safe)
    assert times_sent("/leaderboard", None) == 2
    assert [times_sent(path, {}, "PATCH") for path in ("/players/1", "/tournaments/1")] == [1, 2]
    assert [times_sent("/games/1", {}, method) for method in ("PUT", "DELETE")] == [2, 2]


def test_what_cannot_be_replayed_never_leaves_a_connection_to_keep(start, dying_replica):
    nginx = start(Nginx, dying_replica.server_address[1])
    for path in ("/players", "/move"):
        http(nginx.url + path, {})
    assert [b"Connection: close" in sent for sent in dying_replica.received] == [True, False]
