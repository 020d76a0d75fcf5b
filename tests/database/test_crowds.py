"""Many writers at once, in several processes and replicas."""

import random
import signal
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

import pytest

from eightoff.database.opening import open_database
from eightoff.site.boards import tallies
from eightoff.site.feed import events
from eightoff.site.model import Player
from tests.commands import run
from tests.databases import await_health, connect, counted, sql
from tests.ranked import KEY, line, ok
from tests.servers import Process, wait_until

pytestmark = pytest.mark.slow


def taken(request, *arguments, **options):
    """A loaded machine may keep a request waiting, and then it is sent again, as the 503 says."""
    return wait_until(lambda: (a := request(*arguments, **options)).status != 503 and a)


def test_replicas_lose_and_double_nothing(serve, store_settings):
    (service, site), (_, other) = serve(store_settings, 2, 3), serve(store_settings, 1, 3)
    bots = [site.sign_up(kind="bot") for _ in range(4)]
    jobs = [(bot, deal) for deal in range(1, 7) for bot in bots]
    polled, cursor, replicas = [], "", [site, other, site]
    with ThreadPoolExecutor(9) as pool:
        games = list(pool.map(lambda one: one.open(bots[0], 20), replicas * 3))
        timed = list(pool.map(lambda one: one.submit(bots[0], games[0].json), replicas * 3))
        pending = [pool.submit(one.submit_untimed, *job) for job in jobs for one in replicas]
        while True:
            done = all(job.done() for job in pending)
            page = ok(random.choice(replicas).call(f"/scores?after={cursor}", token=KEY))
            polled, cursor = polled + page["events"], page["next_cursor"]
            if done:
                break
    answers = timed + [job.result() for job in pending]
    assert Counter(game.status for game in games) == {200: 8, 201: 1}
    assert Counter(answer.status for answer in answers) == {200: 56, 201: 25}
    assert sorted(e["data"]["id"] for e in polled) == sorted({a.json["id"] for a in answers})
    assert [int(event["id"][:12]) for event in polled] == list(range(1, 26))
    assert polled == site.feed()
    assert [site.records(bot, "games", "wins") for bot in bots] == [(7, 7), *[(6, 6)] * 3]
    assert not any(secret in service.log for secret in (KEY, bots[0].token))


def test_an_event_that_commits_late_is_not_passed_over(make_site, postgres_settings):
    site = make_site(postgres_settings)
    with open_database(postgres_settings).writing(60) as db:
        events.announce(db, "player.deleted", Player("0" * 20, "Slow", "bot", 0))
        ok(site.submit_untimed(site.sign_up("Quick", kind="bot")))
        (first,) = site.feed()
    (second,) = ok(site.call(f"/scores?after={first['id']}", token=KEY))["events"]
    assert [event["data"]["player"]["name"] for event in (first, second)] == ["Quick", "Slow"]


def test_acknowledged_scores_survive_kill_9(request, serve, store_settings):
    service, site = serve(store_settings, workers=2)
    doomed = [request.getfixturevalue("shared_postgres")] if store_settings.scores_url else []
    bots, acknowledged = [site.sign_up(kind="bot") for _ in range(3)], []

    def submit_until_it_dies(bot):
        with suppress(OSError, HTTPException, AssertionError):
            for extra in range(0, 2000, 2):
                score = ok(site.submit_untimed(bot, extra=extra))
                acknowledged.append(score["id"])

    with ThreadPoolExecutor(3) as pool:
        pool.map(submit_until_it_dies, bots)
        wait_until(lambda: len(acknowledged) >= 20)
        for process in (*doomed, service):
            process.signal(signal.SIGKILL)
    for process in (*doomed, service):
        process.kill()
        wait_until(lambda stopped=process: not Process.ready(stopped))
        process.start()
    await_health(site)
    announced = sorted(event["data"]["id"] for event in site.feed())
    assert set(acknowledged) <= set(announced)
    assert sql(store_settings, "SELECT id FROM scores ORDER BY id") == [(id,) for id in announced]
    assert sum(site.records(bot)["games"] for bot in bots) == len(announced)


