"""Calls to the score Redis, none of which waits much longer than the time-out."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import redis
from redis.exceptions import MasterDownError

from eightoff.cache.redis_links import redis_client
from eightoff.storage.scores.breaker import Breaker
from eightoff.storage.scores.store import FORMAT, StoreDown

PREFIX = "eightoff:{scores}:"
FORMAT_KEY = PREFIX + "format"
PAGE = 500

Script = Callable[[Sequence[str], Sequence[Any]], Any]
"""Takes keys and arguments."""


class RedisServer:
    """It connects on first use, and so can be built while Redis is down."""

    def __init__(self, url: str, timeout: float) -> None:
        self.client = redis_client(url, timeout)
        self._probe = self.client.register_script("#!lua\nreturn 1")
        self._breaker = Breaker(self._is_hung)

    def script(self, name: str, flags: str = "") -> Script:
        """Without flags, a Redis that is full or read-only refuses it before it starts."""
        files = (Path(__file__).with_name(f"{part}.lua") for part in ("prelude", name))
        script = self.client.register_script(
            f"#!lua flags={flags}\n{''.join(file.read_text() for file in files)}"
        )
        return lambda keys, arguments: self.call(script, [FORMAT_KEY, *keys], [FORMAT, *arguments])

    def call(self, command: Callable[..., Any], *arguments: object) -> Any:
        self._breaker.check()
        try:
            return command(*arguments)
        except redis.RedisError as error:
            # Any other failure costs no waiting, so the next call may as well try.
            if isinstance(error, redis.TimeoutError):
                self._breaker.trip()
            elif isinstance(error, redis.ReadOnlyError | MasterDownError):
                # It has been demoted, and only a new connection can find its successor.
                self.client.connection_pool.disconnect(inuse_connections=False)
            raise StoreDown(str(error)) from error

    def keys(self, prefix: str) -> Iterator[list[str]]:
        """In batches."""
        cursor = None
        while cursor != 0:
            cursor, keys = self.call(self.client.scan, cursor or 0, f"{prefix}*", PAGE)
            if keys:
                yield [key.decode() for key in keys]

    def _is_hung(self) -> bool:
        try:
            # A Redis that is failing over answers PING, but holds whatever may write.
            self._probe()
        except redis.RedisError as error:
            return isinstance(error, redis.TimeoutError)
        return False


def pairs(fields: list[bytes]) -> Iterator[tuple[str, bytes]]:
    """A hash's names and values, from the flat list that a script gives."""
    return zip((name.decode() for name in fields[::2]), fields[1::2], strict=True)
