"""Replay with and without Redis, and the checkpoint spacing: python -m benchmarks.replay"""

import tempfile
import time
from statistics import median

from eightoff import Game, solve
from eightoff.storage import checkpoints
from eightoff.storage.redis_cache import RedisCache
from tests.games import wandering
from tests.servers import RedisServer


def microseconds(work, before=lambda: None, rounds=200):
    times = []
    for _ in range(rounds):
        before()
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return median(times) * 1e6


def by_length(cache, redis, length):
    moves = wandering(length)

    def through_cache():
        checkpoints.replay(cache, Game(1), moves, "standard")

    plain = microseconds(lambda: Game(1).replay(moves))
    cold, warm = microseconds(through_cache, redis.flushall), microseconds(through_cache)
    print(f"| {length:,} | {plain:,.0f} | {cold:,.0f} | {warm:,.0f} |")


def by_spacing(cache, redis, spacing, lines):
    def play():
        for deal, line in lines.items():
            for length in range(len(line)):
                checkpoints.replay(cache, Game(deal), line[:length], "standard", spacing)

    return microseconds(play, redis.flushall, rounds=5) / sum(map(len, lines.values()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, RedisServer(folder) as server:
        cache, redis = RedisCache(server.url), server.client()
        print("| moves | no cache, µs | cold, µs | cached, µs |\n" + "| --- " * 4 + "|")
        for length in (10, 32, 48, 64, 100, 1000, 10_000):
            by_length(cache, redis, length)

        lines = {deal: solve(Game(deal).board).line for deal in range(1, 101)}
        for spacing in (1, 4, 8, 16, 32, 1000):
            cost = by_spacing(cache, redis, spacing, lines)
            print(f"spacing {spacing}: {cost:.0f} µs a request over whole games")

        by_spacing(cache, redis, checkpoints.SPACING, lines)
        sizes = [redis.memory_usage(key) for key in redis.scan_iter()]
        print(f"{sum(sizes) / len(sizes):.0f} bytes a cached position")
