"""From formats 1 and 2 to this one, however the migration is run or cut short."""

import json
import logging
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from eightoff.database.migrations import FORMAT
from eightoff.database.opening import SQLITE_FILE
from eightoff.settings import SettingsError
from eightoff.site.archive import ndjson
from eightoff.site.fair_play import judging, lines
from eightoff.site.signing import Signer
from tests.commands import delivered, export, load, populate, populate_more, run
from tests.databases import await_health, connect, counted, sql
from tests.honest import noisy_line
from tests.postgres import postgres_program
from tests.ranked import KEY, Account, environment, ok
from tests.servers import EIGHTOFF, RedisServer, Service, clean_env, free_port, wait_until

pytestmark = pytest.mark.slow

FORMATS = Path(__file__).parent / "formats"
SHOWN = json.loads((FORMATS / "1" / "shown.json").read_text(encoding="utf-8"))
PLAYER = Account(**SHOWN["player"])
REDIS = "eightoff:{scores}:"
IN_SQL = ["1/scores.sqlite3", "2/scores.sqlite3", "2/postgres.dump"]
FORMAT_2_IN_SQL = IN_SQL[1:]

# It is killed just before the first statement that holds its first argument.
KILLED = """
import os, signal, sys
from sqlalchemy import Engine, event
from eightoff.cli import main

@event.listens_for(Engine, "before_cursor_execute")
def die(db, cursor, statement, *rest):
    if sys.argv[1] in statement:
        os.kill(os.getpid(), signal.SIGKILL)

main(sys.argv[2:])
"""


@pytest.fixture
def blank(sqlite_settings, tmp_path):
    """Settings for a new SQLite database, with the secret that the saved files were made with."""
    return lambda name: replace(sqlite_settings, data_dir=tmp_path / name, secret="secret")


@pytest.fixture
def restore(request, blank):
    """Settings for a copy of a saved database, which is still in its old format."""

    def restore(name):
        settings, saved = blank("old"), FORMATS / name
        settings.data_dir.mkdir()
        if saved.suffix != ".dump":
            shutil.copy(saved, settings.data_dir)
            return settings
        url = request.getfixturevalue("postgres_settings").scores_url
        subprocess.run([postgres_program("pg_restore"), "-O", "-d", url, saved], check=True)
        return replace(settings, scores_url=url)

    return restore


@pytest.fixture
def old_redis(start, restore):
    def old_redis(version):
        server = start(RedisServer, "--dir", restore(f"{version}/dump.rdb").data_dir)
        wait_until(lambda: "Ready to accept" in server.log)
        return server

    return old_redis


@pytest.fixture
def assert_whole(blank):
    """That a database holds just what the same format's saved export does."""

    def check(settings, name):
        imported = blank("imported")
        load(imported, (FORMATS / name[0] / "export.ndjson").read_bytes())
        assert facts(export(settings)) == facts(export(imported))
        assert delivered(settings) == 3

    return check


def facts(exported):
    """An old export lacks the lines of games that had been deleted, which a database keeps."""
    return [line for line in exported.splitlines()[1:-1] if not line.startswith(b'{"type":"line"')]


def files(settings):
    """Read by another process, since closing a file drops this one's SQLite locks on it."""
    return subprocess.check_output(["cat", *settings.data_dir.iterdir()])


def kill_at(step, settings, *command):
    program, env = (
        [sys.executable, "-c", KILLED, step, *command],
        clean_env(**environment(settings)),
    )
    assert subprocess.run(program, env=env, timeout=120).returncode == -signal.SIGKILL


def old_version(settings):
    """As releases before Alembic read it."""
    query = "SELECT version FROM eightoff_format" if settings.scores_url else "PRAGMA user_version"
    return sql(settings, query)[0][0]


