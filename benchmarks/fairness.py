"""Moves beside another client's dear requests: python -m benchmarks.fairness [OPERATION…]"""

import argparse
import itertools
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import mean, median

from benchmarks.dearest import Dearest
from benchmarks.traffic import send, write_games
from eightoff.api import create_app
from eightoff.settings import Settings
from tests.servers import RedisServer, Service

QUIET_SECONDS, LOADED_SECONDS = 1, 3
CONNECTIONS = 8
# The moves need a large budget, and so do the operator's own routes.
MOVER, OPERATOR = "mover-key", "operator-key"


def keep_sending(service, address, requests, rate, stop):
    """It ignores Retry-After on a 503, and stops only once its minute's points are spent."""
    statuses = Counter()
    with closing(HTTPConnection("127.0.0.1", service.port, timeout=60)) as connection:
        while not stop.is_set() and not statuses[429]:
            started, (method, path, body, token) = time.monotonic(), requests()
            headers = {"X-Forwarded-For": address, "Authorization": f"Bearer {token}"}
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            reply.read()
            statuses[reply.status] += 1
            pause = 0.1 if reply.status == 503 else CONNECTIONS / rate
            stop.wait(started + pause - time.monotonic())
    return statuses


def under_load(service, dearest, name, address, rate, moves):
    # Made beforehand, since the sender shares the cores.
    requests = itertools.cycle([dearest.request(name, turn) for turn in range(120)]).__next__
    stop = threading.Event()
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        senders = [
            pool.submit(keep_sending, service, address, requests, rate, stop)
            for _ in range(CONNECTIONS)
        ]
        try:
            load = moves(LOADED_SECONDS)
        finally:
            stop.set()
    return load, sum((sender.result() for sender in senders), Counter())


def main(folder, redis, names, rounds, rate):
    bodies = write_games(folder, 200)
    settings = {"EIGHTOFF_API_KEYS": f"{MOVER},{OPERATOR}"}
    settings |= {"EIGHTOFF_RATE_LIMIT": Settings().rate_limit, "REDIS_URL": redis.url}
    with Service(folder, "--workers", 2, **settings) as service:
        dearest = Dearest(service, create_app(Settings(data_dir=Path(folder, "unused"))), OPERATOR)

        def moves(seconds):
            """wrk's run fails on any error, and on a reply that takes two seconds."""
            return send(service.url, bodies, seconds, 4, token=MOVER)

        print("| operation | moves kept | their p99, ms | its statuses |\n" + "| --- " * 4 + "|")
        shares, before = {}, moves(QUIET_SECONDS)
        # A new address has a whole minute's points to spend at once.
        addresses = (f"127.0.1.{number}" for number in itertools.count(1))
        for name in names or dearest.operations:
            kept, tails, statuses = [], [], Counter()
            for address in itertools.islice(addresses, rounds):
                loaded, answered = under_load(service, dearest, name, address, rate, moves)
                after = moves(QUIET_SECONDS)
                kept.append(loaded.per_second / mean((before.per_second, after.per_second)))
                tails.append(loaded.p99_ms)
                statuses, before = statuses + answered, after
            shares[name] = median(kept)
            figures = (
                f"{shares[name]:.0%} ({min(kept):.0%} to {max(kept):.0%}) | {median(tails):.0f}"
            )
            seen = ", ".join(f"{count} × {status}" for status, count in sorted(statuses.items()))
            print(f"| {name} | {figures} | {seen} |", flush=True)
    worst = min(shares, key=shares.get)
    print(f"least kept: {shares[worst]:.0%}, under {worst}; no move failed")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("operations", nargs="*")
    # Which worker accepts which connection is luck, and can halve or double one round's figure.
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--rate", type=int, default=200, help="the most that it sends a second")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, RedisServer(scratch) as server:
        main(scratch, server, asked.operations, asked.rounds, asked.rate)
