"""What is particular to PostgreSQL: fail-over, poolers, schemas and TLS."""

import logging
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import psycopg
import pytest

from eightoff.settings import SettingsError
from tests.databases import assert_unavailable, await_health, health
from tests.postgres import PgBouncer, PostgresServer, postgres_program
from tests.ranked import KEY, ok
from tests.servers import wait_until

pytestmark = pytest.mark.slow

TABLES = "SELECT DISTINCT schemaname FROM pg_tables WHERE schemaname !~ '^(pg_|information_)'"
OURS = "FROM pg_stat_activity WHERE application_name = 'eightoff'"


@pytest.fixture
def database(postgres):
    """Makes a second database, and returns its URL."""

    def make(options=""):
        postgres.sql(f"CREATE DATABASE other {options}")
        return postgres.url.removesuffix("postgres") + "other"

    yield make
    postgres.sql("DROP DATABASE other WITH (FORCE)")


def with_options(url, options):
    return f"{url}?options={quote(options)}"


def win(site, name="Bot one"):
    return ok(site.submit_untimed(site.sign_up(name, kind="bot")))


def winners(site):
    return [event["data"]["player"]["name"] for event in site.feed()]


@pytest.mark.parametrize("old_one", ["goes silent", "dies", "turns read-only"])
def test_a_fail_over_heals_by_itself(start, site_at, old_one):
    old = start(PostgresServer)
    new = start(PostgresServer, standby_of=old)
    site = site_at(f"postgresql://eightoff@127.0.0.1:{old.port},127.0.0.1:{new.port}/postgres")
    win(site, "Before")
    ((written,),) = old.sql("SELECT pg_current_wal_lsn()::text")
    wait_until(lambda: new.sql(f"SELECT pg_last_wal_replay_lsn() >= '{written}'") == [(True,)])
    if old_one == "goes silent":
        old.signal(signal.SIGSTOP)
    elif old_one == "dies":
        old.kill()
    else:
        old.sql("ALTER SYSTEM SET default_transaction_read_only = on")
        old.sql("SELECT pg_reload_conf()")
        wait_until(lambda: old.sql("SHOW transaction_read_only") == [("on",)])
    assert_unavailable(site.call("/players", {"name": "Between"}))
    new.sql("SELECT pg_promote()")
    wait_until(lambda: site.call("/players", {"name": "Between"}).status == 201)
    if old_one == "goes silent":
        # It wakes believing that it is still the primary.
        old.signal(signal.SIGCONT)
    new.sql(f"SELECT pg_terminate_backend(pid, 5000) {OURS}")
    win(site, "After")
    assert winners(site) == ["Before", "After"]
    assert new.sql("SELECT count(*) FROM players") == [(3,)]


def test_a_connection_that_the_server_closed_costs_no_request(postgres, site_at):
    site = site_at(with_options(postgres.url, "-c idle_session_timeout=300"))
    for request in (lambda: win(site), site.feed, lambda: health(site) == "ok"):
        wait_until(lambda: not postgres.sql(f"SELECT 1 {OURS}"))
        assert request()


def test_behind_pgbouncer_in_transaction_mode(start, postgres, site_at):
    postgres.sql("CREATE SCHEMA solitaire")
    pooler = start(PgBouncer, postgres)
    site = site_at(with_options(pooler.url, "-csearch_path=solitaire"))
    with ThreadPoolExecutor(4) as pool:
        scores = list(pool.map(lambda _: win(site), range(12)))
    assert site.delete(f"/players/{scores[0]['player']['id']}").status == 204
    assert (len(site.feed()), health(site)) == (13, "ok")
    assert postgres.sql(TABLES) == [("solitaire",)]
    changed = "SELECT name FROM pg_settings WHERE source = 'session' AND setting <> reset_val"
    with psycopg.connect(pooler.url) as another_client:
        leaked = {name for (name,) in another_client.execute(changed)}
    assert leaked <= {"application_name", "client_encoding"}
    assert postgres.sql("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'") == []