@pytest.mark.parametrize("name", IN_SQL)
def test_a_backup_changes_nothing_and_migrating_says_how_it_goes(
    restore, assert_whole, monkeypatch, caplog, name
):
    old = restore(name)
    backup = export(old)
    assert old_version(old) == int(name[0])
    monkeypatch.setattr("eightoff.site.progress.EVERY_SECONDS", 0)
    caplog.set_level(logging.INFO)
    for _ in range(2):
        assert f"are in format {FORMAT}" in run(old, "migrate").output
    for said in ("Migrating the scores from format", "Checking: 9 lines", "The migration is done"):
        assert caplog.text.count(said) == 1
    assert "Storing events" in caplog.text
    assert export(old).splitlines()[1:] == backup.splitlines()[1:]
    assert_whole(old, name)
    assert old_version(old) == 3, "which keeps earlier releases from starting"
    with connect(old) as db, pytest.raises(Exception, match="items"):
        db.execute("SELECT * FROM items")


@pytest.mark.parametrize("name", IN_SQL)
def test_kill_9_leaves_the_old_format_as_it_was(restore, assert_whole, name):
    old = restore(name)
    kill_at("DROP TABLE IF EXISTS feed", old, "migrate")
    assert old_version(old) == int(name[0])
    assert run(old, "migrate").exit_code == 0
    assert_whole(old, name)


def test_an_import_goes_on_after_kill_9(blank, assert_whole):
    settings, saved = blank("new"), FORMATS / "2" / "export.ndjson"
    for step in ("INSERT INTO entry", "INSERT INTO event"):
        kill_at(step, settings, "import", saved)
    load(settings, saved.read_bytes())
    assert_whole(settings, "2")


@pytest.mark.parametrize("name", ["1/scores.sqlite3", "2/postgres.dump"])
def test_several_replicas_start_at_once(restore, start, assert_whole, name):
    old = restore(name)
    env = clean_env(**environment(old))
    others = [
        subprocess.Popen([*EIGHTOFF, "migrate"], env=env, stderr=subprocess.PIPE) for _ in range(2)
    ]
    service = start(Service, "--workers", "1", **environment(old))
    said = b"".join(other.communicate(timeout=60)[1] for other in others).decode() + service.log
    assert ([other.returncode for other in others], said.count("is done")) == ([0, 0], 1), said
    assert service.call("/health").json["scores"] == "ok"
    assert_whole(old, name)


def test_a_database_that_was_down_at_start_up_is_migrated_before_it_is_served(
    restore, shared_postgres, make_site, assert_whole
):
    old = restore("2/postgres.dump")
    shared_postgres.kill()
    try:
        site = make_site(old)
    finally:
        shared_postgres.start()
    answers = []
    wait_until(lambda: answers.append(site.call("/scores", token=KEY)) or answers[-1].status != 503)
    assert len(ok(answers[-1])["events"]) > 10
    await_health(site)
    assert_whole(old, "2")


@pytest.mark.parametrize("name", FORMAT_2_IN_SQL)
def test_a_write_of_the_old_release_that_is_under_way_is_waited_for(restore, name):
    old = restore(name)
    lock = "SELECT * FROM eightoff_format FOR UPDATE" if old.scores_url else "SELECT 1"
    with connect(old) as writer, ThreadPoolExecutor() as pool:
        writer.execute("BEGIN")
        writer.execute(lock)
        writer.execute("UPDATE items SET value = '5' WHERE folder = 'relay'")
        migration = pool.submit(run, old, "migrate")
        with pytest.raises(TimeoutError):
            migration.result(1)
        writer.execute("COMMIT")
    assert (migration.result().exit_code, delivered(old)) == (0, 5)


@pytest.mark.parametrize("name", FORMAT_2_IN_SQL)
def test_what_no_old_export_held_carries_over(restore, make_site, clock, caplog, name):
    """Noted solver lines, and the marks of earlier secrets."""
    old, history = restore(name), noisy_line(5, 1)
    mark, earlier = lines.of(judging.replay_win("eight-off", 5, history)), Signer("e" * 32).mark
    sql(old, f"""INSERT INTO items VALUES ('lines', '{mark}', '[0,"solver"]')""")
    sql(old, f"UPDATE items SET value = '{earlier} ' || value WHERE folder = 'settings'")
    site = make_site(old)
    assert site.win(site.sign_up(), 5, history=history)["signals"] == ["solver_line"]
    make_site(old, secret="e" * 32)
    assert "another secret" not in caplog.text
    make_site(old, secret="n" * 32)
    assert "another secret" in caplog.text


