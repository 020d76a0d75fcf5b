"""The cache on Redis or Redis Cluster, behind a circuit breaker."""

import logging
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from redis.exceptions import OutOfMemoryError

from eightoff.storage.cache import CacheState
from eightoff.storage.redis_links import Command, Link, connect

EXPIRY_SECONDS = 6 * 3600
PROBE_SECONDS = 0.5

log = logging.getLogger(__name__)


class RedisCache:
    """After a failure every call is an instant miss, until a background probe reconnects."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._link: Link | None = None
        self._started = False
        self._lock = threading.Lock()

    def get(self, keys: Sequence[str]) -> Sequence[bytes | None]:
        return self._run(("MGET", *keys)) or [None] * len(keys)

    def put(self, entries: Mapping[str, bytes]) -> None:
        self._run(*(("SET", key, entry, "EX", EXPIRY_SECONDS) for key, entry in entries.items()))

    def add(self, key: str, amount: int, expiry_seconds: int) -> int | None:
        """Add to a counter and return its new value; None when Redis cannot say."""
        total: int | None = self._run(("INCRBY", key, amount), ("EXPIRE", key, expiry_seconds))
        return total

    def state(self) -> CacheState:
        return "ok" if self._run(("PING",)) else "down"

    def _run(self, *commands: Command) -> Any:
        """The first command's reply, or None on any failure."""
        link = self._link or self._start()
        if link is None:
            return None
        try:
            return link(commands)[0]
        except OutOfMemoryError:
            # A full Redis still serves what it holds.
            return None
        except Exception as error:  # A cluster client raises more than RedisError.
            with self._lock:
                if self._link is link:
                    self._trip(error)
            return None

    def _start(self) -> Link | None:
        """Connect on first use, which is after gunicorn has forked."""
        with self._lock:
            if not self._started:
                self._started = True
                try:
                    self._link = connect(self._url)
                except Exception as error:
                    self._trip(error)
            return self._link

    def _trip(self, error: Exception) -> None:
        log.warning("The cache is down (%s); replaying without it.", type(error).__name__)
        self._link = None
        threading.Thread(target=self._probe, name="cache-probe", daemon=True).start()

    def _probe(self) -> None:
        link = None
        while link is None:
            time.sleep(PROBE_SECONDS)
            with suppress(Exception):
                link = connect(self._url)
        self._link = link
        log.info("The cache is back.")
