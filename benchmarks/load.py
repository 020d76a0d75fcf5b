"""/move under load: python -m benchmarks.load [ratio] [workers] [busy]"""

import itertools
import sys
import tempfile
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.traffic import send, write_games
from tests.servers import Process, RedisServer, Service, free_port

SECONDS = 3
# Limits are counted as usual, but never met.
SETTINGS = {"EIGHTOFF_RATE_LIMIT": 999_999_999}


def serve(folder, redis, workers, threads):
    size = ("--workers", workers, "--threads", threads)
    return Service(folder, *size, REDIS_URL=redis.url, **SETTINGS)


def fresh(service, folder, connections=4, seconds=SECONDS):
    """Games that no cache has seen, since a repeated one would find its checkpoints written."""
    bodies = write_games(folder, 50 * seconds)
    load = send(service.url, bodies, seconds, connections)
    assert load.requests < len(bodies.read_text().splitlines())
    return load


def ratio(folder, redis):
    port = free_port()
    command = [sys.executable, "-m", "gunicorn", "--no-control-socket", "-b", f"127.0.0.1:{port}"]
    command += ["--pythonpath", Path(__file__).parent, "bare:app"]
    with Process(command, port, folder), serve(folder, redis, 1, 1) as service:
        url = f"http://127.0.0.1:{port}"
        bodies = write_games(folder, 50)
        rounds = [(send(url, bodies, SECONDS, 4), fresh(service, folder)) for _ in range(9)]
    bare, ours = (median(load.per_second for load in side) for side in zip(*rounds, strict=True))
    shares = sorted(ours.per_second / bare.per_second for bare, ours in rounds)
    print(f"bare {bare:,.0f}/s; /move {ours:,.0f}/s")
    print(f"ratio: median {median(shares):.0%}, from {shares[0]:.0%} to {shares[-1]:.0%}")


def workers(folder, redis):
    """The sizes take turns, so that a slow spell on the machine falls on them all."""
    sizes = ((1, 1), (2, 1), (2, 8), (4, 8))
    with ExitStack() as stack:
        services = [stack.enter_context(serve(folder, redis, *size)) for size in sizes]
        rounds = [[fresh(service, folder, 16) for service in services] for _ in range(3)]
    print("| workers × threads | requests a second | p99, ms |\n" + "| --- " * 3 + "|")
    for size, loads in zip(sizes, zip(*rounds, strict=True), strict=True):
        rate, p99 = median(load.per_second for load in loads), median(load.p99_ms for load in loads)
        print(f"| {size[0]} × {size[1]} | {rate:,.0f} | {p99:.0f} |")


def busy(folder, redis):
    """Six clients ask for the largest searches, and try again 0.1 s after a refusal."""
    stop, deals, statuses = threading.Event(), itertools.count(1), Counter()

    def search(service):
        while not stop.is_set():
            question = {"variant": "freecell", "goal": "shortest", "max_nodes": 2_000_000}
            status = service.call("/solve", question | {"deal": next(deals)}).status
            statuses[status] += 1
            stop.wait(0.1 if status == 503 else 0)

    with serve(folder, redis, 2, 8) as service, ThreadPoolExecutor(6) as pool:
        quiet = fresh(service, folder, seconds=10)
        bodies = write_games(folder, 1000)
        for _ in range(6):
            pool.submit(search, service)
        try:
            loaded = send(service.url, bodies, 20, 4)
        finally:
            stop.set()
    for name, load in (("solver idle", quiet), ("solver busy", loaded)):
        print(f"{name}: /move {load.per_second:,.0f}/s, p99 {load.p99_ms:.1f} ms")
    print(f"/solve statuses: {dict(statuses)}")


if __name__ == "__main__":
    parts = {"ratio": ratio, "workers": workers, "busy": busy}
    with tempfile.TemporaryDirectory() as scratch, RedisServer(scratch) as server:
        for part in sys.argv[1:] or parts:
            parts[part](scratch, server)