@pytest.mark.parametrize("name", FORMAT_2_IN_SQL)
def test_the_views_show_what_they_did(restore, name):
    old = restore(name)

    def shown(view, columns="*"):
        with connect(old) as db:
            cursor = db.execute(f"SELECT {columns} FROM {view} ORDER BY id")
            return [column[:2] for column in cursor.description], cursor.fetchall()

    before = {view: shown(view) for view in ("players", "games", "scores")}
    if old.scores_url:
        sql(old, "CREATE VIEW winners AS SELECT player_id FROM scores")
    assert run(old, "migrate").exit_code == 0
    for view, (columns, rows) in before.items():
        # They go by the real time, by which every saved game has expired.
        rows = [tuple("expired" if value == "open" else value for value in row) for row in rows]
        assert shown(view, ", ".join(column[0] for column in columns)) == (columns, rows)


@pytest.mark.parametrize(
    ("name", "obstacle", "says"),
    [
        (
            IN_SQL[1],
            """UPDATE items SET value = replace(value, '"deal":1,', '"deal":2,')""",
            "game",
        ),
        (IN_SQL[1], "UPDATE items SET value = '{' WHERE folder = 'departed'", "damaged"),
        (IN_SQL[1], "CREATE TABLE event (id)", "event already exists"),
        (IN_SQL[2], "CREATE VIEW mine AS SELECT * FROM items", "depend"),
        (IN_SQL[2], "CREATE TABLE event ()", '"event" already exists'),
    ],
)
def test_a_migration_that_cannot_be_made_stops_start_up(restore, make_site, name, obstacle, says):
    old = restore(name)
    sql(old, obstacle)
    with pytest.raises(SettingsError, match=rf"\A(?=.*as it was).*{says}.*\Z"):
        make_site(old)
    assert old_version(old) == 2


def test_a_damaged_old_database_is_not_exported(restore):
    old = restore("2/scores.sqlite3")
    sql(old, "UPDATE items SET value = '{' WHERE folder = 'departed'")
    refused = run(old, "export")
    assert (refused.exit_code, refused.stdout, "damaged" in refused.stderr) == (1, "", True)


def test_scores_that_a_pooler_put_in_public_are_pointed_out(restore, make_site, caplog):
    old = restore("2/postgres.dump")
    sql(old, "CREATE SCHEMA solitaire")
    make_site(replace(old, scores_url=f"{old.scores_url}?options=-csearch_path%3Dsolitaire"))
    assert ("The schema public holds scores" in caplog.text, old_version(old)) == (True, 2)


def test_sqlite_that_was_half_way_to_format_2(restore, assert_whole):
    old, second = restore("1/scores.sqlite3"), FORMATS / "2" / SQLITE_FILE
    with connect(
        replace(old, data_dir=Path(shutil.copy(second, old.data_dir.parent)).parent)
    ) as db:
        schema = [made for (made,) in db.execute("SELECT sql FROM sqlite_master") if made]
    with connect(old) as db:
        db.executescript("DROP TRIGGER tally; DROP TRIGGER untally; DROP VIEW shifts")
        for table in ("records", "events", "entries", "tallies"):
            db.execute(f"ALTER TABLE {table} RENAME TO format_1_{table}")
        db.executescript(";".join([*schema, "PRAGMA user_version = 2"]))
        db.execute("INSERT INTO feed SELECT * FROM format_1_events LIMIT 2")
    assert run(old, "migrate").exit_code == 0
    assert_whole(old, "1")
    assert sql(old, "SELECT name FROM sqlite_master WHERE name LIKE 'format_1%'") == []


