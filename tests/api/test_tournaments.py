import json
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import pytest

from eightoff import VARIANTS
from eightoff.site import clock as instants
from eightoff.solver import catalog
from tests.honest import noisy_line
from tests.ranked import KEY, Site, line, ok, refusal, refused_fields
from tests.servers import Service, wait_until


def open_round(site, who, cup, number=1, **fields):
    return site.open(who, None, tournament=cup, round=number, **fields)


def win_round(site, who, cup, number=1, **fields):
    return site.win_fairly(who, None, tournament=cup, round=number, **fields)


def table(site, cup, query=""):
    entries = site.page(f"tournament={cup}{query}")["entries"]
    return [(e["rank"], e["player"]["id"], e["wins"], e["value"]) for e in entries]


def send(site, bot, cup, *games):
    games = [{"round": number, "history": history} for number, history in games]
    return site.call(f"/tournaments/{cup}/games", {"games": games}, token=bot.token)


def test_most_rounds_won_then_the_lowest_total(site):
    cup = ok(site.tournament(by="time", attempts=2))["id"]
    one, two, three, four = (site.sign_up() for _ in range(4))
    win_round(site, one, cup, 1, seconds=20)
    for player, times in ((two, (90, 70)), (three, (100, 60)), (four, (80, 80))):
        for number, seconds in enumerate(times, 1):
            win_round(site, player, cup, number, seconds=seconds)
    again = win_round(site, four, cup, 2, seconds=30)
    assert (again["signals"], again["ranks"]) == (["retry"], {"moves": None, "time": 1})
    assert table(site, cup) == [
        (1, four.id, 2, 110_000),
        (2, two.id, 2, 160_000),
        (2, three.id, 2, 160_000),
        (4, one.id, 1, 20_000),
    ]
    assert table(site, cup, "&fair=true")[2] == (1, four.id, 2, 160_000)
    assert table(site, cup, f"&players={one.id}") == [(1, one.id, 1, 20_000)]
    assert ok(site.call(f"/tournaments/{cup}", token=four.token))["progress"] == [
        {"round": 1, "attempts_left": 1, "best": 80_000},
        {"round": 2, "attempts_left": 0, "best": 30_000},
        {"round": 3, "attempts_left": 2, "best": None},
    ]
    site.delete(f"/scores/{again['id']}")
    assert table(site, cup)[2] == (1, four.id, 2, 160_000)
    assert refusal(open_round(site, four, cup, 2)) == (409, "conflict")


def test_its_scores_enter_only_its_board_and_only_if_unaided(sqlite_site):
    site, cup = sqlite_site, ok(sqlite_site.tournament())["id"]
    honest, helped, paster, copier = (site.sign_up() for _ in range(4))
    win_round(site, honest, cup)
    win_round(site, helped, cup, assisted=True)
    site.win(paster, None, tournament=cup, round=1)
    win_round(site, copier, cup, seed=site.seed_of(honest))
    assert [place[1] for place in table(site, cup)] == [honest.id]
    assert site.page("deal=1")["total"] == site.page("by=wins")["total"] == 0
    assert site.stats()["games"] == site.records(honest)["games"] == 0


def test_deals_and_moves_are_secret_until_the_end(sqlite_site, clock):
    site, cup = sqlite_site, ok(sqlite_site.tournament(rounds=3, difficulty="hard"))
    assert {catalog.look_up(VARIANTS["eight-off"], d).difficulty for d in cup["deals"]} == {"hard"}
    player, rival = site.sign_up(), site.sign_up()
    score = win_round(site, player, cup["id"])
    ok(open_round(site, player, cup["id"], 2))

    def seen(token):
        shown = ok(site.call(f"/scores/{score['id']}", token=token))
        listed = ok(site.call("/tournaments", token=token))["tournaments"][0]
        assert listed.items() <= ok(site.call(f"/tournaments/{cup['id']}", token=token)).items()
        played = [game["deal"] for game in reversed(site.history(player, token))]
        return listed["deals"], played, shown["deal"], bool(shown["history"])

    everything = cup["deals"], cup["deals"][:2], cup["deals"][0], True
    for token in (None, rival.token, "nonsense"):
        assert seen(token) == (None, [None], None, False)
    assert (seen(KEY), seen(player.token)) == (everything, (None, *everything[1:]))
    for prober in (rival, site.sign_up(kind="bot")):
        assert send(site, prober, cup["id"], (3, "1h")).status == 403
    clock.advance(hours=48)
    assert seen(None) == everything


