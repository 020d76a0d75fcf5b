"""Replay with and without Redis, and the checkpoint spacing: python -m benchmarks.replay"""

import tempfile
import time
from functools import partial
from statistics import median

from eightoff import Game, solve
from eightoff.cache import checkpoints
from eightoff.cache.redis_cache import RedisCache
from tests.games import wandering
from tests.servers import RedisServer

SPACINGS = (1, 4, 8, 16, 32, 1000)


def microseconds(work):
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1e6


def medians(trial, rounds):
    """A trial times each rival once, so that a slow spell on the machine falls on them all."""
    return [median(times) for times in zip(*(trial() for _ in range(rounds)), strict=True)]


def by_length(cache, redis, moves):
    def through_cache():
        checkpoints.replay(cache, Game(1), moves, "standard")

    redis.flushall()
    cold, cached = microseconds(through_cache), microseconds(through_cache)
    return microseconds(lambda: Game(1).replay(moves)), cold, cached


def by_spacing(cache, redis, lines, spacings=SPACINGS):
    def play(spacing):
        for deal, line in lines.items():
            for length in range(len(line)):
                checkpoints.replay(cache, Game(deal), line[:length], "standard", spacing)

    costs = []
    for spacing in spacings:
        redis.flushall()
        costs.append(microseconds(partial(play, spacing)) / sum(map(len, lines.values())))
    return costs


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, RedisServer(folder) as server:
        cache, redis = RedisCache(server.url), server.client()
        print("| moves | no cache, µs | cold, µs | cached, µs |\n" + "| --- " * 4 + "|")
        for length in (10, 32, 64, 100, 128, 1000, 10_000):
            times = medians(partial(by_length, cache, redis, wandering(length)), 300)
            print(f"| {length:,} | " + " | ".join(f"{cost:,.0f}" for cost in times) + " |")

        lines = {deal: solve(Game(deal).board).line for deal in range(1, 31)}
        costs = medians(partial(by_spacing, cache, redis, lines), 15)
        for spacing, cost in zip(SPACINGS, costs, strict=True):
            print(f"spacing {spacing}: {cost:.0f} µs a request over whole games")

        by_spacing(cache, redis, lines, [checkpoints.SPACING])
        sizes = [redis.memory_usage(key) for key in redis.scan_iter()]
        print(f"{sum(sizes) / len(sizes):.0f} bytes a cached position")
