"""Which database the settings name."""

import logging
import shlex
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from eightoff.database.database import Database
from eightoff.database.sqlite import Sqlite
from eightoff.settings import Settings

SQLITE_FILE = "scores.sqlite3"
SECRET_FILE = "secret"

log = logging.getLogger(__name__)


def open_database(settings: Settings) -> Database:
    """It has yet to connect."""
    if not settings.scores_url:
        return Sqlite(settings.data_dir / SQLITE_FILE)
    # psycopg is slow to import and large, so only those who use it pay for it.
    from eightoff.database.postgres import Postgres

    return Postgres(settings.scores_url)


def warn_of_scores_left_behind(settings: Settings) -> None:
    path = settings.data_dir / SQLITE_FILE
    if settings.scores_url and _holds_players(path):
        log.warning(
            "EIGHTOFF_SCORES_URL is set, so the players and scores in %s are not served. "
            "To move them, run `EIGHTOFF_SCORES_URL= eightoff export | eightoff import`, then "
            "rename that file. Players' tokens keep working if EIGHTOFF_SECRET is the secret that "
            "signed them: the one it was before, or else `$(cat %s)`.",
            path,
            shlex.quote(str(settings.data_dir / SECRET_FILE)),
        )


def _holds_players(path: Path) -> bool:
    """In any format."""
    for table in ("player", "people", "records"):
        with (
            suppress(sqlite3.Error),
            closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as db,
        ):
            if db.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone():
                return True
    return False
