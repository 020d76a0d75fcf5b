"""What SQLite and PostgreSQL both offer: transactions that end quickly, one way or the other."""

import os
import sqlite3
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any
from weakref import WeakSet

import orjson
from sqlalchemy import Connection, create_engine, exc

from eightoff.database import migrations
from eightoff.database.breaker import Breaker
from eightoff.database.errors import DatabaseDown

TIMEOUT_SECONDS = 2.0
PATIENT_SECONDS = 24 * 3600.0
"""For commands. Only such a transaction waits longer than TIMEOUT_SECONDS for another."""


class Database(ABC):
    """Its transactions raise DatabaseDown, unless the fault is in the values given."""

    place: str
    """Its name, to go in the middle of a sentence. It holds no secret."""

    def __init__(self, url: str, **options: Any) -> None:
        self.engine = create_engine(
            url,
            hide_parameters=True,
            json_serializer=lambda value: orjson.dumps(value).decode(),
            json_deserializer=orjson.loads,
            pool_use_lifo=True,
            **options,
        )
        self.breaker = Breaker(self._is_hung)
        _open.add(self)

    @abstractmethod
    def reading(self, seconds: float = TIMEOUT_SECONDS) -> AbstractContextManager[Connection]:
        """A transaction that sees one instant. `seconds` is the wait for any one statement."""

    @contextmanager
    def writing(
        self, seconds: float = TIMEOUT_SECONDS, *, alone: bool = False, deleting: bool = False
    ) -> Iterator[Connection]:
        """A transaction that is on disk once the block ends.

        With `alone`, no other writer runs beside it. One that is `deleting` may use a full disk.
        """
        self.breaker.check()
        with self._writing(seconds, alone, deleting) as db:
            migrations.check_format(db)
            yield db

    def migrating(self) -> AbstractContextManager[Connection]:
        """Writing alone, whatever the format."""
        return self._writing(PATIENT_SECONDS, alone=True, deleting=False)

    @abstractmethod
    def scrub(self) -> None:
        """Clear deleted names out of the files, as far as this database can."""

    @abstractmethod
    def takes_writes(self) -> bool:
        """Whether a write would succeed, as far as can be told without making or awaiting one."""

    @abstractmethod
    def risks(self) -> list[str]:
        """What could lose scores in this set-up. Raises SettingsError if it can never work."""

    @abstractmethod
    def _writing(
        self, seconds: float, alone: bool, deleting: bool
    ) -> AbstractContextManager[Connection]: ...

    def _is_hung(self) -> bool:
        """Try what a writer does first. A quick refusal ties up no thread, and so is no hang."""
        started = time.monotonic()
        with suppress(DatabaseDown), self._writing(TIMEOUT_SECONDS, alone=False, deleting=True):
            return False
        return time.monotonic() - started >= TIMEOUT_SECONDS

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        """Commits when the block ends. A failure that was waited for trips the breaker."""
        started = time.monotonic()
        try:
            with self.engine.begin() as db:
                yield db
        except (exc.IntegrityError, exc.DataError):
            raise
        except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error, DatabaseDown) as error:
            if time.monotonic() - started >= TIMEOUT_SECONDS:
                self.breaker.trip()
            # Only the first line, since the rest can quote a player's data.
            raise DatabaseDown(str(getattr(error, "orig", error)).partition("\n")[0]) from error


def lock_wait(seconds: float) -> float:
    """How long a transaction that has this long for its own work may wait for another's."""
    return seconds if seconds >= PATIENT_SECONDS else min(seconds, TIMEOUT_SECONDS)


_open: WeakSet[Database] = WeakSet()


def _disconnect() -> None:
    """No connection may cross a fork, and start-up uses the database before one."""
    for database in list(_open):
        database.engine.dispose()


os.register_at_fork(before=_disconnect)
