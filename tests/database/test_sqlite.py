"""What is particular to SQLite."""

import fcntl
import os
import random
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from eightoff.database.opening import SQLITE_FILE
from eightoff.database.statements import put
from eightoff.database.tables import player
from eightoff.site.model import Player
from eightoff.site.players import accounts
from eightoff.site.site import Site
from tests.databases import assert_unavailable, connect, sql

ROOT = Path(__file__).parents[2]
PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]


@pytest.fixture
def database(sqlite_settings):
    return Site(sqlite_settings).database


@pytest.fixture
def folder(sqlite_settings):
    return sqlite_settings.data_dir


def names_in(folder):
    """Read by another process, since closing a file drops this one's SQLite locks on it."""
    everything = subprocess.check_output(["cat", *folder.iterdir()])
    return set(re.findall(r"<name \d+>", everything.decode("latin-1")))


def sign_up(database):
    with database.writing() as db:
        accounts.sign_up(db, "Player one", "human")


def test_scrubbing_leaves_no_old_name_in_any_file(database, sqlite_settings, folder):
    rng, people = random.Random(0), {}
    names = (f"<name {number}>" for number in range(10**6))
    for _ in range(6):
        joined = [rng.randbytes(10).hex() for _ in range(1500)]
        renamed, left = (rng.sample(sorted(people), len(people) // 3) for _ in range(2))
        for id in joined + renamed:
            name = next(names).center(rng.choice([14, 150]))
            people[id] = Player(id, name, "human", 0, external_id=name)
        with database.writing() as db:
            put(db, player, [vars(people[id]) for id in joined + renamed])
            db.execute(player.delete().where(player.c.id.in_(left)))
        people = {id: people[id] for id in people.keys() - left}
    current = {each.name.strip() for each in people.values()}
    sql(sqlite_settings, "PRAGMA wal_checkpoint(TRUNCATE)")
    assert names_in(folder) - current, "secure_delete and a checkpoint are not enough"
    database.scrub()
    assert not names_in(folder) - current
    assert dict(sql(sqlite_settings, "SELECT id, name FROM players")) == {
        id: each.name for id, each in people.items()
    }


@pytest.mark.slow
def test_an_erasure_fails_while_a_reader_keeps_the_name_and_others_write_on(
    sqlite_site, sqlite_settings, folder
):
    path = f"/players/{sqlite_site.sign_up('<name 1>').id}"
    with connect(sqlite_settings) as reader, ThreadPoolExecutor() as pool:
        reader.executescript("BEGIN; SELECT * FROM players")
        erasure = pool.submit(sqlite_site.delete, path)
        while not erasure.done():
            sqlite_site.sign_up()
        assert_unavailable(erasure.result())
    assert sqlite_site.delete(path).status == 204
    assert not names_in(folder)


def test_no_one_writes_or_checkpoints_until_a_commit_s_own_checkpoint_is_over(database, folder):
    """Which closes SQLite's WAL-reset race. The race itself needs a patched SQLite to provoke."""
    lock, locked, unlocked = os.open(folder, os.O_RDONLY), set(), set()

    def note(statement):
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            fcntl.flock(lock, fcntl.LOCK_UN)
            unlocked.add(statement)
        except BlockingIOError:
            locked.add(statement)

    with database.reading() as db:
        db.connection.driver_connection.set_trace_callback(note)
    unlocked.clear()
    sign_up(database)
    with database.writing(deleting=True) as db:
        db.execute(player.delete())
    database.scrub()
    database.vacuum()
    os.close(lock)
    # The automatic checkpoint is part of COMMIT.
    assert locked >= {
        "COMMIT",
        "VACUUM",
        "PRAGMA wal_checkpoint",
        "PRAGMA wal_checkpoint(TRUNCATE)",
    }
    assert not unlocked


def test_every_commit_reaches_the_disk_even_in_a_copy(database, sqlite_settings, folder):
    sql(sqlite_settings, f"VACUUM INTO '{folder / 'copy'}'")
    database.engine.dispose()
    (folder / "copy").replace(folder / SQLITE_FILE)
    with Site(sqlite_settings).reading() as db:
        names = "journal_mode", "synchronous", "fullfsync"
        assert [db.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names] == ["wal", 2, 1]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_no_connection_crosses_a_fork(database, folder):
    sign_up(database)
    wal = folder / f"{SQLITE_FILE}-wal"
    assert wal.exists()
    if not (child := os.fork()):
        os._exit(0)
    os.waitpid(child, 0)
    assert not wal.exists(), "the last connection to close removes it"


@pytest.mark.slow
@pytest.mark.parametrize("how", ["by a limit", "by the site", "by another"])
def test_a_full_disk_keeps_reads_and_deletions_working_and_heals(tmp_path, how):
    shell = ["sh", "-c", 'ulimit -f 1500 && exec "$@"', "sh"]
    if how != "by a limit":
        if not shutil.which("unshare") or subprocess.run([*PRIVATE_MOUNTS, "true"]).returncode:
            pytest.skip("a small disk needs a private mount, which this system does not allow")
        size = "2m" if how == "by the site" else "10m"
        mount = f'mount -t tmpfs -o size={size} tmpfs "$0" && exec "$@"'
        shell = [*PRIVATE_MOUNTS, "sh", "-c", mount, tmp_path]
    scenario = [sys.executable, "-m", "tests.database.full_disk", tmp_path, how]
    ended = subprocess.run([*shell, *scenario], cwd=ROOT, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
