"""A database that is absent, frozen or locked costs score routes a 503, and the rest nothing."""

import re
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from eightoff.database.opening import open_database
from tests.databases import assert_unavailable, await_health, connect, health, sql
from tests.ranked import KEY, line, ok, refusal
from tests.servers import wait_until

pytestmark = pytest.mark.slow

AT_ONCE = "it is not answering"


def assert_games_go_on(site, player):
    for token in (None, player.token):
        ok(site.call("/deal", token=token))
        ok(site.call("/verify", {"deal": 1}, token=token))
        ok(site.call("/hint", {"deal": 7}, token=token))


def assert_scored_once(site, bot, game):
    wait_until(lambda: site.submit(bot, game).status != 503)
    assert site.records(bot, "games", "streak") == (1, 1)
    assert len(site.feed()) == site.page("kind=bot")["total"] == 1


def waits_in(log):
    """How many of the refusals had waited for the database."""
    return len([c for c in re.findall(r"database is unavailable: (.*)", log) if AT_ONCE not in c])


def test_a_server_that_is_down_at_start_up(serve, postgres, postgres_settings, make_site):
    bot = make_site(postgres_settings).sign_up(kind="bot")
    postgres.kill()
    _, site = serve(postgres_settings)
    assert_games_go_on(site, bot)
    assert ok(site.call("/health")).items() >= {"status": "degraded", "scores": "down"}.items()
    assert_unavailable(site.open(bot, "random"))
    assert_unavailable(site.call("/leaderboard"))
    postgres.start()
    await_health(site)
    assert_scored_once(site, bot, ok(site.open(bot, "random")))
    wait_until(lambda: ok(site.call("/players/me/help?deal=7", token=bot.token))["helped"])


def test_a_frozen_server_holds_only_the_requests_in_flight(serve, postgres, postgres_settings):
    service, site = serve(postgres_settings)
    bot = site.sign_up(kind="bot")
    game = ok(site.open(bot, "random"))
    postgres.signal(signal.SIGSTOP)
    with ThreadPoolExecutor(8) as pool:
        for answer in pool.map(lambda _: site.submit(bot, game), range(24)):
            assert_unavailable(answer)
    assert_games_go_on(site, bot)
    assert health(site) == "down"
    # One for each thread.
    assert 1 <= waits_in(service.log) <= 2
    postgres.signal(signal.SIGCONT)
    assert_scored_once(site, bot, game)


def test_a_stalled_name_lookup_holds_no_request(postgres, site_at, monkeypatch, caplog):
    answering, real = threading.Event(), socket.getaddrinfo

    def look_up(host, *arguments, **options):
        if host == "scores.test":
            answering.wait(60)
        return real(host.replace("scores.test", "127.0.0.1"), *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    site = site_at(postgres.url.replace("@127.0.0.1", ":hunter2@scores.test"))
    assert "Cannot reach PostgreSQL" in caplog.text
    # Under gunicorn this would be the master, in which no thread may use the database.
    assert "scores-probe" not in [thread.name for thread in threading.enumerate()]
    assert_unavailable(site.call("/leaderboard"))
    answering.set()
    await_health(site)
    assert "hunter2" not in caplog.text


@pytest.mark.parametrize("first", ["a win", "a deletion"])
def test_a_writer_that_never_ends_holds_one_request(site, store_settings, caplog, first):
    bot, other = site.sign_up(kind="bot"), site.sign_up()
    game = ok(site.open(bot, "random"))
    requests = [lambda: site.submit(bot, game), lambda: site.delete(f"/players/{other.id}")]
    with open_database(store_settings).migrating():
        assert health(site) == "ok", "it waits for no writer"
        for request in requests[:: 1 if first == "a win" else -1] * 2:
            assert_unavailable(request())
        assert (waits_in(caplog.text), health(site)) == (1, "down")
        assert_games_go_on(site, bot)
    assert_scored_once(site, bot, game)


def test_another_program_s_lock_on_sqlite_stops_only_writes(sqlite_site, sqlite_settings, caplog):
    bot = sqlite_site.sign_up(kind="bot")
    game = ok(sqlite_site.open(bot, "random"))
    with connect(sqlite_settings) as db:
        db.execute("BEGIN IMMEDIATE")
        for _ in range(3):
            assert_unavailable(sqlite_site.submit(bot, game))
        assert (waits_in(caplog.text), health(sqlite_site)) == (1, "down")
        assert (sqlite_site.page("kind=bot")["total"], sqlite_site.feed()) == (0, [])
    assert_scored_once(sqlite_site, bot, game)


def test_health_writes_nothing(site, store_settings):
    site.sign_up()
    # PostgreSQL gives a transaction a number once it writes or locks a row.
    changes = "SELECT txid_current()" if store_settings.scores_url else "PRAGMA data_version"
    with connect(store_settings) as db:
        (before,) = db.execute(changes).fetchone()
        assert [health(site) for _ in range(3)] == ["ok"] * 3
        assert db.execute(changes).fetchone() == (before + bool(store_settings.scores_url),)


def test_tables_that_have_gone_are_an_outage(make_site, postgres_settings):
    site = make_site(postgres_settings)
    sql(postgres_settings, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    assert health(site) == "down"
    assert_unavailable(site.call("/scores", token=KEY))


def test_a_win_outlasts_an_outage_that_outlasts_its_ticket(make_site, postgres, postgres_settings):
    site = make_site(postgres_settings)
    site.count_every_win()
    players, stamped = [site.sign_up(), site.sign_up()], []
    for player in players:
        site.win_fairly(player, "random")
    games = [ok(site.open(player, "random")) for player in players]
    site.clock.advance(90)
    postgres.kill()
    for player, game in zip(players, games, strict=True):
        assert_unavailable(refused := site.submit(player, game, extra=2))
        stamped.append(game | {"ticket": refused.json["ticket"]})
    site.clock.advance(hours=30)
    stamped[0]["ticket"] = site.submit(players[0], stamped[0], extra=2).json["ticket"]
    postgres.start()
    await_health(site)
    site.win_fairly(players[1], "random")
    for played, (player, game) in enumerate(zip(players, stamped, strict=True), 2):
        assert refusal(site.submit(player, game)) == (422, "bad_ticket"), "a line found later"
        score = ok(site.submit(player, game, extra=2))
        assert (score["time_ms"], score["moves"]) == (90_000, len(line(game["deal"], 2)))
        assert site.records(player, "games", "streak") == (played, played)
