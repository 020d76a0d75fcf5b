"""One running site: its database, its signer, and its work in the background."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache

from sqlalchemy import Connection

from eightoff.database import migrations
from eightoff.database.database import TIMEOUT_SECONDS, Database
from eightoff.database.errors import DatabaseDown
from eightoff.database.opening import open_database, warn_of_scores_left_behind
from eightoff.engine.game import Game
from eightoff.settings import Settings, SettingsError
from eightoff.site import clock, secret, upgrading
from eightoff.site.fair_play import help, lines, pending
from eightoff.site.feed import events
from eightoff.site.jobs import Jobs
from eightoff.site.signing import Signer, Token

LOOK_SECONDS = 5
MODERATING_SECONDS = 60.0
"""For a ban or a deletion, whose work grows with the player's past."""

_NOTING_SECONDS = 0.05
_PREPARING_SECONDS = 0.5

log = logging.getLogger(__name__)


class Site:
    """Making one migrates the database if it can be reached. A bad setting is a SettingsError."""

    def __init__(self, settings: Settings, ask: pending.Ask = pending.ask_directly) -> None:
        self.signer, self.ask = Signer(secret.find_secret(settings)), ask
        self.database = open_database(settings)
        self._upkeep, self._checks = Jobs(self.database), Jobs(self.database)
        self._notes = Jobs(self.database, persistent=True)
        self._ready, self._next_look = False, time.monotonic() + LOOK_SECONDS
        self._why_not_ready = "it could not be reached at start-up, or is being migrated"
        self.note_help = lru_cache(50_000)(self._note_help)
        warn_of_scores_left_behind(settings)
        try:
            self._prepare(self.database)
        except DatabaseDown as error:
            place = self.database.place
            log.warning("Cannot reach %s (%s); leaderboards must wait for it.", place, error)
        self.database.breaker.armed = True

    @contextmanager
    def reading(self, seconds: float = TIMEOUT_SECONDS) -> Iterator[Connection]:
        self._check_ready()
        with self.database.reading(seconds) as db:
            yield db.execution_options(jobs=self._upkeep)

    @contextmanager
    def reading_feed(self) -> Iterator[Connection]:
        """Reading, once the events that have been committed have their positions."""
        self._check_ready()
        events.number_waiting(self.database)
        with self.reading() as db:
            yield db

    @contextmanager
    def writing(
        self, seconds: float = TIMEOUT_SECONDS, *, deleting: bool = False
    ) -> Iterator[Connection]:
        self._check_ready()
        with self.database.writing(seconds, deleting=deleting) as db:
            yield db.execution_options(jobs=self._upkeep)

    def works(self) -> bool:
        """It writes nothing, and waits for no writer."""
        with suppress(DatabaseDown):
            with self.reading() as db:
                migrations.check_format(db)
            return self.database.takes_writes()
        return False

    def look(self) -> None:
        """Now and then, see in the background whether any replica has left something undone."""
        if self._ready and time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + LOOK_SECONDS
            self._upkeep.add(events.number_waiting)
            self.check_pending()

    def check_pending(self) -> None:
        self._checks.add(pending.check_all, self.ask)

    def note_handed_out(self, won: Game) -> None:
        """Remember a line of the solver's that no check would find, as the asker set its budget."""
        self._notes.add(self._write, lines.note_solvers, lines.of(won), wait=_NOTING_SECONDS)

    def _note_help(
        self, token: Token, variant: str, deal: int, charge: Callable[[int], None]
    ) -> None:
        """A database that is slow or down does not hold this up, and is told once it is back."""
        charge(help.ROW_BYTES)
        asked = token, variant, deal, clock.now()
        self._notes.add(self._write, help.note_for_token, *asked, wait=_NOTING_SECONDS)

    def _write(self, database: Database, work: Callable[..., None], *arguments: object) -> None:
        with self.writing() as db:
            work(db, *arguments)

    def _prepare(self, database: Database) -> None:
        upgrading.prepare(database, self.signer)
        self._ready = True
        with database.reading() as db:
            noted = secret.stored_marks(db)[-1:] == [self.signer.mark]
        if not noted:
            with database.writing() as db:
                secret.note_secret(db, self.signer)

    def _prepare_late(self, database: Database) -> None:
        """What would have stopped start-up goes in the log of each request that it refuses."""
        try:
            self._prepare(database)
        except SettingsError as error:
            self._why_not_ready = str(error)

    def _check_ready(self) -> None:
        """A database that was down at start-up is prepared by the first request that finds it."""
        if not self._ready:
            self._upkeep.add(self._prepare_late, wait=_PREPARING_SECONDS)
        if not self._ready:
            raise DatabaseDown(self._why_not_ready)
