"""/leaderboard."""

import pytest

from tests.ranked import line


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
    assert site.call(f"/leaderboard?deal=2&cursor={cursor}").status == 422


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
        ("deal=1&date=2026-01-01", "date"),
        ("deal=daily&date=2999-01-01", "date"),
        ("limit=0", "limit"),
        ("cursor=junk", "cursor"),
        ("cursor=a&around=b", "cursor"),
    ],
)
def test_bad_queries(sqlite_site, query, field):
    answer = sqlite_site.call(f"/leaderboard?{query}")
    assert (answer.status, list(answer.json["errors"])) == (422, [field])
