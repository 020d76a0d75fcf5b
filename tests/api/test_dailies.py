"""The daily by the player's own date, the calendar, and day streaks."""

import datetime as dt

import pytest

from eightoff import daily
from eightoff.site import clock as instants
from tests.honest import noisy_line
from tests.ranked import ok, refused_fields


def set_clock(site, moment):
    site.clock.instant = instants.from_datetime(dt.datetime.fromisoformat(f"{moment}Z"))


def win_at_noon(site, player, *dates):
    scores = []
    for date in dates:
        set_clock(site, f"{date}T12:00")
        scores.append(site.win_fairly(player, "daily", date=date))
    return scores


def calendar(site, player, month="2026-06", token=None):
    return ok(site.call(f"/players/{player.id}/dailies?month={month}", token=token))["days"]


def results(*arguments, **options):
    return [day["result"] for day in calendar(*arguments, **options)]


def streaks(site, player):
    return site.records(player, "day_streak", "best_day_streak")


def test_a_date_is_on_time_while_it_is_today_somewhere(site):
    early, last, late = (site.sign_up() for _ in range(3))
    set_clock(site, "2026-06-09T09:59:59")
    refused = site.open(early, "daily", date="2026-06-10")
    assert refused_fields(refused) == (422, ["date"])
    assert "2026-06-09T10:00:00" in refused.json["detail"]
    set_clock(site, "2026-06-09T10:00:00")
    assert ok(site.open(early, "daily"))["date"] == "2026-06-09"
    site.lose(early, "daily")
    assert site.win_fairly(early, "daily", date="2026-06-10")["deal"] == daily("2026-06-10").deal
    set_clock(site, "2026-06-11T11:59:59")
    site.win_fairly(last, "daily", date="2026-06-10", seconds=3600)
    set_clock(site, "2026-06-11T12:00:00")
    made_up = site.win_fairly(late, "daily", date="2026-06-10")
    board = site.standings("deal=daily&date=2026-06-10")
    assert {player for _, player, _ in board} == {early.id, last.id}
    assert [results(site, player)[9] for player in (early, last, late)] == [
        "won",
        "won",
        "won_late",
    ]
    assert site.stats("deal=daily&date=2026-06-10")["games"] == 2
    assert site.records(late, "streak", "best_day_streak", "games_won") == (0, 0, 1)
    assert site.page(f"deal={made_up['deal']}")["total"] == 3


def test_a_make_up_is_open_beside_todays_daily(sqlite_site):
    site, player = sqlite_site, sqlite_site.sign_up()
    today, missed = (
        ok(site.open(player, "daily")),
        ok(site.open(player, "daily", date="2026-05-20")),
    )
    assert [(game["late"], game["for_streak"]) for game in (today, missed)] == [
        (False, True),
        (True, False),
    ]
    assert site.open(player, "daily", date="2026-05-21").json["game"] == missed


def test_the_calendar(site):
    player = site.sign_up()
    (won,) = win_at_noon(site, player, "2026-06-02")
    set_clock(site, "2026-06-04T09:00")
    site.lose(player, "daily")
    made_up = site.win_fairly(player, "daily", date="2026-06-01")
    assert calendar(site, player) == [
        {"date": "2026-06-01", "result": "won_late", "score_id": made_up["id"]},
        {"date": "2026-06-02", "result": "won", "score_id": won["id"]},
        {"date": "2026-06-03", "result": None, "score_id": None},
        {"date": "2026-06-04", "result": "tried", "score_id": None},
    ]
    set_clock(site, "2026-06-04T10:00")
    ok(site.open(player, "daily", date="2026-06-05"))
    assert [results(site, player, token=t)[4] for t in (player.token, None)] == ["tried", None]
    assert results(site, player, "2026-05") == [None] * 31
    assert results(site, player, "2026-06&variant=freecell") == [None] * 5


@pytest.mark.parametrize("month", ["2026-13", "2026", "June", "2026-06-01", "0000-01", "2026-07"])
def test_a_bad_month(sqlite_site, month):
    answer = sqlite_site.call(f"/players/{sqlite_site.sign_up().id}/dailies?month={month}")
    assert (refused_fields(answer), month in answer.json["detail"]) == ((422, ["month"]), True)


def test_a_streak_runs_over_29_february_and_a_months_end(site):
    player, skipper = site.sign_up(), site.sign_up()
    for date in ("2028-02-28", "2028-02-29", "2028-03-01"):
        for who in (player,) if date.endswith("29") else (player, skipper):
            win_at_noon(site, who, date)
    assert (streaks(site, player), streaks(site, skipper)) == ((3, 3), (1, 1))
    assert site.standings("by=day_streak") == [(1, player.id, 3), (2, skipper.id, 1)]
    assert results(site, player, "2028-02") == [None] * 27 + ["won"] * 2


def test_a_streak_lasts_while_its_next_day_can_be_played(site):
    idle, playing = site.sign_up(), site.sign_up()
    for player in (idle, playing):
        win_at_noon(site, player, "2026-06-01", "2026-06-02")
    set_clock(site, "2026-06-04T11:59:58")
    game = ok(site.open(playing, "daily", date="2026-06-03"))
    assert streaks(site, idle) == (2, 2)
    set_clock(site, "2026-06-04T12:00:00")
    assert (streaks(site, idle), streaks(site, playing)) == ((0, 2), (2, 2))
    site.win_fairly(idle, "daily", date="2026-06-03")
    ok(site.submit(playing, game, history=noisy_line(game["deal"], site.seed_of(playing))))
    assert (streaks(site, idle), streaks(site, playing)) == ((0, 2), (3, 3))


def test_tomorrows_daily_may_be_won_before_todays(sqlite_site):
    site, player = sqlite_site, sqlite_site.sign_up()
    win_at_noon(site, player, "2026-06-01", "2026-06-02")
    set_clock(site, "2026-06-03T20:00")
    site.win_fairly(player, "daily", date="2026-06-04")
    assert streaks(site, player) == (2, 2)
    site.win_fairly(player, "daily", date="2026-06-03")
    assert streaks(site, player) == (4, 4)


def test_a_deleted_score_splits_a_streak(site):
    player = site.sign_up()
    scores = win_at_noon(site, player, *(f"2026-06-0{day}" for day in (1, 2, 3, 4)))
    site.delete(f"/scores/{scores[2]['id']}")
    assert (streaks(site, player), results(site, player)[2]) == ((1, 2), None)
    assert site.standings("by=day_streak") == [(1, player.id, 2)]


def test_totals_and_day_streaks_count_only_fair_wins(site):
    player = site.sign_up()
    means = "games_won", "mean_moves", "mean_time_ms", "mean_over_par"
    site.win_fairly(player, "daily", assisted=True)
    assert site.records(player, *means, "day_streak") == (0, None, None, None, 0)
    assert [site.page(f"by=day_streak&fair={fair}")["total"] for fair in (0, 1)] == [1, 0]
    tabled, untabled = site.win_fairly(player, 1, 60), site.win_fairly(player, 100_001, 90)
    mean_moves = (tabled["moves"] + untabled["moves"]) / 2
    assert site.records(player, *means) == (2, mean_moves, 75_000, tabled["moves"] - 78)
