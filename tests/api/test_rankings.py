"""/leaderboard and /stats."""

import pytest

from tests.ranked import line, ok


@pytest.fixture
def make_site(make_site):
    def make(*arguments):
        site = make_site(*arguments)
        site.count_every_win()
        return site

    return make


def test_equal_results_share_a_rank_and_the_earlier_is_first(site):
    one, two, three = (site.sign_up() for _ in range(3))
    site.win(three, extra=2)
    earliest = site.win(two)
    site.win(one)
    site.win(two)
    best = len(line(1))
    assert site.standings("deal=1") == [
        (1, two.id, best),
        (1, one.id, best),
        (3, three.id, best + 2),
    ]
    assert site.page("deal=1")["entries"][0]["score_id"] == earliest["id"]


def test_each_entry_is_one_real_game(site):
    player = site.sign_up()
    short, quick = site.win(player, seconds=90), site.win(player, extra=2, seconds=30)
    for by, score in (("moves", short), ("time", quick)):
        (entry,) = site.page(f"deal=1&by={by}")["entries"]
        assert (entry["score_id"], entry["at"]) == (score["id"], score["at"])


def test_a_cursor_outlasts_new_scores_and_its_own_entry(site):
    players = [site.sign_up() for _ in range(4)]
    for player in players:
        site.win(player, extra=2)
    cursor = site.page("deal=1&limit=2")["next_cursor"]
    site.delete(f"/players/{players[1].id}")
    site.win(site.sign_up())
    rest = site.standings(f"deal=1&cursor={cursor}")
    assert [place[:2] for place in rest] == [(2, players[2].id), (2, players[3].id)]
    assert site.call(f"/leaderboard?deal=2&fair=false&cursor={cursor}").status == 422


def test_around_someone_who_is_not_on_the_board(site):
    site.win(site.sign_up())
    page = site.page(f"deal=1&around={site.sign_up().id}")
    assert page == {"entries": [], "total": 1, "next_cursor": None}
    assert site.call("/leaderboard?deal=1&around=nobody").status == 404


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("by=moves", "deal"),
        ("by=streak&deal=1", "deal"),
        ("deal=random", "deal"),
        ("by=luck", "by"),
        ("by=puzzles&deal=1", "deal"),
        ("period=day&by=day_streak", "period"),
        ("deal=1&date=2026-01-01", "date"),
        ("deal=daily&date=2999-01-01", "date"),
        ("limit=0", "limit"),
        ("period=year", "period"),
        ("period=day&deal=1", "period"),
        ("period=day&by=streak", "period"),
        ("date=2026-01-01", "date"),
        ("players=nobody", "players"),
        pytest.param("players=" + ",".join(f"{n:020x}" for n in range(201)), "players", id="201"),
        ("cursor=junk", "cursor"),
        ("cursor=a&around=b", "cursor"),
    ],
)
def test_bad_queries(sqlite_site, query, field):
    answer = sqlite_site.call(f"/leaderboard?{query}")
    assert (answer.status, list(answer.json["errors"])) == (422, [field])


def test_wins_in_a_day_an_iso_week_and_a_month(site, clock):
    player = site.sign_up()
    # From Monday 1 June: that day, Sunday the 7th, Monday the 8th, and Wednesday 1 July.
    for days, deals in ((0, [1, 1, 2]), (6, [1, 3]), (1, [4]), (23, [1])):
        clock.advance(hours=24 * days)
        for deal in deals:
            site.win(player, deal)

    def wins(query):
        return [value for _, _, value in site.standings(f"by=wins&{query}")]

    days = ["2026-06-01", "2026-06-02", "2026-06-07", "2026-06-08"]
    assert [wins(f"period=day&date={day}") for day in days] == [[2], [], [2], [1]]
    assert [wins(f"period=week&date={day}") for day in days] == [[3], [3], [3], [1]]
    assert (wins("period=month&date=2026-06-30"), wins("period=month"), wins("")) == ([4], [1], [4])


def test_a_week_is_one_week_across_the_new_year(sqlite_site, clock):
    site, player = sqlite_site, sqlite_site.sign_up()
    clock.advance(hours=24 * 213)
    assert site.win(player)["at"].startswith("2026-12-31")
    assert [site.page(f"period=week&date=2027-01-0{day}")["total"] for day in (3, 4)] == [1, 0]


def test_friends_are_ranked_among_themselves(site):
    players = [site.sign_up() for _ in range(6)]
    for player, extra in zip(players, (0, 2, 2, 2, 4), strict=False):
        site.win(player, extra=extra)
    _, one, two, _, last, absent = (player.id for player in players)
    query = f"deal=1&players={last},{two}, {one.upper()},{absent},{one}&players={'0' * 20}"
    assert [place[:2] for place in site.standings(query)] == [(1, one), (1, two), (3, last)]
    first = site.page(f"{query}&limit=1")
    rest = site.standings(f"{query}&cursor={first['next_cursor']}")
    assert (first["total"], [place[:2] for place in rest]) == (3, [(1, two), (3, last)])
    assert [place[:2] for place in site.standings(f"{query}&limit=1&around={last}")] == [(3, last)]
    assert site.standings(f"{query}&around={players[0].id}") == site.standings("players=") == []


def test_statistics(site, clock):
    one, two, loser, sleeper, rusher = (site.sign_up() for _ in range(5))
    none = {"best": None, "median": None}
    assert site.stats().items() >= {"games": 0, "par": 78, "moves": none, "time_ms": none}.items()
    for player, extra, seconds in ((one, 2, 90), (one, 0, 80), (two, 3, 70), (two, 8, 100)):
        site.win(player, extra=extra, seconds=seconds)
    site.win(rusher, seconds=0)
    site.win(site.sign_up(kind="bot"))
    ok(site.resign(loser, ok(site.open(loser))))
    ok(site.open(sleeper))
    least = len(line(1))
    figures = {
        "wins": 4,
        "moves": {"best": least, "median": least + 2.5},
        "time_ms": {"best": 70_000, "median": 85_000},
    }
    assert site.stats().items() >= (figures | {"players": 4, "games": 6}).items()
    clock.advance(hours=25)
    assert site.stats().items() >= (figures | {"players": 5, "games": 7}).items()
    assert site.stats("deal=1&kind=bot")["games"] == 1


def test_a_dailys_statistics_are_its_own(sqlite_site):
    site = sqlite_site
    deal = site.win(site.sign_up(), "daily")["deal"]
    site.win(site.sign_up(), deal)
    daily = site.stats("deal=daily&date=2026-06-01")
    assert (daily["deal"], daily["wins"], site.stats(f"deal={deal}")["wins"]) == (deal, 1, 2)
    assert site.call("/stats").json["errors"].keys() == {"deal"}