def test_it_runs_only_between_its_times(site, clock):
    cup = ok(site.tournament(starts_at="2026-06-01T15:00:00+02:00", ends_at="2026-06-04 00:00Z"))
    player, late = site.sign_up(), site.sign_up()

    def listed(status):
        return [t["id"] for t in ok(site.call(f"/tournaments?status={status}"))["tournaments"]]

    assert (cup["status"], listed("upcoming"), listed("running")) == ("upcoming", [cup["id"]], [])
    assert refusal(open_round(site, player, cup["id"])) == (409, "conflict")
    clock.advance(hours=1)
    win_round(site, player, cup["id"], seconds=30 * 3600)
    game = ok(open_round(site, late, cup["id"]))
    assert game["expires_at"] == cup["ends_at"] == "2026-06-04T00:00:00.000Z"
    clock.advance(hours=30)
    assert refusal(site.submit(late, game, history=noisy_line(1, 9))) == (422, "bad_ticket")
    assert refusal(open_round(site, player, cup["id"], 2)) == (409, "conflict")
    assert (listed("ended"), len(table(site, cup["id"]))) == ([cup["id"]], 1)


def test_attempts_hold_under_races_and_a_retry_spends_none(site):
    cup, player = ok(site.tournament(attempts=2))["id"], site.sign_up()
    with ThreadPoolExecutor(8) as pool:
        for _ in range(2):
            answers = list(pool.map(lambda _: open_round(site, player, cup), range(8)))
            assert sorted(answer.status for answer in answers) == [200] * 7 + [201]
            assert open_round(site, player, cup, 2).status == 409
            ok(site.resign(player, answers[0].json))
        assert refusal(open_round(site, player, cup)) == (409, "conflict")
        bots, bot = ok(site.tournament(kind="bot", attempts=3))["id"], site.sign_up(kind="bot")
        answers = pool.map(lambda extra: send(site, bot, bots, (1, line(1, 2 * extra))), range(8))
        assert sorted(answer.status for answer in answers) == [200] * 3 + [409] * 5


def test_a_bots_batch_is_all_or_nothing_and_safe_to_repeat(site, clock):
    cup, bot = ok(site.tournament(kind="bot"))["id"], site.sign_up(kind="bot")
    assert ok(site.call(f"/tournaments/{cup}"))["deals"] == [1, 2, 3]
    good = [(1, line(1)), (2, line(2)[:5]), (3, line(3))]
    assert refused_fields(send(site, bot, cup, *good, (4, []))) == (422, ["games"])
    assert refusal(send(site, bot, cup, *good[:2], (3, "1h 1h 1h"))) == (422, "illegal_move")
    assert refusal(send(site, bot, cup, *good, (2, line(2)))) == (409, "conflict")
    assert site.history(bot) == []
    results = ok(send(site, bot, cup, *good))["results"]
    assert [(r["round"], r["won"]) for r in results] == [(1, True), (2, False), (3, True)]
    assert send(site, bot, cup, (2, line(2))).status == 409
    assert table(site, cup) == [(1, bot.id, 2, len(line(1)) + len(line(3)))]
    clock.advance(hours=49)
    assert ok(send(site, bot, cup, *good))["results"] == results
    assert send(site, site.sign_up(kind="bot"), cup, *good).status == 409


def test_a_deleted_tournament_is_gone_and_blocks_no_other(site):
    first, second = (ok(site.tournament())["id"] for _ in range(2))
    player = site.sign_up()
    game = ok(open_round(site, player, first))
    assert site.delete(f"/tournaments/{first}", player.token).status == 403
    assert [site.delete(f"/tournaments/{first}").status for _ in range(2)] == [204, 404]
    assert [t["id"] for t in ok(site.call("/tournaments"))["tournaments"]] == [second]
    assert refused_fields(site.call(f"/leaderboard?tournament={first}")) == (404, ["tournament"])
    assert refusal(site.submit(player, game)) == (422, "bad_ticket")
    assert open_round(site, player, second).status == 201


