"""One SQLite file in WAL mode, shared by every worker."""

import fcntl
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, QueuePool, exc

from eightoff.database import tables
from eightoff.database.database import PATIENT_SECONDS, TIMEOUT_SECONDS, Database, lock_wait
from eightoff.database.errors import DatabaseDown
from eightoff.database.reserve import NoRoom, Reserve
from eightoff.settings import SettingsError

# SQLite's own wait backs off to 100 ms, which lets newer writers overtake an old one for seconds.
_POLL_SECONDS = 0.001
_READERS_SECONDS = 0.05
_OLDEST_VERSION = (3, 30)

_PRAGMAS = (
    "foreign_keys = ON",
    "synchronous = FULL",
    # On macOS only this reaches the disk.
    "fullfsync = ON",
    # These two keep deleted names out of every file.
    "secure_delete = ON",
    "temp_store = MEMORY",
)


class Sqlite(Database):
    def __init__(self, path: Path) -> None:
        super().__init__("sqlite://", creator=self._connect, poolclass=QueuePool, max_overflow=-1)
        self.place, self._path, self._reserve = str(path), path, Reserve(path)

    @contextmanager
    def reading(self, seconds: float = TIMEOUT_SECONDS) -> Iterator[Connection]:
        # Readers wait for no one, so they go on while the breaker is open.
        with self._connection() as db:
            db.exec_driver_sql("BEGIN")
            yield db

    @contextmanager
    def _writing(self, seconds: float, alone: bool, deleting: bool) -> Iterator[Connection]:
        with self._turn(seconds, deleting) as db:
            if deleting:
                _driver(db).execute("PRAGMA wal_checkpoint")
            else:
                self._keep_reserve(db)
            db.exec_driver_sql("BEGIN IMMEDIATE")
            yield db

    def scrub(self) -> None:
        """secure_delete clears a row, but not the copies left when it moved between pages.

        Those are all in the table's own pages, which emptying it clears.
        """
        self.breaker.check()
        with self._turn(TIMEOUT_SECONDS, deleting=True) as db, _pragma(db, "foreign_keys", "OFF"):
            db.exec_driver_sql("BEGIN IMMEDIATE")
            for table in tables.PERSONAL:
                db.exec_driver_sql(f"CREATE TEMP TABLE kept AS SELECT * FROM {table.name}")
                db.exec_driver_sql(f"DELETE FROM {table.name}")
                db.exec_driver_sql(f"INSERT INTO {table.name} SELECT * FROM kept")
                db.exec_driver_sql("DROP TABLE kept")
            db.exec_driver_sql("COMMIT")
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while time.monotonic() < deadline:
            with self._turn(TIMEOUT_SECONDS, deleting=True) as db:
                if _empty_wal(db):
                    return
            # Writers go on meanwhile.
            time.sleep(_READERS_SECONDS)
        raise DatabaseDown("a reader still needs the pages that held the names")

    def vacuum(self) -> None:
        """Rewrite the whole file, which clears its free pages."""
        # Its copy of the database may not fit in memory.
        with self._turn(PATIENT_SECONDS) as db, _pragma(db, "temp_store", "FILE"):
            db.exec_driver_sql("VACUUM")

    def takes_writes(self) -> bool:
        with suppress(DatabaseDown), self.reading() as db:
            self.breaker.check()
            return self._reserve.has_room(_driver(db))
        return False

    def risks(self) -> list[str]:
        if sqlite3.sqlite_version_info < _OLDEST_VERSION:
            raise SettingsError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and scores need 3.30 or later."
            )
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self.reading() as db:
                mode = db.exec_driver_sql("PRAGMA journal_mode").scalar()
            # SQLite opens a read-only file without complaint.
            if not os.access(self._path, os.W_OK):
                raise DatabaseDown("it is read-only")
            if mode != "wal":
                with self._turn(PATIENT_SECONDS) as db:
                    db.exec_driver_sql("PRAGMA journal_mode = WAL")
        except (OSError, DatabaseDown) as error:
            cause = getattr(error, "strerror", error)
            raise SettingsError(
                f"Cannot keep scores in {self._path} ({cause}): check EIGHTOFF_DATA_DIR."
            ) from None
        return []

    def _connect(self) -> sqlite3.Connection:
        self._reserve.spare_a_little()
        connection = sqlite3.connect(
            self._path, timeout=TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False
        )
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def _keep_reserve(self, db: Connection) -> None:
        try:
            self._reserve.keep(_driver(db))
        except NoRoom:
            # The WAL may hold all the room that is needed.
            with self._reserve.lent(_driver(db)):
                _empty_wal(db)
            self._reserve.keep(_driver(db))

    @contextmanager
    def _turn(self, seconds: float, deleting: bool = False) -> Iterator[Connection]:
        """A connection, while no one else writes or checkpoints.

        Up to SQLite 3.51.2, a checkpoint that starts just as another connection's commit resets
        the WAL can lose later commits (sqlite.org/wal.html#walresetbug). A commit gives up
        SQLite's own lock before its automatic checkpoint, so this locks the folder around both.
        """
        with (
            self._connection() as db,
            _locked(self._path.parent, lock_wait(seconds)),
            self._reserve.lent(_driver(db)) if deleting else nullcontext(),
        ):
            try:
                yield db
                # While the folder is still locked.
                _driver(db).commit()
            except (exc.OperationalError, sqlite3.OperationalError) as error:
                _driver(db).rollback()
                cause = getattr(error, "orig", error)
                if getattr(cause, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
                    # So that the next try has all the room there is.
                    with self._reserve.lent(_driver(db)):
                        _empty_wal(db)
                raise
            finally:
                _driver(db).rollback()


def _driver(db: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, db.connection.driver_connection)


def _empty_wal(db: Connection) -> bool:
    """Move all that the WAL holds into the file. False if a reader or a full disk prevents it."""
    briefly = _pragma(db, "busy_timeout", round(1000 * _READERS_SECONDS))
    with suppress(sqlite3.OperationalError), briefly:
        return not _driver(db).execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    return False


@contextmanager
def _pragma(db: Connection, name: str, value: object) -> Iterator[None]:
    (was,) = _driver(db).execute(f"PRAGMA {name}").fetchone()
    _driver(db).execute(f"PRAGMA {name} = {value}")
    try:
        yield
    finally:
        # Within a transaction, SQLite would ignore it.
        _driver(db).rollback()
        _driver(db).execute(f"PRAGMA {name} = {was}")


@contextmanager
def _locked(folder: Path, seconds: float) -> Iterator[None]:
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise DatabaseDown(error.strerror) from error
    try:
        if seconds > TIMEOUT_SECONDS:
            # A command takes turn after turn, so it lets any request that is waiting go first.
            time.sleep(2 * _POLL_SECONDS)
        deadline = time.monotonic() + seconds
        while True:
            with suppress(BlockingIOError):
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            if time.monotonic() > deadline:
                raise DatabaseDown("database is locked")
            time.sleep(_POLL_SECONDS)
        yield
    finally:
        # Closing would not release it if another thread has forked meanwhile.
        fcntl.flock(descriptor, fcntl.LOCK_UN)
        os.close(descriptor)
