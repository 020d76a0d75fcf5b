"""Signals, and what they keep a score out of."""

import pytest

from eightoff import Game, hint
from eightoff.database.errors import DatabaseDown
from eightoff.database.sqlite import Sqlite
from eightoff.site.fair_play.endings import is_solver_ending
from tests.honest import disguised, noisy_line
from tests.ranked import KEY, line, ok
from tests.servers import wait_until


def test_signals_decide_the_fair_boards_and_no_others(site):
    honest, helped, paster, copier, second_try = (site.sign_up() for _ in range(5))
    first = site.win_fairly(honest)
    ok(site.resign(second_try, ok(site.open(second_try))))
    stolen = disguised(1, ok(site.call(f"/scores/{first['id']}"))["history"])
    scores = [
        first,
        site.win_fairly(helped, assisted=True),
        site.win(paster, history=disguised(1, line(1, goal="shortest"))),
        site.win(copier, history=stolen),
        site.win_fairly(second_try),
    ]
    expected = [[], ["assisted"], ["solver_line"], ["copied"], ["retry"]]
    assert [score["signals"] for score in scores] == expected
    assert [event["data"]["signals"] for event in site.feed()] == expected
    for query in ("deal=1", "deal=1&by=time", "by=wins", "period=week"):
        assert site.page(f"{query}&fair=false")["total"] == 5
        assert [place[1] for place in site.standings(query)] == [honest.id]
    listed = site.page("deal=1&by=time&fair=false")["entries"]
    assert {e["score_id"]: e["signals"] for e in listed} == {s["id"]: s["signals"] for s in scores}
    assert [score["ranks"]["moves"] for score in scores] == [1, None, None, None, None]
    bests = [
        site.records(player, "fewest_moves") for player in (helped, paster, copier, second_try)
    ]
    assert bests == [(None,), (None,), (None,), (scores[-1]["moves"],)]


def test_a_win_with_a_signal_neither_builds_nor_breaks_a_fair_streak(sqlite_site):
    site, player = sqlite_site, sqlite_site.sign_up()
    for assisted in (False, True, False):
        site.win_fairly(player, "random", assisted=assisted)
    assert [site.standings(f"by=streak&fair={fair}")[0][2] for fair in ("false", "true")] == [3, 2]


def test_a_bot_may_use_any_line_but_a_person_may_not_use_its(sqlite_site):
    site = sqlite_site
    one, two = site.sign_up(kind="bot"), site.sign_up(kind="bot")
    signals = [ok(site.submit_untimed(*sent))["signals"] for sent in ((one,), (two,), (two, 1, 2))]
    assert signals == [[], [], ["retry"]]
    assert site.stats("deal=1&kind=bot")["wins"] == 3
    assert site.win_fairly(one, 2, assisted=True)["signals"] == ["assisted"]
    assert site.win_fairly(site.sign_up(), 2, seed=site.seed_of(one))["signals"] == ["copied"]


def test_a_deleted_score_still_makes_a_retry_and_a_copy(sqlite_site):
    site, player = sqlite_site, sqlite_site.sign_up()
    site.delete(f"/scores/{site.win_fairly(player)['id']}")
    assert site.win_fairly(player)["signals"] == ["retry"]
    assert site.win_fairly(site.sign_up(), seed=site.seed_of(player))["signals"] == ["copied"]


def test_a_busy_solver_neither_fails_a_win_nor_waves_it_through(sqlite_site, monkeypatch):
    site = sqlite_site
    honest, paster = site.sign_up(), site.sign_up()
    monkeypatch.setattr("eightoff.site.fair_play.pending.BUSY_SECONDS", 0.01)
    with monkeypatch.context() as patch:
        patch.setattr("eightoff.site.fair_play.pending.is_solvers", lambda *asked: None)
        scores = [site.win_fairly(honest), site.win(paster)]
        assert [(score["pending"], score["signals"]) for score in scores] == [(True, [])] * 2
        assert "waiting for a check" in scores[0]["pending_reason"]
        assert [site.page(f"deal=1&fair={fair}")["total"] for fair in ("false", "true")] == [2, 0]
    paths = [f"/scores/{score['id']}" for score in scores]

    def checked():
        assert site.page("deal=1&fair=false")["total"] == 2
        return not any(ok(site.call(path))["pending"] for path in paths)

    wait_until(checked)
    assert [ok(site.call(path))["signals"] for path in paths] == [[], ["solver_line"]]
    wait_until(lambda: site.standings("deal=1&fair=true"))
    assert [place[1] for place in site.standings("deal=1&fair=true")] == [honest.id]