@pytest.mark.parametrize("version", ["1", "2", "1, half way to 2"])
def test_redis_is_imported_and_left_as_it_was(old_redis, store_settings, assert_whole, version):
    server, settings = old_redis(version[0]), replace(store_settings, secret="secret")
    redis = server.client()
    if "half" in version:
        redis.mset({f"{REDIS}format": 2, f"{REDIS}format-1": ""})
        players = sorted(redis.scan_iter(f"{REDIS}folder:player:*"))
        for key in (f"{REDIS}feed", f"{REDIS}board:players", players[0].decode()):
            redis.rename(key, key.replace(REDIS, f"{REDIS}format-1:"))
            redis.set(key, "")
    changes = redis.info()["rdb_changes_since_last_save"]
    assert run(settings, f"import {server.url}").exit_code == 0
    assert "0 players, 0 games, 0 events" in run(settings, f"import {server.url}").output
    assert_whole(settings, version)
    assert redis.info()["rdb_changes_since_last_save"] == changes


def test_a_redis_without_scores_is_refused_in_one_line(redis_server, sqlite_settings):
    for url, says in [
        (redis_server.url, "holds no scores"),
        (f"redis://:hunter2@127.0.0.1:{free_port()}", "cannot be read"),
        ("redis://:hunter2@127.0.0.1:port", "not a valid Redis URL"),
    ]:
        refused = run(sqlite_settings, f"import {url}")
        (said,) = refused.stderr.splitlines()
        assert (refused.exit_code, says in said, "hunter2" in said) == (1, True, False)


def test_old_scores_are_in_history_statistics_and_periods(restore, make_site, clock):
    clock.instant, site = SHOWN["now"], make_site(restore("1/scores.sqlite3"))
    assert [(game["outcome"], game["signals"]) for game in site.history(PLAYER, KEY)[::-1]] == [
        *[("won", [])] * 3,
        ("won", ["retry"]),
        ("resigned", []),
        ("expired", []),
        ("open", []),
    ]
    assert site.stats("deal=1&fair=false").items() >= {"players": 1, "games": 2, "wins": 1}.items()
    assert site.standings("period=day&date=2026-06-01") == [(1, PLAYER.id, 3)]


def test_what_format_1_deleted_leaves_the_files_or_can_be_erased(restore, make_site):
    old = restore("1/scores.sqlite3")
    with connect(old) as db:
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("INSERT INTO records VALUES ('f', 'n', ?)", [b"Deleted long ago" * 50_000])
        db.execute("DELETE FROM records WHERE folder = 'f'")
    assert b"Deleted long ago" in files(old)
    site = make_site(old)
    assert (b"Deleted long ago" in files(old), b"Player two" in files(old)) == (False, True)
    assert (old.data_dir / SQLITE_FILE).stat().st_size < 400_000, "its room is given back"
    assert site.delete(f"/players/{site.feed()[-1]['data']['id']}").status == 204
    assert b"Player two" not in files(old)


def test_old_copies_are_found_whoever_comes_first_in_the_file(
    sqlite_site, sqlite_settings, blank, make_site
):
    players = sorted(sqlite_site.sign_up() for _ in range(3))
    scores = [sqlite_site.win(players[index]) for index in (1, 2, 0)]
    items = [("header", {"version": 1})]
    for line in map(json.loads, facts(export(sqlite_settings))):
        for name in ("signals", "pending"):
            line[line["type"]].get("score", {}).pop(name, None)
        items.append((line["type"], line[line["type"]]))
    assert "do not say which secret" in load(blank("new"), b"".join(ndjson.write(items)))
    site = make_site(blank("new"))
    signals = [ok(site.call(f"/scores/{score['id']}"))["signals"] for score in scores]
    assert signals == [[], ["copied"], ["copied"]]


def test_rebuild_mends_whatever_is_counted_from_the_games(site, store_settings):
    populate_more(site)
    populate(site)
    before = counted(store_settings)
    for damage in (
        "DELETE FROM entry WHERE board_id % 2 = 0",
        "UPDATE entry SET value = 1",
        "UPDATE record SET games_won = 99, best_streak = 99",
        "UPDATE board SET tallied = true",
        "INSERT INTO tally (board_id, fair, bucket, entries) SELECT id, true, 1, 9 FROM board",
    ):
        sql(store_settings, damage)
    assert "5 players recounted" in run(store_settings, "rebuild").output
    assert counted(store_settings) == before
    assert site.page("deal=1")["total"] == 1
