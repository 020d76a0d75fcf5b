"""Formats 1 and 2 in Redis."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from redis import Redis

from eightoff.database.older.items import Folders

_PREFIX = "eightoff:{scores}:"
_PAGE = 1000


def folders(client: Redis) -> Folders | None:
    """None if this Redis holds neither."""
    version, second = client.get(f"{_PREFIX}format"), _Format2(client)
    # A migration to format 2 that was cut short had set this key, and not copied all.
    cut_short = client.exists(f"{_PREFIX}format-1") and not second.value("migration.2", "copied")
    if version == b"1" or cut_short:
        return _Format1(client)
    return second if version == b"2" else None


class _Format2:
    version = 2
    _FOLDER, _FEED = "items:", "events"

    def __init__(self, client: Any) -> None:
        self._client = client

    def player_ids(self) -> Iterator[str]:
        return (name for name, _ in self.folder("people") if "." not in name)

    def folder(self, folder: str) -> Iterator[tuple[str, bytes | str]]:
        # A scan may give a field twice.
        found = dict(self._client.hscan_iter(self._key(self._FOLDER + folder), count=_PAGE))
        return ((name.decode(), value) for name, value in found.items())

    def value(self, folder: str, name: str) -> bytes | None:
        found: bytes | None = self._client.hget(self._key(self._FOLDER + folder), name)
        return found

    def events(self) -> Iterator[bytes]:
        for start in count(0, _PAGE):
            if not (page := self._client.lrange(self._key(self._FEED), start, start + _PAGE - 1)):
                return
            yield from page

    def _key(self, name: str) -> str:
        return _PREFIX + name


class _Format1(_Format2):
    version = 1
    _FOLDER, _FEED = "folder:", "feed"

    def player_ids(self) -> Iterator[str]:
        # Each is the entry's value, in eight digits, and then the id.
        members = self._client.zrange(self._key("board:players"), 0, -1)
        return (member.decode()[8:] for member in members)

    def _key(self, name: str) -> str:
        """A migration moved each key aside, and left a string in its place for a day."""
        moved = self._client.type(_PREFIX + name) in (b"string", b"none")
        return f"{_PREFIX}format-1:{name}" if moved else _PREFIX + name
