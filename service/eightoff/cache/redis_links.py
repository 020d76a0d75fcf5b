"""redis-py clients that give up in time, whatever the server or the name service does."""

import socket
import threading
from concurrent.futures import Future
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry


def redis_client(url: str, timeout: float) -> redis.Redis:
    """A client that has yet to connect."""
    return redis.Redis.from_pool(redis.ConnectionPool(**_options(url, timeout)))


def cluster_client(url: str, timeout: float) -> redis.RedisCluster:
    """A client that has asked the URL's node for the others."""
    options = _options(url, timeout)
    # A cluster has one database, and its client refuses to be told even that.
    options.pop("db", None)
    return redis.RedisCluster(**options)


def _options(url: str, timeout: float) -> dict[str, Any]:
    options: dict[str, Any] = {
        "socket_timeout": timeout,
        "socket_connect_timeout": timeout,
        # redis-py retries by default, which would turn one time-out into many.
        "retry": Retry(NoBackoff(), 0),
    }
    options |= parse_url(url)  # type: ignore[no-untyped-call]
    kind = options.get("connection_class", redis.Connection)
    options["connection_class"] = _PROMPT.get(kind, kind)
    return options


class _Connection(redis.Connection):
    """No socket time-out covers looking up a name, so that is left to a thread of its own."""

    def _connect(self) -> socket.socket:
        opened: Future[socket.socket] = Future()
        connect = super()._connect

        def run() -> None:
            try:
                opened.set_result(connect())  # type: ignore[no-untyped-call]
            except Exception as error:
                opened.set_exception(error)

        threading.Thread(target=run, name="redis-connect", daemon=True).start()
        return opened.result(self.socket_connect_timeout)


class _TlsConnection(redis.SSLConnection, _Connection):
    pass


_PROMPT = {redis.Connection: _Connection, redis.SSLConnection: _TlsConnection}
