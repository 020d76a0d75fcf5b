"""The score store on Redis: a hash for each folder, a sorted set for each board, and a list."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import redis

from eightoff.storage.redis_links import one_try
from eightoff.storage.scores.breaker import Breaker
from eightoff.storage.scores.store import (
    FORMAT,
    TIMEOUT_SECONDS,
    Address,
    Change,
    Entry,
    StoreDown,
    StoreState,
    Window,
    unknown_format,
)

_PREFIX = "eightoff:{scores}:"
_FORMAT_KEY = _PREFIX + "format"
_FEED_KEY = _PREFIX + "feed"
_FOLDER = _PREFIX + "folder:"
_BOARD = _PREFIX + "board:"


class RedisStore:
    """It connects on first use, and so can be built while Redis is down."""

    def __init__(self, url: str, timeout: float = TIMEOUT_SECONDS) -> None:
        self._client = redis.Redis.from_url(url, **one_try(timeout))
        self._read, self._commit, self._window = (
            self._client.register_script(Path(__file__).with_name(f"{name}.lua").read_bytes())
            for name in ("read", "commit", "window")
        )
        self._breaker = Breaker(self._is_hung)
        self._format_checked = False

    def inspect(self) -> list[str]:
        """What could lose scores in this Redis's set-up. Leaves no connection open.

        Raises SettingsError for an unknown format, and StoreDown.
        """
        try:
            if found := self._other_format():
                raise unknown_format("The Redis at EIGHTOFF_SCORES_URL", found)
            info: Any = self._client.info()
        except redis.RedisError as error:
            raise StoreDown(str(error)) from error
        finally:
            self._client.connection_pool.disconnect()
        risks = {
            "appendonly is off": info.get("aof_enabled") == 0,
            "maxmemory-policy evicts keys": "allkeys" in info.get("maxmemory_policy", ""),
        }
        return [risk for risk, present in risks.items() if present]

    def read(self, addresses: Sequence[Address]) -> list[bytes | None]:
        keys = [_FOLDER + folder for folder, _ in addresses]
        return list(self._call(self._read, keys, [name for _, name in addresses]))

    def folder(self, folder: str) -> dict[str, bytes]:
        records = self._call(self._client.hgetall, _FOLDER + folder)
        return {name.decode(): value for name, value in records.items()}

    def commit(self, change: Change) -> bool:
        keys: list[str] = [_FORMAT_KEY]
        arguments: list[object] = [FORMAT]
        for key, *step in _steps(change):
            keys.append(key)
            arguments += step
        return bool(self._call(self._commit, keys, arguments))

    def window(self, board: str, start: Entry, before: int, after: int) -> Window:
        arguments = [_member(start), before, after]
        members, *counts = self._call(self._window, [_BOARD + board], arguments)
        return Window([Entry(int(text[:8], 16), text[8:].decode()) for text in members], *counts)

    def events(self, after: int, limit: int) -> list[bytes]:
        return list(self._call(self._client.lrange, _FEED_KEY, after, after + limit - 1))

    def feed_length(self) -> int:
        return int(self._call(self._client.llen, _FEED_KEY))

    def state(self) -> StoreState:
        try:
            # Unlike PING, an empty commit also finds a Redis that is full or read-only.
            self.commit(Change())
        except StoreDown:
            return "down"
        return "ok"

    def _call(self, command: Callable[..., Any], *arguments: object) -> Any:
        self._breaker.check()
        try:
            if not self._format_checked:
                if found := self._other_format():
                    raise StoreDown(f"the scores are in format {found}")
                self._format_checked = True
            return command(*arguments)
        except redis.RedisError as error:
            self._format_checked = False
            # Any other failure costs no waiting, so the next call may as well try.
            if isinstance(error, redis.TimeoutError):
                self._breaker.trip()
            raise StoreDown(str(error)) from error

    def _other_format(self) -> str | None:
        found: Any = self._client.get(_FORMAT_KEY)
        return None if found in (None, b"%d" % FORMAT) else found.decode(errors="replace")

    def _is_hung(self) -> bool:
        try:
            # A Redis that is failing over answers PING, but holds writes.
            self._commit([_FORMAT_KEY], [FORMAT])
        except redis.RedisError as error:
            return isinstance(error, redis.TimeoutError)
        return False


def _member(entry: Entry) -> str:
    return f"{entry.value:08x}{entry.tag}"


def _steps(change: Change) -> Iterator[tuple[str, str, object, object]]:
    """A key, a command and two operands for each step of commit.lua."""
    for (folder, name), value in change.expected.items():
        yield _FOLDER + folder, "EXPECT", name, value or ""
    for (folder, name), value in change.records.items():
        yield _FOLDER + folder, "HSET" if value else "HDEL", name, value or ""
    for board, entry in change.removed:
        yield _BOARD + board, "ZREM", _member(entry), ""
    for board, entry in change.added:
        yield _BOARD + board, "ZADD", 0, _member(entry)
    for event in change.events:
        yield _FEED_KEY, "RPUSH", event, ""