def test_a_line_solved_with_another_budget_is_caught(sqlite_site):
    site = sqlite_site
    history = ok(site.call("/solve?deal=1&goal=shortest&max_nodes=3000"))["line"]
    assert not is_solver_ending(Game(1).replay(history))
    assert site.win(site.sign_up(), history=disguised(1, history))["signals"] == ["solver_line"]


def test_a_pasted_line_earns_nothing_by_default(site):
    player = site.sign_up()
    score = site.win(player, history=ok(site.call("/solve?deal=1&goal=shortest"))["line"])
    assert (score["moves"], score["signals"], score["achievements"]) == (78, ["solver_line"], [])
    assert site.records(player, "achievements", "fewest_moves", "games_won") == ([], None, 0)
    assert (site.page("deal=1")["total"], site.stats()["moves"]["best"]) == (0, None)
    assert site.stats("deal=1&fair=false")["moves"]["best"] == 78


def test_one_move_of_ones_own_and_then_hints_is_the_solvers_line(sqlite_site):
    game = Game(1)
    game.play("1e", auto=True)
    while not game.board.won:
        game.play(hint(game.board).move, auto=True)
    assert sqlite_site.win(sqlite_site.sign_up(), history=game.history)["signals"] == [
        "solver_line"
    ]


def helped(site, player, deal=1):
    return ok(site.call(f"/players/me/help?deal={deal}", token=player.token))["helped"]


@pytest.mark.parametrize("route", ["hint", "solve", "analyze", "review"])
def test_asking_the_solver_with_a_token_is_help(site, route):
    player, other = site.sign_up(), site.sign_up()
    game = ok(site.open(player))
    answer = site.call(f"/{route}", {"deal": 1}, token=player.token)
    assert (answer.status, answer.headers["Cache-Control"]) == (200, "no-store")
    wait_until(lambda: helped(site, player))
    assert (helped(site, player, 2), helped(site, other)) == (False, False)
    assert ok(site.open(player))["assisted"]
    site.clock.advance(60)
    assert ok(site.submit(player, game, history=noisy_line(1, 1)))["signals"] == ["assisted"]


def test_no_cache_may_answer_a_player_with_what_it_kept_for_another(sqlite_site):
    headers = sqlite_site.call("/hint?deal=1").headers
    assert ("public" in headers["Cache-Control"], "Authorization" in headers["Vary"]) == (
        True,
        True,
    )


def test_reading_anothers_win_is_help_and_reviewing_ones_own_spoils_nothing(site):
    winner, reader = site.sign_up(), site.sign_up()
    path = f"/scores/{site.win_fairly(winner)['id']}"
    for token in (winner.token, KEY, reader.token):
        ok(site.call(path, token=token))
    wait_until(lambda: helped(site, reader))
    assert not helped(site, winner)
    ok(site.call("/review", {"deal": 1}, token=winner.token))
    wait_until(lambda: helped(site, winner))
    assert ok(site.call(path))["signals"] == []
    assert site.win_fairly(reader)["signals"] == ["assisted"]


def test_a_revoked_token_spoils_no_deal(sqlite_site):
    site, old = sqlite_site, sqlite_site.sign_up()
    new = old._replace(token=ok(site.call("/players/me/token", {}, token=old.token))["token"])
    for deal, token in ((1, old.token), (2, new.token)):
        ok(site.call(f"/hint?deal={deal}", token=token))
    wait_until(lambda: helped(site, new, 2))
    assert not helped(site, new, 1)


def test_help_taken_in_an_outage_marks_a_win_that_was_stored_first(sqlite_site, monkeypatch):
    def down(*arguments, **options):
        raise DatabaseDown("for this test")

    site, player = sqlite_site, sqlite_site.sign_up()
    game = ok(site.open(player))
    with monkeypatch.context() as outage:
        outage.setattr("eightoff.site.fair_play.help.note", down)
        with monkeypatch.context() as whole:
            whole.setattr(Sqlite, "writing", down)
            assert site.call("/hint?deal=1", token=player.token).status == 200
        site.clock.advance(60)
        score = ok(site.submit(player, game, history=noisy_line(1, 1)))
        assert score["signals"] == []
    wait_until(lambda: ok(site.call(f"/scores/{score['id']}"))["signals"] == ["assisted"])
    assert site.page("deal=1")["total"] == 0


def test_help_on_a_deal_is_stored_and_charged_once(make_site, sqlite_settings):
    player = make_site(sqlite_settings).sign_up()
    site = make_site(sqlite_settings, rate_limit=10**6, storage_limit=100)
    asked = (site.call(f"/hint?deal={deal}", token=player.token) for deal in (1, 1, 1, 2))
    assert [answer.status for answer in asked] == [200, 200, 200, 429]