def test_a_crowd_of_every_kind_of_write_leaves_every_count_exact(
    make_site, store_settings, monkeypatch, caplog
):
    monkeypatch.setattr(tallies, "LARGE", 2)
    monkeypatch.setattr(tallies, "LOOSE_ROWS", 2)
    site, scores = make_site(store_settings), ["0" * 20]
    cup = ok(site.tournament(kind="bot", attempts=100))["id"]
    rounds = [{"round": deal, "history": line(deal)} for deal in (1, 2, 3)]

    def sign_in(rng):
        account = {"name": f"Bot {rng.randrange(3)}", "external_id": rng.randrange(6)}
        return taken(site.call, "/players", account | {"kind": "bot"}, token=KEY)

    def act(seed):
        rng = random.Random(seed)
        who, other = (ok(sign_in(rng)) for _ in range(2))
        own, path = {"token": who["token"]}, f"/players/{who['id']}"
        win = {"deal": (deal := rng.randint(1, 2)), "history": line(deal, 2 * rng.randrange(9))}
        requests = [
            *[("POST", "/scores", win, own)] * 6,
            ("POST", f"/tournaments/{cup}/games", {"games": rng.sample(rounds, 3)}, own),
            *[("PUT", f"/players/me/following/{other['id']}", None, own)] * 3,
            ("PUT", f"{path}/ban", None, {}),
            *[("DELETE", f"{path}/ban", None, {})] * 3,
            ("DELETE", f"/scores/{rng.choice(scores)}", None, {}),
            ("DELETE", path, None, {}),
            *[("GET", "/leaderboard?deal=1&kind=bot", None, {})] * 2,
        ]
        for method, path, body, token in rng.sample(requests, 4):
            answer = taken(site.call, path, body, method=method, **{"token": KEY} | token)
            assert answer.status < 500, answer.body
            if path == "/scores" and answer.status == 201:
                scores.append(answer.json["id"])

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(act, range(48)))
    assert "deadlock" not in caplog.text
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
    assert_tallies_are_exact(store_settings)
    before = counted(store_settings)
    assert run(store_settings, "rebuild").exit_code == 0
    assert counted(store_settings) == before


def assert_tallies_are_exact(settings):
    entries = "SELECT board_id, value, fair_value FROM entry JOIN board ON id = board_id"
    with open_database(settings).reading() as db:
        rows = db.exec_driver_sql(f"{entries} WHERE tallied").all()
        sums = "SELECT board_id, fair, bucket, sum(entries) FROM tally GROUP BY 1, 2, 3"
        found = {(id, bool(fair), b): n for id, fair, b, n in db.exec_driver_sql(sums) if n}
    assert found == Counter(
        (id, fair, tallies.bucket(value))
        for id, *values in rows
        for fair, value in zip((False, True), values, strict=True)
        if value is not None
    )
    return found


def test_a_board_is_tallied_and_added_up_while_writers_run(make_site, store_settings):
    site, database = make_site(store_settings), open_database(store_settings)
    bots, done = [site.sign_up(kind="bot") for _ in range(4)], threading.Event()
    ok(site.submit_untimed(bots[0], extra=40))
    ((board,),) = sql(store_settings, "SELECT id FROM board WHERE measure = 'moves'")

    def improve(bot):
        for extra in range(30, 2 * bots.index(bot), -2):
            ok(taken(site.submit_untimed, bot, extra=extra))

    def keep_tallies():
        while not done.wait(0.02):
            with database.writing(60, alone=True) as db:
                tallies.forget(db)
            for work in (tallies.start, tallies.add_up, tallies.add_up):
                work(database, board)
                assert assert_tallies_are_exact(store_settings)

    with ThreadPoolExecutor(5) as pool:
        keeper = pool.submit(keep_tallies)
        try:
            list(pool.map(improve, bots))
        finally:
            done.set()
    keeper.result()
    ranks = [(rank, id) for rank, id, _ in site.standings("deal=1&kind=bot")]
    assert ranks == [(rank, bot.id) for rank, bot in enumerate(bots, 1)]


def test_two_who_follow_each_other_can_be_deleted_at_once(make_site, postgres_settings):
    site = make_site(postgres_settings)
    pair = [site.sign_up() for _ in range(2)]
    for one, other in (pair, pair[::-1]):
        site.call(f"/players/me/following/{other.id}", method="PUT", token=one.token)
    # Each deletion now pauses after its first row, which the other wants next.
    sql(
        postgres_settings,
        """CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_sleep(0.2); RETURN old; END';
        CREATE TRIGGER pause BEFORE DELETE ON following FOR EACH ROW EXECUTE FUNCTION pause()""",
    )
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(lambda one: site.delete(f"/players/{one.id}").status, pair)
    assert list(answers) == [204, 204]


def test_a_long_read_holds_up_no_write(site, store_settings):
    bot = site.sign_up(kind="bot")
    with connect(store_settings) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM scores, players").fetchall()
        assert site.delete(f"/scores/{ok(site.submit_untimed(bot))['id']}").status == 204
        assert len(site.feed()) == 2
