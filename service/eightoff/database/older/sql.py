"""Formats 1 and 2 in SQLite, and format 2 in PostgreSQL."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, inspect, text

from eightoff.database.older.items import Folders

FORMATS = (1, 2)

_FORMAT_1 = ("records", "events", "entries", "tallies")
_FORMAT_2 = ("items", "people", "feed", "ranking_entries", "ranking_tallies")
TABLES = {
    "postgresql": _FORMAT_2,
    "sqlite": (*_FORMAT_2, *_FORMAT_1, *(f"format_1_{name}" for name in _FORMAT_1)),
}
"""All that either format may have left in each database."""


def has_format_1(db: Connection) -> bool:
    """Even if only as what a migration to format 2 had yet to drop."""
    return any(map(inspect(db).has_table, ("records", "format_1_records")))


def folders(db: Connection, version: int) -> Folders:
    if version == 1:
        return _Format1(db, "")
    # A migration to format 2 that was cut short had renamed format 1's tables, and not copied all.
    second = _Format2(db)
    if inspect(db).has_table("format_1_records") and not second.value("migration.2", "copied"):
        return _Format1(db, "format_1_")
    return second


class _Tables:
    def __init__(self, db: Connection, feed: str) -> None:
        self._db, self._feed = db, feed

    def folder(self, folder: str) -> Iterator[tuple[str, bytes | str]]:
        query = f"SELECT name, value FROM {self._table(folder)} WHERE folder = :folder"
        return self._in_pages(query, "name", "", folder=folder)

    def value(self, folder: str, name: str) -> bytes | str | None:
        query = f"SELECT value FROM {self._table(folder)} WHERE folder = :folder AND name = :name"
        return self._db.scalar(text(query), {"folder": folder, "name": name})  # type: ignore[no-any-return]

    def events(self) -> Iterator[bytes | str]:
        query = f"SELECT position, event FROM {self._feed} WHERE true"
        return (event for _, event in self._in_pages(query, "position", 0))

    def _table(self, folder: str) -> str:
        raise NotImplementedError

    def _in_pages(self, query: str, key: str, after: object, **values: str) -> Iterator[Any]:
        page = text(f"{query} AND {key} > :after ORDER BY {key} LIMIT 1000")
        while rows := self._db.execute(page, {"after": after, **values}).all():
            yield from rows
            after = rows[-1][0]


class _Format1(_Tables):
    version = 1

    def __init__(self, db: Connection, prefix: str) -> None:
        super().__init__(db, f"{prefix}events")
        self._prefix = prefix

    def player_ids(self) -> Iterator[str]:
        query = f"SELECT tag FROM {self._prefix}entries WHERE board = 'players' AND value = 0"
        return (tag for (tag,) in self._in_pages(query, "tag", ""))

    def _table(self, folder: str) -> str:
        return f"{self._prefix}records"


class _Format2(_Tables):
    version = 2

    def __init__(self, db: Connection) -> None:
        super().__init__(db, "feed")

    def player_ids(self) -> Iterator[str]:
        return (name for name, _ in self.folder("people") if "." not in name)

    def _table(self, folder: str) -> str:
        return "people" if folder == "people" else "items"
