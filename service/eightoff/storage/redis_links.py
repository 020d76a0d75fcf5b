"""Sends commands to one Redis or to a Redis Cluster, whichever a URL leads to."""

import threading
from collections.abc import Callable, Sequence
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

TIMEOUT_SECONDS = 0.25

Command = tuple[str | bytes | int, ...]
Link = Callable[[Sequence[Command]], list[Any]]
"""Runs commands in one round trip, and returns their replies."""


def one_try(timeout: float) -> dict[str, Any]:
    """Client options. redis-py retries by default, which would turn one time-out into many."""
    return {
        "socket_timeout": timeout,
        "socket_connect_timeout": timeout,
        "retry": Retry(NoBackoff(), 0),
    }


def connect(url: str) -> Link:
    options = one_try(TIMEOUT_SECONDS)
    with redis.Redis.from_url(url, **options) as client:
        if not client.info("cluster").get("cluster_enabled"):
            return _Server(client.connection_pool)
    cluster = redis.RedisCluster.from_url(url, **options)
    cluster.ping(target_nodes=redis.RedisCluster.PRIMARIES)
    return _Cluster(cluster)


class _Server:
    """Each thread has its own connection: redis-py's client and pool cost more than the trip."""

    def __init__(self, pool: redis.ConnectionPool) -> None:
        self._pool = pool
        self._threads = threading.local()

    def __call__(self, commands: Sequence[Command]) -> list[Any]:
        if connection := getattr(self._threads, "connection", None):
            try:
                return _exchange(connection, commands)
            except redis.ConnectionError:
                pass  # Redis may only have closed a connection that sat idle.
        self._threads.connection = self._pool.connection_class(**self._pool.connection_kwargs)
        return _exchange(self._threads.connection, commands)


def _exchange(connection: Any, commands: Sequence[Command]) -> list[Any]:
    connection.send_packed_command(connection.pack_commands(commands), check_health=False)
    replies, refusal = [], None
    # Every reply is read, even after a refusal, so that none is left for the next caller.
    for _ in commands:
        try:
            replies.append(connection.read_response())
        except redis.ResponseError as error:
            refusal = error
    if refusal:
        raise refusal
    return replies


class _Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client

    def __call__(self, commands: Sequence[Command]) -> list[Any]:
        if len(commands) == 1:
            return [self._client.execute_command(*commands[0])]
        pipeline = self._client.pipeline()
        for command in commands:
            pipeline.execute_command(*command)
        replies: list[Any] = pipeline.execute()
        return replies