def test_the_list_pages(sqlite_site):
    site = sqlite_site
    ids = [ok(site.tournament(hours))["id"] for hours in (1, 2, 30, 40, 50)]
    site.clock.advance(hours=3)
    for query, expected in (("", ids), ("&status=running", ids[2:]), ("&status=ended", ids[:2])):
        found, cursor = [], ""
        while cursor is not None:
            page = ok(site.call(f"/tournaments?limit=2&cursor={cursor}{query}"))
            found, cursor = found + page["tournaments"], page["next_cursor"]
        assert [each["id"] for each in found] == expected[::-1]


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"ends_at": "2026-05-01T00:00:00Z"}, ["ends_at"]),
        ({"starts_at": "2027-01-01T00:00:00Z"}, ["ends_at"]),
        ({"ends_at": "2026-07-01T00:00:00"}, ["ends_at"]),
        ({"ends_at": "9999-07-01T00:00:00Z"}, ["ends_at"]),
        ({"ends_at": 1790000000}, ["ends_at"]),
        ({"ends_at": None}, ["ends_at"]),
        ({"deals": []}, ["deals"]),
        ({"deals": [0]}, ["deals"]),
        ({"deals": [1] * 1001}, ["deals"]),
        ({"deals": [1], "rounds": 1}, ["deals", "rounds"]),
        ({"difficulty": "easy"}, ["difficulty"]),
        ({"attempts": 0}, ["attempts"]),
        ({"name": " "}, ["name"]),
    ],
)
def test_a_bad_tournament_names_its_field(sqlite_site, fields, named):
    assert refused_fields(sqlite_site.tournament(**fields)) == (422, named)


def test_a_bad_entry_names_its_field(sqlite_site):
    site, player, cup = sqlite_site, sqlite_site.sign_up(), ok(sqlite_site.tournament())["id"]
    for answer, expected in [
        (open_round(site, player, "0" * 20), (404, ["tournament"])),
        (open_round(site, player, "cup\0"), (404, ["tournament"])),
        (open_round(site, player, None), (422, ["tournament"])),
        *((open_round(site, player, cup, number), (422, ["round"])) for number in (None, 0, 4)),
        (open_round(site, player, cup, variant="freecell"), (422, ["variant"])),
        (site.open(player, 1, tournament=cup, round=1), (422, ["deal"])),
        (site.call(f"/leaderboard?tournament={cup}&by=time"), (422, ["by"])),
        (site.call(f"/leaderboard?tournament={cup}&deal=1"), (422, ["deal"])),
    ]:
        assert refused_fields(answer) == expected
    assert open_round(site, site.sign_up(kind="bot"), cup).status == 403


def test_deleting_an_account_buys_no_attempt(sqlite_site):
    site, cup = sqlite_site, ok(sqlite_site.tournament())["id"]
    player = site.sign_up(token=KEY, external_id="a")
    ok(open_round(site, player, cup))
    site.delete(f"/players/{player.id}")
    player = site.sign_up(token=KEY, external_id="a")
    assert refusal(open_round(site, player, cup)) == (409, "conflict")
    assert open_round(site, player, ok(site.tournament())["id"]).status == 201


def test_a_retry_does_not_point_to_a_secret_deal(sqlite_site):
    site, player = sqlite_site, sqlite_site.sign_up()
    site.win(player, 1)
    path = f"/scores/{win_round(site, player, ok(site.tournament())['id'])['id']}"
    for token, signals in ((None, []), (player.token, ["retry"])):
        assert ok(site.call(path, token=token))["signals"] == signals
        assert site.history(player, token)[0]["signals"] == signals


def test_a_round_of_each_tournament_may_be_open(sqlite_site):
    site, player = sqlite_site, sqlite_site.sign_up()
    first, second = (ok(site.tournament())["id"] for _ in range(2))
    asked = (first, 1), (second, 1), (second, 2)
    assert [open_round(site, player, *each).status for each in asked] == [201, 201, 409]
    mine = ok(site.call("/tournaments?mine=true", token=player.token))["tournaments"]
    assert {each["id"] for each in mine} == {first, second}


def edit(site, cup, token=KEY, **fields):
    return site.call(f"/tournaments/{cup}", fields, method="PATCH", token=token)


