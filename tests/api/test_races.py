"""Private tournaments."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from eightoff import Game, daily
from tests.honest import noisy_line
from tests.ranked import KEY, ok, refusal, refused_fields


def race(site, maker, **fields):
    return site.tournament(token=maker.token, private=True, **fields)


def enter(site, who, race_id, number=1):
    return site.open(who, None, tournament=race_id, round=number)


def listed(site, query, token=None):
    return [
        each["id"] for each in ok(site.call(f"/tournaments?{query}", token=token))["tournaments"]
    ]


def test_friends_see_cards_go_home_and_no_move_until_the_end(site, clock):
    maker, friend = site.sign_up("A"), site.sign_up("B")
    made = ok(race(site, maker))
    assert (made["deals"], made["max_players"], made["maker_id"]) == (None, 10, maker.id)
    score = site.win_fairly(maker, None, tournament=made["id"], round=1)
    moves = noisy_line(1, 7)[:50]
    game = ok(site.save(friend, ok(enter(site, friend, made["id"])), moves))
    home = sum(Game(1).replay(moves).board.foundations.values())
    path, score_path = f"/tournaments/{made['id']}", f"/scores/{score['id']}"
    entrants = ok(site.call(path, token=friend.token))["entrants"]
    assert [list(each.values()) for each in entrants] == [
        [{"id": maker.id, "name": "A"}, 1, "won", 52, score["moves"]],
        [{"id": friend.id, "name": "B"}, 1, "open", home, 50],
    ]
    assert ok(site.call(score_path, token=friend.token))["history"] is None
    assert site.call(f"/games/{game['id']}", token=maker.token).status == 403
    clock.advance(hours=48)
    assert [each.get("score_id") for each in ok(site.call(path))["entrants"]] == [score["id"], None]
    assert len(ok(site.call(score_path, token=friend.token))["history"]) == score["moves"]
    site.ban(friend)
    assert len(ok(site.call(path))["entrants"]) == 1


def test_a_stranger_finds_no_trace_of_it(site, clock):
    maker, friend, stranger = (site.sign_up() for _ in range(3))
    race_id = ok(race(site, maker))["id"]
    score = site.win_fairly(friend, None, tournament=race_id, round=1)
    ok(site.resign(friend, ok(enter(site, friend, race_id, 2))))
    for hours in (0, 49):
        clock.advance(hours=hours)
        for token in (None, stranger.token):
            assert listed(site, "", token) == site.history(friend, token) == []
            assert site.call(f"/scores/{score['id']}", token=token).status == 404
        assert site.page("deal=1&fair=false")["total"] == site.page("fair=false")["total"] == 0
        assert site.stats("deal=1&fair=false")["games"] == site.records(friend)["games"] == 0
    mine = [listed(site, "mine=true", who.token) for who in (maker, friend, stranger)]
    assert mine == [[race_id], [race_id], []]
    assert len(site.history(friend, friend.token)) == 2
    assert site.call("/tournaments?mine=true").status == 401


def test_a_race_never_overfills_and_keeps_its_makers_place(site):
    maker, friends = site.sign_up(), [site.sign_up() for _ in range(6)]
    race_id = ok(race(site, maker, max_players=3))["id"]
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda friend: enter(site, friend, race_id), friends))
    assert sorted(answer.status for answer in answers) == [201] * 2 + [409] * 4
    assert all("is full" in answer.json["detail"] for answer in answers if answer.status == 409)
    assert enter(site, maker, race_id).status == 201


def test_a_player_may_have_five_running(site, clock):
    maker = site.sign_up()
    made = [ok(race(site, maker, hours=hours))["id"] for hours in range(1, 6)]
    refused = race(site, maker)
    assert (refusal(refused), "5 races" in refused.json["detail"]) == ((409, "conflict"), True)
    assert site.delete(f"/tournaments/{made[-1]}", site.sign_up().token).status == 403
    assert site.delete(f"/tournaments/{made[-1]}", maker.token).status == 204
    clock.advance(hours=1)
    assert [race(site, maker).status for _ in range(3)] == [201, 201, 409]


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"rounds": 11}, "rounds"),
        ({"hours": 7 * 24 + 1}, "ends_at"),
        ({"starts_at": "2026-05-01T00:00:00Z", "ends_at": "2026-05-02T00:00:00Z"}, "ends_at"),
        ({"max_players": 1}, "max_players"),
        ({"max_players": 51}, "max_players"),
        ({"attempts": 11}, "attempts"),
        ({"kind": "bot"}, "kind"),
        ({"deals": [1, daily("2026-06-03").deal]}, "deals"),
    ],
)
def test_a_bad_race_names_its_field(sqlite_site, fields, named):
    assert refused_fields(race(sqlite_site, sqlite_site.sign_up(), **fields)) == (422, [named])


def test_who_may_make_what(sqlite_site):
    site, player = sqlite_site, sqlite_site.sign_up()
    assert site.tournament(token=player.token).status == 403
    assert site.tournament(token=None, private=True).status == 401
    assert refused_fields(site.tournament(max_players=5)) == (422, ["max_players"])
    assert ok(race(site, site.sign_up(kind="bot")))["kind"] == "bot"
    site.ban(player)
    assert race(site, player).status == 403


def test_it_outlasts_its_maker_but_not_under_their_name(site):
    maker = site.sign_up()
    path = f"/tournaments/{ok(race(site, maker, name='My race'))['id']}"
    site.delete("/players/me", maker.token)
    assert ok(site.call(path, token=KEY)).items() >= {"name": "Race", "maker_id": None}.items()


def test_a_win_that_does_not_count_says_so(sqlite_site):
    site, maker = sqlite_site, sqlite_site.sign_up()
    race_id = ok(race(site, maker))["id"]
    site.win(maker, None, tournament=race_id, round=1)
    (entrant,) = ok(site.call(f"/tournaments/{race_id}"))["entrants"]
    assert (entrant["outcome"], entrant["counts"]) == ("won", False)
