"""Opening a database: its URL, its format, and its tables."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect

from eightoff.database import tables
from eightoff.database.errors import DatabaseDown
from eightoff.database.migrations import FORMAT, VERSION_TABLE
from eightoff.database.opening import open_database
from eightoff.settings import Settings, SettingsError
from eightoff.site.players import accounts
from eightoff.site.site import Site
from tests.commands import run
from tests.databases import assert_unavailable, health, sql


def from_env(url):
    return Settings.from_env({"EIGHTOFF_SCORES_URL": url, "EIGHTOFF_SECRET": "s" * 32})


def sign_up(database):
    with database.writing() as db:
        return accounts.sign_up(db, "Player one", "human")


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:hunter%40%2F2@db.test/scores?sslmode=require",
        "postgres://me:hunter2@one.test:5432,[::1]:5433/scores",
        "postgresql:///scores?host=/run/postgresql&sslrootcert=system",
    ],
)
def test_good_urls(url):
    assert open_database(from_env(url)).place == "PostgreSQL"


@pytest.mark.parametrize(
    ("url", "says"),
    [
        ("postgresql://me:my@hunter2@db.test/scores", "percent-encoded"),
        ("postgresql://me:12/hunter2@db.test/scores", "percent-encoded"),
        ("postgresql://me:hunter2%@db.test/scores", "percent-encoded"),
        ("postgresql://me:hunter2@db.test:99999/scores", "valid port"),
        ("postgresql://me:hunter2@db.test/scores?colour=red", "options"),
        ("postgresql://me:hunter2@db.test/scores?sslrootcert=/no/such.pem", "cannot be read"),
        ("mysql://me:hunter2@db.test/scores", "postgresql://"),
        ("redis://:hunter2@scores.test", "eightoff import redis://"),
        ("rediss://:hunter2@scores.test", "eightoff import redis://"),
        ("unix:///run/redis.sock?password=hunter2", "eightoff import redis://"),
    ],
)
def test_bad_urls_are_refused_in_one_line_without_their_password(url, says):
    with pytest.raises(SettingsError, match=rf"\AEIGHTOFF_SCORES_URL .*{says}.*\Z") as refusal:
        from_env(url)
    assert "hunter" not in str(refusal.value)


def test_many_can_set_up_one_database_at_once(store_settings, caplog):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: sign_up(Site(store_settings).database), range(6)))
    assert sql(store_settings, "SELECT count(*) FROM players") == [(6,)]
    assert "Cannot reach" not in caplog.text


def test_a_later_format_is_neither_written_nor_opened(site, store_settings):
    later = f"format {FORMAT + 1}"
    sql(store_settings, f"UPDATE {VERSION_TABLE} SET version_num = '{FORMAT + 1}'")
    assert_unavailable(site.call("/players", {"name": "Player one"}))
    assert health(site) == "down"
    with pytest.raises(DatabaseDown, match=later):
        sign_up(open_database(store_settings))
    with pytest.raises(SettingsError, match=rf"\A.* holds scores in {later}, .*\Z"):
        Site(store_settings)
    for command in ("export", "migrate", "rebuild"):
        refused = run(store_settings, command)
        assert (refused.exit_code, later in refused.stderr) == (1, True)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_database_that_was_used_before_a_fork_works_on_both_sides(store_settings):
    database = Site(store_settings).database
    sign_up(database)
    if not (child := os.fork()):
        try:
            os._exit(not all(sign_up(database) for _ in range(10)))
        finally:
            os._exit(1)
    assert all(sign_up(database) for _ in range(10))
    assert os.waitpid(child, 0)[1] == 0
    assert sql(store_settings, "SELECT count(*) FROM players") == [(21,)]


def described(db):
    """What Alembic does not compare: checks, keys, and the conditions of partial indexes."""
    found = inspect(db)
    return {
        table: (
            sorted(map(str, found.get_check_constraints(table))),
            found.get_pk_constraint(table),
            found.get_table_options(table),
            [(c["name"], getattr(c["type"], "collation", None)) for c in found.get_columns(table)],
            {
                index["name"]: {k: str(v) for k, v in index.get("dialect_options", {}).items()}
                for index in found.get_indexes(table)
            },
        )
        for table in tables.metadata.tables
    }


def test_the_revisions_make_just_what_tables_py_says(store_settings):
    def is_ours(name, kind, parents):
        return name != "eightoff_format"

    with Site(store_settings).database.migrating() as db:
        options = {"version_table": VERSION_TABLE, "include_name": is_ours}
        context = MigrationContext.configure(db, opts=options)
        assert compare_metadata(context, tables.metadata) == []
        assert context.get_current_revision() == str(FORMAT)
        migrated = described(db)
        for view in ("players", "games", "scores"):
            db.exec_driver_sql(f"DROP VIEW {view}")
        tables.metadata.drop_all(db)
        tables.metadata.create_all(db)
        assert described(db) == migrated
