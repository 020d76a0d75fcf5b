"""What SQLite and PostgreSQL both offer: transactions that end quickly, one way or the other."""

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any
from weakref import WeakSet

import orjson
from sqlalchemy import Connection, create_engine, exc

from eightoff.database.breaker import Breaker
from eightoff.database.errors import DatabaseDown

TIMEOUT_SECONDS = 2.0
PATIENT_SECONDS = 24 * 3600.0
"""For commands, and for work that grows with a player's past."""


class Database(ABC):
    """Its transactions raise DatabaseDown, unless the fault is in a statement."""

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
        self._breaker = Breaker(self._is_hung)
        _open.add(self)

    @abstractmethod
    def reading(self, seconds: float = TIMEOUT_SECONDS) -> AbstractContextManager[Connection]:
        """A transaction that sees one instant. `seconds` is the wait for any one statement."""

    @abstractmethod
    def writing(
        self, seconds: float = TIMEOUT_SECONDS, *, alone: bool = False, deleting: bool = False
    ) -> AbstractContextManager[Connection]:
        """A transaction that is on disk once the block ends.

        With `alone`, no other writer runs beside it. One that is `deleting` may use a full disk.
        """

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
    def _is_hung(self) -> bool:
        """Try what a writer does first, whatever the breaker says."""

    @contextmanager
    def _connection(self, seconds: float) -> Iterator[Connection]:
        """Commits when the block ends. A failure that was waited for trips the breaker."""
        started = time.monotonic()
        try:
            with self.engine.begin() as db:
                yield db
        except (exc.IntegrityError, exc.ProgrammingError, exc.DataError):
            raise
        except (exc.DBAPIError, exc.TimeoutError, DatabaseDown) as error:
            if time.monotonic() - started >= seconds:
                self._breaker.trip()
            # Only the first line, since the rest can quote a player's data.
            raise DatabaseDown(str(getattr(error, "orig", error)).partition("\n")[0]) from error


_open: WeakSet[Database] = WeakSet()


def _disconnect() -> None:
    """No connection may cross a fork, and start-up uses the database before one."""
    for database in list(_open):
        database.engine.dispose()


os.register_at_fork(before=_disconnect)
