"""Opens the store that the settings name, and warns of whatever could lose scores."""

import logging
import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

from eightoff.settings import Settings
from eightoff.storage.scores.redis_store import RedisStore
from eightoff.storage.scores.sqlite_store import SqliteStore
from eightoff.storage.scores.store import TIMEOUT_SECONDS, ScoreStore, StoreDown

SQLITE_FILE = "scores.sqlite3"
SECRET_FILE = "secret"

log = logging.getLogger(__name__)


def open_store(settings: Settings, timeout: float = TIMEOUT_SECONDS) -> ScoreStore:
    """A Redis that is down is only a warning; a store that can never work is a SettingsError."""
    if not settings.scores_url:
        return SqliteStore(settings.data_dir / SQLITE_FILE, timeout)
    store = RedisStore(settings.scores_url, timeout)
    try:
        risks = store.inspect()
    except StoreDown as error:
        log.warning("The score Redis is down (%s); leaderboards must wait for it.", error)
        risks = []
    if settings.scores_url == settings.redis_url:
        risks.append("it is also the cache at REDIS_URL, which may be flushed")
    for risk in risks:
        log.warning("The score Redis can lose scores: %s. See docs/leaderboards.md.", risk)
    return store


def warn_of_scores_left_behind(settings: Settings) -> None:
    path = settings.data_dir / SQLITE_FILE
    if settings.scores_url and _holds_records(path):
        log.warning(
            "EIGHTOFF_SCORES_URL is set, so the players and scores in %s are not served. "
            "To move them, run `EIGHTOFF_SCORES_URL= eightoff export | eightoff import`, then "
            "rename that file. Players' tokens keep working if EIGHTOFF_SECRET is the secret that "
            "signed them: the one it was before, or else `$(cat %s)`.",
            path,
            shlex.quote(str(settings.data_dir / SECRET_FILE)),
        )


def _holds_records(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as db:
            return bool(db.execute("SELECT 1 FROM records LIMIT 1").fetchone())
    except sqlite3.Error:
        return False
