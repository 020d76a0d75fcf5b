"""Looking under a site, at its database."""

import sqlite3
from contextlib import closing

import psycopg

from eightoff.database.opening import SQLITE_FILE
from tests.ranked import ok, refusal
from tests.servers import wait_until


def connect(settings):
    """As another program would. Each statement commits by itself, until a BEGIN."""
    if settings.scores_url:
        return closing(psycopg.connect(settings.scores_url, autocommit=True))
    return closing(sqlite3.connect(settings.data_dir / SQLITE_FILE, isolation_level=None))


def sql(settings, statement):
    with connect(settings) as db:
        cursor = db.execute(statement)
        return cursor.fetchall() if cursor.description else None


def counted(settings):
    """All that is worked out from the games."""
    entries = """SELECT variant, kind, measure, scope, entry.* FROM entry
        JOIN board ON board.id = board_id ORDER BY player_id, board_id"""
    records = "SELECT * FROM record WHERE games + games_won > 0 ORDER BY player_id, variant, fair"
    return sql(settings, entries), sql(settings, records)


def health(site):
    return ok(site.call("/health"))["scores"]


def await_health(site, state="ok"):
    wait_until(lambda: health(site) == state)


def assert_unavailable(answer):
    assert refusal(answer) == (503, "unavailable")
    assert int(answer.headers["Retry-After"]) >= 1
