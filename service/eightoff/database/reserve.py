"""Disk space set aside in a file, since SQLite needs some even to delete."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO

from eightoff.database.errors import DatabaseDown

_MOST_BYTES = 64 * 2**20
_COMMIT_BYTES = 2**18
_STEP_BYTES = 2**16
_PAGES = "SELECT * FROM pragma_page_count, pragma_freelist_count, pragma_page_size"


class NoRoom(DatabaseDown):
    pass


class Reserve:
    """Only a deletion may use it, and nothing else is written until it is whole again."""

    def __init__(self, database: Path) -> None:
        self._path = database.with_name(f"{database.name}-reserve")

    def keep(self, db: sqlite3.Connection) -> None:
        """Raises NoRoom. Call it in the turn to write."""
        wanted = _wanted(db)
        try:
            if (held := self._size()) != wanted:
                with self._path.open("ab") as file:
                    _fill(file, wanted - held)
                    file.truncate(wanted)
        except OSError as error:
            raise NoRoom(f"there is no room on the disk: {error.strerror}") from error

    def has_room(self, db: sqlite3.Connection) -> bool:
        """Whether the disk could hold the whole reserve, and a commit besides."""
        return self._free() + self._size() >= _wanted(db) + _COMMIT_BYTES

    @contextmanager
    def lent(self, db: sqlite3.Connection) -> Iterator[None]:
        """Freed if the disk is short, and then taken back, before another program can take it."""
        if short := self._free() < self._size():
            os.truncate(self._path, 0)
        try:
            yield
        finally:
            if short:
                with suppress(NoRoom):
                    self.keep(db)

    def spare_a_little(self) -> None:
        """The first connection needs some of the disk even to read."""
        if (held := self._size()) and self._free() < _STEP_BYTES:
            os.truncate(self._path, max(0, held - _STEP_BYTES))

    def _free(self) -> int:
        with suppress(FileNotFoundError):
            return shutil.disk_usage(self._path.parent).free
        return 0

    def _size(self) -> int:
        with suppress(OSError):
            return self._path.stat().st_size
        return 0


def _wanted(db: sqlite3.Connection) -> int:
    pages, free, page_bytes = db.execute(_PAGES).fetchone()
    # At worst the whole database is still to be checkpointed, and is then written again.
    wanted: int = min(2 * pages * page_bytes, _MOST_BYTES)
    # Deleting frees pages, but never shrinks the file. They count, or it would make no room.
    wanted -= min(free * page_bytes, wanted // 2)
    return wanted + -wanted % _STEP_BYTES


def _fill(file: IO[bytes], size: int) -> None:
    file.writelines(_noise()[:left] for left in range(size, 0, -_COMMIT_BYTES))


@cache
def _noise() -> bytes:
    """Zeros would take no space on a file system that compresses."""
    return os.urandom(_COMMIT_BYTES)
