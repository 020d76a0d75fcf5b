"""Work that must not hold a request up."""

import logging
import threading
import time
from collections.abc import Callable, Hashable

from sqlalchemy import Connection

from eightoff.database.database import Database
from eightoff.database.errors import DatabaseDown

Arguments = tuple[Hashable, ...]

RETRY_SECONDS = 1

_MOST_WAITING = 100_000

log = logging.getLogger(__name__)


class Jobs:
    """Runs jobs in turn. Its thread starts with the first, and so never before gunicorn forks.

    With `persistent`, a job that finds the database down is tried until it is back.
    """

    def __init__(self, database: Database, *, persistent: bool = False) -> None:
        self._database, self._persistent = database, persistent
        self._waiting: dict[tuple[Callable[..., object], Arguments], threading.Event] = {}
        self._lock, self._retrying = threading.Lock(), False

    def add(self, work: Callable[..., object], *arguments: Hashable, wait: float = 0) -> None:
        """Call `work(database, *arguments)`, unless that is due already. Wait a little if asked."""
        with self._lock:
            if (work, arguments) in self._waiting or len(self._waiting) >= _MOST_WAITING:
                return
            done = self._waiting[work, arguments] = threading.Event()
            if len(self._waiting) == 1:
                threading.Thread(target=self._run, name="site-jobs", daemon=True).start()
        done.wait(0 if self._retrying else wait)

    def _run(self) -> None:
        while True:
            with self._lock:
                job = next(iter(self._waiting))
            while not self._attempt(*job) and self._persistent:
                self._retrying = True
                time.sleep(RETRY_SECONDS)
            self._retrying = False
            with self._lock:
                self._waiting.pop(job).set()
                if not self._waiting:
                    return

    def _attempt(self, work: Callable[..., object], arguments: Arguments) -> bool:
        try:
            work(self._database, *arguments)
        except DatabaseDown:
            return False
        except Exception:
            log.exception("Work in the background failed.")
        return True


def later(db: Connection, work: Callable[..., object], *arguments: Hashable) -> None:
    """Ask for a job that can be done without, from within a request's transaction."""
    if jobs := db.get_execution_options().get("jobs"):
        jobs.add(work, *arguments)
