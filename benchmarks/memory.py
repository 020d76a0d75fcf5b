"""Memory of the largest search, and over a soak (Linux): python -m benchmarks.memory"""

import itertools
import json
import random
import re
import tempfile
from http.client import HTTPConnection
from pathlib import Path

from benchmarks.traffic import moves_of
from eightoff.solver.solving import MAX_NODES
from tests.servers import RedisServer, Service

REQUESTS = 200_000


def megabytes(service, field="VmRSS"):
    (worker,) = service.workers
    return (
        int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{worker}/status").read_text())[1]) / 1024
    )


def largest_search(service):
    service.call("/hint?deal=1")
    before = megabytes(service)
    for deal in (4, 5, 8, 12, 1):
        question = {"variant": "freecell", "deal": deal, "goal": "shortest", "max_nodes": MAX_NODES}
        assert service.call("/solve", question).status == 200
    peak, after = megabytes(service, "VmHWM") - before, megabytes(service) - before
    print(f"five searches of {MAX_NODES:,} nodes: peak +{peak:.0f} MB, afterwards +{after:.0f} MB")


def mixed_requests():
    chance = random.Random(0)
    for deal in itertools.count(1):
        for body in moves_of(deal):
            game = {"deal": deal, "history": body["history"]}
            yield chance.choices(
                [
                    ("/move", body),
                    ("/deal", game),
                    ("/hint", game),
                    ("/move", game | {"move": f"bad {chance.random()}"}),
                    ("/verify", game),
                    ("/analyze", game | {"max_nodes": 30_000}),
                    ("/players", {"name": f"Player {deal}"}),
                    (f"/leaderboard?by=moves&deal={deal}", None),
                    (f"/missing/{chance.random()}", None),
                ],
                weights=[60, 10, 10, 5, 5, 1, 1, 5, 3],
            )[0]


def soak(service):
    connection = HTTPConnection("127.0.0.1", service.port, timeout=60)
    sizes = []
    for sent, (path, body) in enumerate(itertools.islice(mixed_requests(), REQUESTS), 1):
        connection.request("POST" if body else "GET", path, body and json.dumps(body).encode())
        reply = connection.getresponse()
        assert reply.read()
        assert reply.status < 500
        if sent % (REQUESTS // 10) == 0:
            sizes.append(round(megabytes(service)))
    print(f"worker's MB after each {REQUESTS // 10:,} requests: {sizes}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, RedisServer(folder) as redis:
        for measure in (largest_search, soak):
            settings = {"REDIS_URL": redis.url, "EIGHTOFF_RATE_LIMIT": 999_999_999}
            with Service(folder, "--workers", 1, **settings) as running:
                measure(running)