def test_what_may_be_edited_when(site, clock):
    cup = ok(site.tournament(starts_at="2026-06-01T13:00:00Z", ends_at="2026-06-02T00:00:00Z"))[
        "id"
    ]
    player = site.sign_up()
    assert [edit(site, cup, token, name="B").status for token in (None, player.token)] == [401, 403]
    assert refused_fields(edit(site, cup, variant="freecell")) == (422, ["variant"])
    assert refused_fields(edit(site, cup, ends_at="2026-06-01T12:30:00Z")) == (422, ["ends_at"])
    changed = {"variant": "freecell", "deals": [5], "attempts": 2, "by": "time"}
    assert ok(edit(site, cup, **changed)).items() >= changed.items()
    clock.advance(hours=2)
    game = ok(open_round(site, player, cup))
    for fields in ({"attempts": 3}, {"rounds": 2}, {"ends_at": "2026-06-01T23:00:00Z"}):
        assert refusal(edit(site, cup, **fields)) == (409, "conflict")
    later = ok(edit(site, cup, name="Longer", attempts=2, ends_at="2026-06-03T00:00:00Z"))
    clock.advance(hours=20)
    assert ok(open_round(site, player, cup)) == game | {"expires_at": later["ends_at"]}
    clock.advance(hours=20)
    assert edit(site, cup, ends_at="2026-06-09T00:00:00Z").status == 409
    assert ok(edit(site, cup, name="Over"))["name"] == "Over"


def test_a_maker_edits_their_race_within_a_races_limits(sqlite_site):
    site, maker = sqlite_site, sqlite_site.sign_up()
    made = ok(site.tournament(token=maker.token, private=True))
    race, times = made["id"], {name: made[name] for name in ("starts_at", "ends_at")}
    assert ok(edit(site, race, maker.token, name="B", **times)) == made | {"name": "B"}
    too_long = edit(site, race, maker.token, ends_at="2026-07-01T00:00:00Z")
    assert refused_fields(too_long) == (422, ["ends_at"])
    assert refused_fields(edit(site, race, maker.token, private=False)) == (422, ["private"])


def test_a_win_sent_in_time_counts_for_ten_minutes(make_site, store_settings, clock):
    site, limited = make_site(store_settings), make_site(store_settings, rate_limit=1)
    cup, stamped = ok(site.tournament(hours=1))["id"], []
    for seed in range(1, 4):
        player = site.sign_up()
        stamped.append([player, ok(open_round(site, player, cup)), 0, noisy_line(1, seed)])
    clock.advance(3599)
    for each in stamped[:2]:
        answers = (limited.submit(*each[:2], history=["8e"]) for _ in range(9))
        next(answer for answer in answers if answer.status == 429)
        each[1] = each[1] | {"ticket": limited.submit(*each).json["ticket"]}

    def final():
        return ok(site.call(f"/tournaments/{cup}"))["final"], site.page(f"tournament={cup}")[
            "final"
        ]

    clock.advance(600)
    score = ok(site.submit(*stamped[0]))
    assert (score["time_ms"], final()) == (3_599_000, (False, False))
    assert refusal(site.submit(*stamped[2])) == (422, "bad_ticket")
    clock.advance(1)
    assert (refusal(site.submit(*stamped[1])), final()) == ((422, "bad_ticket"), (True, True))
    assert [e["score_ids"] for e in site.page(f"tournament={cup}")["entries"]] == [[score["id"]]]


def test_standings_are_not_final_while_a_check_is_pending(sqlite_site, monkeypatch):
    site, cup = sqlite_site, ok(sqlite_site.tournament(hours=1))["id"]
    with monkeypatch.context() as busy:
        busy.setattr("eightoff.site.fair_play.pending.is_solvers", lambda *asked: None)
        assert win_round(site, site.sign_up(), cup)["pending"]
        site.clock.advance(hours=2)
        assert site.page(f"tournament={cup}").items() >= {"final": False, "total": 0}.items()
    wait_until(lambda: site.page(f"tournament={cup}")["final"])
    assert len(table(site, cup)) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says when a request arrived")
def test_a_win_that_waits_in_the_queue_is_timed_from_its_arrival(start):
    service = start(Service, "--workers", 1)
    site, connection = Site(service.call), HTTPConnection("127.0.0.1", service.port)
    bot = site.sign_up(kind="bot")
    win = json.dumps({"ticket": ok(site.open(bot))["ticket"], "history": line(1)})
    service.signal(signal.SIGSTOP)
    connection.request("POST", "/scores", win, {"Authorization": f"Bearer {bot.token}"})
    time.sleep(1)
    taken_up_after = instants.as_text(instants.now())
    service.signal(signal.SIGCONT)
    assert json.load(connection.getresponse())["at"] < taken_up_after
