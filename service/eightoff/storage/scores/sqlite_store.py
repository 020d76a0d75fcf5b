"""The embedded score store: one SQLite file in WAL mode, shared by every worker."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from eightoff.settings import SettingsError
from eightoff.storage.scores.breaker import Breaker
from eightoff.storage.scores.store import (
    FORMAT,
    MAX_VALUE,
    TIMEOUT_SECONDS,
    Address,
    Change,
    Entry,
    StoreDown,
    StoreState,
    Window,
    unknown_format,
)

T = TypeVar("T")

# SQLite's own wait backs off to 100 ms, which lets newer writers overtake an old one for seconds.
_LOCK_POLL_SECONDS = 0.005

_BEFORE = """SELECT value, tag FROM entries WHERE board = ? AND (value, tag) < (?, ?)
    ORDER BY value DESC, tag DESC LIMIT ?"""
_AFTER = """SELECT value, tag FROM entries WHERE board = ? AND (value, tag) >= (?, ?)
    ORDER BY value, tag LIMIT ?"""
_BELOW = """SELECT coalesce(sum(entries), 0) FROM shifts CROSS JOIN tallies USING (shift)
    WHERE board = :board AND prefix < :value >> shift
    AND prefix >= CASE shift WHEN 24 THEN 0 ELSE :value >> shift & ~255 END"""


class _Locked(StoreDown):
    pass


class SqliteStore:
    """Each thread connects on first use, which is after gunicorn has forked."""

    def __init__(self, path: Path, timeout: float = TIMEOUT_SECONDS) -> None:
        """Create the file if need be, or raise SettingsError if it cannot be used."""
        self._path, self._timeout = path, timeout
        self._local = threading.local()
        self._breaker = Breaker(self._is_locked)
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._patiently(self._prepare)
        except (OSError, StoreDown) as error:
            cause = getattr(error, "strerror", error)
            raise SettingsError(
                f"Cannot keep scores in {path} ({cause}): check EIGHTOFF_DATA_DIR."
            ) from None

    def read(self, addresses: Sequence[Address]) -> list[bytes | None]:
        return self._transaction(lambda db: [_record(db, address) for address in addresses])

    def folder(self, folder: str) -> dict[str, bytes]:
        query = "SELECT name, value FROM records WHERE folder = ?"
        return self._transaction(lambda db: dict(db.execute(query, (folder,))))

    def commit(self, change: Change) -> bool:
        # Only writers wait for the lock, so reads go on while the breaker is open.
        self._breaker.check()
        try:
            return self._transaction(lambda db: _write(db, change), "BEGIN IMMEDIATE")
        except _Locked:
            self._breaker.trip()
            raise

    def window(self, board: str, start: Entry, before: int, after: int) -> Window:
        def look(db: sqlite3.Connection) -> Window:
            rows = db.execute(_BEFORE, (board, *start, before)).fetchall()[::-1]
            rows += db.execute(_AFTER, (board, *start, after))
            first = rows[0][0] if rows else -1
            total, below, through = (
                db.execute(_BELOW, {"board": board, "value": max(value, 0)}).fetchone()[0]
                for value in (MAX_VALUE + 1, first, first + 1)
            )
            return Window([Entry(*row) for row in rows], total, below, through)

        return self._transaction(look)

    def events(self, after: int, limit: int) -> list[bytes]:
        query = "SELECT event FROM events WHERE position > ? ORDER BY position LIMIT ?"
        return self._transaction(lambda db: [row[0] for row in db.execute(query, (after, limit))])

    def feed_length(self) -> int:
        query = "SELECT max(position) FROM events"
        return self._transaction(lambda db: db.execute(query).fetchone()[0] or 0)

    def state(self) -> StoreState:
        try:
            self._breaker.check()
            self.feed_length()
        except StoreDown:
            return "down"
        return "ok"

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._path, timeout=_LOCK_POLL_SECONDS, isolation_level=None)
        db.execute("PRAGMA synchronous = FULL")
        return db

    def _prepare(self) -> None:
        with closing(self._connect()) as db:
            (found,) = db.execute("PRAGMA user_version").fetchone()
            if found not in (0, FORMAT):
                raise unknown_format(str(self._path), found)
            # SQLite opens a read-only file without complaint.
            if not os.access(self._path, os.W_OK):
                raise StoreDown("it is read-only")
            db.execute("PRAGMA journal_mode = WAL")
            if not found:
                schema = Path(__file__).with_name("schema.sql").read_text()
                db.executescript(f"BEGIN IMMEDIATE; {schema} PRAGMA user_version = {FORMAT}; END;")

    def _transaction(self, work: Callable[[sqlite3.Connection], T], begin: str = "BEGIN") -> T:
        def attempt() -> T:
            # By process too: a connection must never be used on both sides of a fork.
            connections = vars(self._local).setdefault("by_process", {})
            if os.getpid() not in connections:
                connections[os.getpid()] = self._connect()
            with connections[os.getpid()] as db:
                db.execute(begin)
                return work(db)

        return self._patiently(attempt)

    def _patiently(self, attempt: Callable[[], T]) -> T:
        deadline = time.monotonic() + self._timeout
        while True:
            try:
                return attempt()
            except sqlite3.DatabaseError as error:
                if not getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                    raise StoreDown(str(error)) from error
                if time.monotonic() > deadline:
                    raise _Locked(str(error)) from error

    def _is_locked(self) -> bool:
        try:
            self._transaction(lambda db: None, "BEGIN IMMEDIATE")
        except StoreDown as error:
            return isinstance(error, _Locked)
        return False


def _record(db: sqlite3.Connection, address: Address) -> bytes | None:
    row = db.execute("SELECT value FROM records WHERE folder = ? AND name = ?", address).fetchone()
    return row[0] if row else None


def _write(db: sqlite3.Connection, change: Change) -> bool:
    if any(_record(db, address) != value for address, value in change.expected.items()):
        return False
    for address, value in change.records.items():
        if value is None:
            db.execute("DELETE FROM records WHERE folder = ? AND name = ?", address)
        else:
            db.execute("REPLACE INTO records VALUES (?, ?, ?)", (*address, value))
    for statement, entries in (
        ("DELETE FROM entries WHERE board = ? AND value = ? AND tag = ?", change.removed),
        ("INSERT INTO entries VALUES (?, ?, ?) ON CONFLICT DO NOTHING", change.added),
    ):
        db.executemany(statement, [(board, *entry) for board, entry in entries])
    db.executemany("INSERT INTO events (event) VALUES (?)", [(event,) for event in change.events])
    return True
