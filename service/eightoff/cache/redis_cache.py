"""The cache on Redis or Redis Cluster, behind a circuit breaker."""

import logging
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from redis import RedisCluster
from redis.exceptions import ClusterDownError, OutOfMemoryError, ResponseError

from eightoff.cache.cache import CacheState
from eightoff.cache.redis_links import cluster_client, redis_client

EXPIRY_SECONDS = 6 * 3600
TIMEOUT_SECONDS = 0.25
PROBE_SECONDS = 0.5

log = logging.getLogger(__name__)


class RedisCache:
    """After a fault every key is an instant miss, until a background probe finds Redis well."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._client: Any = None
        self._started = self._up = False
        self._lock = threading.Lock()

    def get(self, keys: Sequence[str]) -> Sequence[bytes | None]:
        """The keys must share a `{group}`."""
        return self._call(lambda redis: redis.mget(keys)) or [None] * len(keys)

    def put(self, entries: Mapping[str, bytes]) -> None:
        def write(redis: Any) -> None:
            pipeline = redis.pipeline(transaction=False)
            for key, entry in entries.items():
                pipeline.set(key, entry, ex=EXPIRY_SECONDS)
            pipeline.execute()

        self._call(write)

    def add(self, key: str, amount: int, expiry_seconds: int) -> int | None:
        """Add to a counter and return its new value; None when Redis cannot say."""

        def count(redis: Any) -> Any:
            pipeline = redis.pipeline(transaction=False)
            return pipeline.incrby(key, amount).expire(key, expiry_seconds).execute()[0]

        total: int | None = self._call(count)
        return total

    def state(self) -> CacheState:
        return "ok" if self._call(_ping) else "down"

    def _call(self, command: Callable[[Any], Any]) -> Any:
        """The command's result, or None on any failure."""
        if not self._started:
            self._start()
        if not self._up:
            return None
        try:
            return command(self._client)
        except OutOfMemoryError:
            # A full Redis still serves what it has.
            return None
        except Exception as error:  # Nothing that a cache does may fail a request.
            with self._lock:
                if self._up:
                    self._trip(error)
            return None

    def _start(self) -> None:
        """Connect on first use, which is after gunicorn has forked."""
        with self._lock:
            if not self._started and (fault := self._connect()):
                self._trip(fault)
            self._started = True

    def _trip(self, fault: Exception) -> None:
        self._up = False
        log.warning("The cache is down (%s); replaying without.", type(fault).__name__)
        threading.Thread(target=self._probe, name="cache-probe", daemon=True).start()

    def _probe(self) -> None:
        time.sleep(PROBE_SECONDS)
        while self._connect():
            time.sleep(PROBE_SECONDS)
        log.info("The cache is back.")

    def _connect(self) -> Exception | None:
        """Go back to using Redis if it is well, or else return the fault."""
        try:
            # A cluster's client is kept, since it knows other nodes than the one in the URL.
            if not isinstance(self._client, RedisCluster):
                self._client = _open(self._url)
            _ping(self._client)
        except Exception as error:
            return error
        self._up = True
        return None


def _open(url: str) -> Any:
    client = redis_client(url, TIMEOUT_SECONDS)
    try:
        # Not INFO, which a careful ACL forbids.
        client.cluster("slots")
    except ResponseError:
        return client
    client.close()
    return cluster_client(url, TIMEOUT_SECONDS)


def _ping(redis: Any) -> bool:
    if not isinstance(redis, RedisCluster):
        return bool(redis.ping())
    redis.ping(target_nodes=RedisCluster.PRIMARIES)
    if redis.cluster_info()["cluster_state"] != "ok":
        raise ClusterDownError("")
    return True
