"""The cache on Redis or Redis Cluster, behind a circuit breaker."""

import logging
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import redis
from redis.backoff import NoBackoff
from redis.exceptions import OutOfMemoryError
from redis.retry import Retry

from eightoff.storage.cache import CacheState

EXPIRY_SECONDS = 6 * 3600
TIMEOUT_SECONDS = 0.25
PROBE_SECONDS = 0.5

Client = redis.Redis | redis.RedisCluster
T = TypeVar("T")

log = logging.getLogger(__name__)


class RedisCache:
    """After a failure every call is an instant miss, until a background probe reconnects."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._client: Client | None = None
        self._started = False
        self._lock = threading.Lock()

    def get(self, keys: Sequence[str]) -> Sequence[bytes | None]:
        entries: Any = self._call(lambda client: client.mget(keys))
        return entries or [None] * len(keys)

    def put(self, entries: Mapping[str, bytes]) -> None:
        def write(client: Client) -> None:
            pipeline = client.pipeline(transaction=False)
            for key, entry in entries.items():
                pipeline.set(key, entry, ex=EXPIRY_SECONDS)
            pipeline.execute()

        self._call(write)

    def add(self, key: str, amount: int, expiry_seconds: int) -> int | None:
        """Add to a counter and return its new value; None when Redis cannot say."""

        def count(client: Client) -> Any:
            pipeline = client.pipeline(transaction=False)
            pipeline.incrby(key, amount)
            pipeline.expire(key, expiry_seconds)
            return pipeline.execute()[0]

        return self._call(count)

    def state(self) -> CacheState:
        return "ok" if self._call(lambda client: client.ping()) else "down"

    def _call(self, command: Callable[[Client], T]) -> T | None:
        client = self._client or self._start()
        if client is None:
            return None
        try:
            return command(client)
        except OutOfMemoryError:
            # A full Redis still serves what it holds.
            return None
        except Exception as error:  # A cluster client raises more than RedisError.
            with self._lock:
                if self._client is client:
                    self._trip(error)
            return None

    def _start(self) -> Client | None:
        """Connect on first use, which is after gunicorn has forked."""
        with self._lock:
            if not self._started:
                self._started = True
                try:
                    self._client = _connect(self._url)
                except Exception as error:
                    self._trip(error)
            return self._client

    def _trip(self, error: Exception) -> None:
        log.warning("The cache is down (%s); replaying without it.", type(error).__name__)
        self._client = None
        threading.Thread(target=self._probe, name="cache-probe", daemon=True).start()

    def _probe(self) -> None:
        while True:
            time.sleep(PROBE_SECONDS)
            try:
                self._client = _connect(self._url)
            except Exception:
                continue
            log.info("The cache is back.")
            return


def _connect(url: str) -> Client:
    # redis-py retries by default, which would turn one time-out into many.
    options: dict[str, Any] = {
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "retry": Retry(NoBackoff(), 0),
    }
    client = redis.Redis.from_url(url, **options)
    if not client.info("cluster").get("cluster_enabled"):
        return client
    client.close()
    cluster = redis.RedisCluster.from_url(url, **options)
    cluster.ping(target_nodes=redis.RedisCluster.PRIMARIES)
    return cluster
