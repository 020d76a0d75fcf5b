"""Brings a database to this release's format.

It is one transaction with no other writer beside it, so it is safe to kill, and safe for several
replicas to try at once.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

from sqlalchemy import Connection, exc

from eightoff.database import migrations
from eightoff.database.database import Database
from eightoff.database.errors import DatabaseDown
from eightoff.database.migrations import FORMAT
from eightoff.database.older import items, sql
from eightoff.database.sqlite import Sqlite
from eightoff.database.statements import is_postgres
from eightoff.settings import SettingsError
from eightoff.site.archive import importing, schemas
from eightoff.site.errors import BadArchive
from eightoff.site.progress import Progress
from eightoff.site.signing import Signer

log = logging.getLogger(__name__)


def prepare(database: Database, signer: Signer) -> None:
    """Raises SettingsError if the database can never work, and DatabaseDown."""
    for risk in database.risks():
        log.warning("Scores can be lost from %s: %s. See docs/storage.md.", database.place, risk)
    with database.reading() as db:
        if (found := known_format(db, database)) == FORMAT:
            return
        # Format 1 left names in the pages that it freed, where no erasure would reach them.
        unclean = sql.has_format_1(db)
    if found:
        log.info("Migrating the scores from format %d to format %d.", found, FORMAT)
    with _refusing(database):
        if unclean and isinstance(database, Sqlite):
            database.vacuum()
        with database.migrating() as db:
            # Another replica may have done it meanwhile.
            if (found := known_format(db, database)) == FORMAT:
                return
            # Its change of the format's number stops an older release's writers, so it is first.
            migrations.upgrade(db)
            if found in sql.FORMATS:
                _move(db, signer, found)
    if found:
        # These only give back the room that the older format took.
        with suppress(DatabaseDown):
            if isinstance(database, Sqlite):
                database.vacuum()
            database.scrub()
        log.info("The migration is done.")


def known_format(db: Connection, database: Database) -> int:
    if (found := migrations.stored_format(db)) > FORMAT:
        raise SettingsError(
            f"{database.place} holds scores in format {found}, "
            f"and this release reads up to format {FORMAT}."
        )
    return found


@contextmanager
def _refusing(database: Database) -> Iterator[None]:
    """Every failure stops start-up, but for a server's being out of reach."""
    try:
        yield
    except (DatabaseDown, BadArchive, OSError) as error:
        refused = isinstance(error.__cause__, exc.ProgrammingError | exc.InternalError)
        if isinstance(error, DatabaseDown) and not (refused or isinstance(database, Sqlite)):
            raise
        advice = " Give its user a database or schema of their own." if refused else ""
        raise SettingsError(
            f"Cannot set up or migrate {database.place}, so it is as it was: "
            f"{str(error).rstrip('.')}.{advice}"
        ) from None


def _move(db: Connection, signer: Signer, version: int) -> None:
    """Copy the scores from an older format's tables, and drop those."""
    old = schemas.checked(items.items(sql.folders(db, version)))
    importing.import_items(lambda: nullcontext(db), signer, old, Progress(log.info))
    for table in sql.TABLES[db.dialect.name]:
        db.exec_driver_sql(f"DROP TABLE IF EXISTS {table}")
    if is_postgres(db):
        db.exec_driver_sql("DROP FUNCTION eightoff_commit")
    else:
        db.exec_driver_sql("DROP VIEW IF EXISTS shifts")
