"""The cache's interface, its in-process forms, and the seal that makes a damaged entry a miss."""

import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any, Literal, Protocol

import orjson

CacheState = Literal["memory", "ok", "down"]

_SEAL_BYTES = 8
_ENTRY_OVERHEAD = 200


class Cache(Protocol):
    """Bytes by key. It never raises: whatever goes wrong is a miss, or a write that is lost."""

    def get(self, keys: Sequence[str]) -> Sequence[bytes | None]: ...

    def put(self, entries: Mapping[str, bytes]) -> None: ...

    def state(self) -> CacheState: ...


class MemoryCache:
    """One worker's own cache, which drops the least recently used entries past `max_bytes`."""

    def __init__(self, max_bytes: int = 8 * 2**20) -> None:
        self._entries: OrderedDict[str, bytes] = OrderedDict()
        self._room = max_bytes
        self._lock = threading.Lock()

    def get(self, keys: Sequence[str]) -> list[bytes | None]:
        with self._lock:
            for key in keys:
                if key in self._entries:
                    self._entries.move_to_end(key)
            return [self._entries.get(key) for key in keys]

    def put(self, entries: Mapping[str, bytes]) -> None:
        with self._lock:
            for key, entry in entries.items():
                if key in self._entries:
                    self._room += _size(key, self._entries.pop(key))
                self._entries[key] = entry
                self._room -= _size(key, entry)
            while self._room < 0:
                self._room += _size(*self._entries.popitem(last=False))

    def state(self) -> CacheState:
        return "memory"


class NearCache:
    """A worker's latest checkpoints, in front of the shared cache.

    Dozens of moves in a row resume from the same one, and none can go stale, so one trip will do.
    """

    def __init__(self, shared: Cache) -> None:
        self._near, self._shared = MemoryCache(2 * 2**20), shared

    def get(self, keys: Sequence[str]) -> Sequence[bytes | None]:
        """Only the last key is sure to be looked for in both."""
        if (entries := self._near.get(keys))[-1]:
            return entries
        found = self._shared.get(keys)
        if latest := found[-1]:
            self._near.put({keys[-1]: latest})
        return found

    def put(self, entries: Mapping[str, bytes]) -> None:
        self._near.put(entries)
        self._shared.put(entries)

    def state(self) -> CacheState:
        return self._shared.state()


def seal(key: str, value: object) -> bytes:
    """JSON behind a checksum that also covers the key, so an entry is good in one place only."""
    payload = orjson.dumps(value)
    return _checksum(key, payload) + payload


def unseal(key: str, entry: bytes | None) -> Any:
    """The sealed value, or None when the entry is missing or damaged."""
    if entry is None or entry[:_SEAL_BYTES] != _checksum(key, payload := entry[_SEAL_BYTES:]):
        return None
    return orjson.loads(payload)


def _checksum(key: str, payload: bytes) -> bytes:
    return blake2b(key.encode() + payload, digest_size=_SEAL_BYTES).digest()


def _size(key: str, entry: bytes) -> int:
    return len(key) + len(entry) + _ENTRY_OVERHEAD