@pytest.mark.parametrize("path", ["solitaire", "solitaire,public"])
def test_a_missing_schema_is_refused(postgres, site_at, path):
    with pytest.raises(SettingsError, match=r"\A.* has no schema solitaire .*\Z"):
        site_at(with_options(postgres.url, f"-csearch_path={path}"))
    assert postgres.sql(TABLES) == []


def test_a_missing_schema_is_refused_when_the_server_comes_up_late(postgres, site_at, caplog):
    postgres.kill()
    site = site_at(with_options(postgres.url, "-csearch_path=solitaire,public"))
    postgres.start()
    wait_until(lambda: site.call("/leaderboard").status and "has no schema" in caplog.text)
    assert (postgres.sql(TABLES), "Traceback" in caplog.text) == ([], False)
    postgres.sql("CREATE SCHEMA solitaire")
    await_health(site)


def test_a_host_s_own_tables_are_left_alone(postgres, site_at):
    postgres.sql("CREATE TABLE players AS SELECT 'ours' AS name")
    with pytest.raises(SettingsError, match=r'\A.*"players" already exists.*schema.*\Z'):
        site_at(postgres.url)
    postgres.sql('CREATE SCHEMA "Eight-Off 100%"')
    win(site_at(with_options(postgres.url, r'-c search_path="Eight-Off\ 100%",public')))
    assert postgres.sql('SELECT name FROM "Eight-Off 100%".players') == [("Bot one",)]
    in_public = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    assert postgres.sql(in_public) == [("players",)]


def test_verify_full_trusts_the_system_s_certificates(start, site_at, key_pair, monkeypatch):
    server, (certificate, _) = start(PostgresServer, key_pair=key_pair), key_pair
    url = f"{server.url}?sslmode=verify-full"
    monkeypatch.setenv("HOME", str(server.folder))
    monkeypatch.delenv("PGSSLROOTCERT", raising=False)
    assert health(site_at(url)) == "down"
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert health(site_at(url.replace("127.0.0.1", "localhost"))) == "down", "not its name"
    win(site_at(url))
    assert health(site_at(f"{server.url}?sslrootcert=system")) == "ok"


def test_a_dump_restores_and_does_not_hold_up_writes(postgres, site_at, database):
    site, other = site_at(postgres.url), database()
    score = win(site, "Before")
    dump = subprocess.check_output([postgres_program("pg_dump"), postgres.url])
    restore = [postgres_program("psql"), "-v", "ON_ERROR_STOP=1", other]
    subprocess.run(restore, input=dump, check=True, stdout=subprocess.DEVNULL)
    win(restored := site_at(other), "After")
    assert winners(restored) == ["Before", "After"]
    with psycopg.connect(postgres.url) as as_pg_dump_does:
        as_pg_dump_does.execute("LOCK player, mention, tournament IN ACCESS SHARE MODE")
        assert site.delete(f"/players/{score['player']['id']}").status == 204


def test_an_erased_name_is_vacuumed_and_is_in_no_statistics(postgres, site_at):
    site = site_at(postgres.url)
    players = [site.sign_up("Marigold", token=KEY, external_id=f"Marigold {n}") for n in range(3)]
    postgres.sql("ANALYZE")
    assert "Marigold" not in str(postgres.sql("SELECT pg_stats::text FROM pg_stats"))
    site.delete(f"/players/{players[0].id}")
    vacuumed = "SELECT relname FROM pg_stat_user_tables WHERE vacuum_count > 0 ORDER BY 1"
    wait_until(lambda: postgres.sql(vacuumed) == [("mention",), ("player",), ("tournament",)])


def test_a_database_that_cannot_hold_every_name_is_refused(site_at, database):
    with pytest.raises(SettingsError, match=r"\A.*LATIN1.*UTF8.*\Z"):
        site_at(database("ENCODING LATIN1 TEMPLATE template0"))


def test_the_log_is_quiet_unless_scores_could_be_lost(postgres, site_at, caplog):
    caplog.set_level(logging.INFO)
    win(site_at(postgres.url))
    assert [r.message for r in caplog.records if r.threadName == "MainThread"] == []
    site_at(with_options(postgres.url, "-csynchronous_commit=off"))
    assert "synchronous_commit is off" in caplog.text
