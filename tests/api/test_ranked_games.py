"""/games and /scores."""

import pytest

from eightoff import Game
from eightoff.api.schemas import examples
from tests.honest import noisy_line
from tests.ranked import KEY, line, ok, refusal, refused_fields


def test_a_score_is_worked_out_once_and_can_be_replayed(site, clock):
    player = site.sign_up()
    game = site.open(player)
    assert (game.status, game.json["board"]) == (201, Game(1).board.as_json())
    assert game.json["expires_at"] == "2026-06-02T12:00:00.000Z"
    clock.advance(61.5)
    first = site.submit(player, game.json, history=(own := noisy_line(1, 1)))
    score = first.json
    assert (first.status, score["moves"], score["time_ms"]) == (201, len(own), 61_500)
    assert (score["ranks"], score["flagged"]) == ({"moves": 1, "time": 1}, False)

    next_game = ok(site.open(player, "random"))
    for again in (site.submit(player, game.json, history=own), site.submit(player, game.json)):
        assert (again.status, again.json) == (200, score)
    assert site.open(player, "random").json == next_game
    clock.advance(hours=48)
    assert site.submit(player, game.json).json == score
    assert ok(site.call(f"/scores/{score['id']}")) == score | {"history": list(own)}
    assert len(site.feed()) == 1


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"history": line(1)[:-1]}, "not_won"),
        ({"history": line(2)}, "illegal_move"),
        ({"history": "8e ??"}, "bad_notation"),
        ({"time_ms": 1}, "bad_field"),
        ({"board": str(Game(1).board)}, "bad_field"),
        ({"deal": 2}, "bad_ticket"),
        ({"variant": "freecell"}, "bad_ticket"),
        ({"ticket": "nonsense"}, "bad_ticket"),
        ({"ticket": None, "deal": 1}, "bad_ticket"),
    ],
)
def test_a_refused_submission_does_not_spend_the_ticket(sqlite_site, change, code):
    site, player = sqlite_site, sqlite_site.sign_up()
    body = {"ticket": ok(site.open(player))["ticket"], "history": line(1), "deal": 1}
    assert refusal(site.call("/scores", body | change, token=player.token)) == (422, code)
    assert site.call("/scores", body, token=player.token).status == 201


def test_the_documented_example_is_a_real_score(sqlite_site):
    site, player = sqlite_site, sqlite_site.sign_up(kind="bot")
    body = {"ticket": ok(site.open(player))["ticket"], "history": examples.HISTORY}
    site.clock.advance(184.25)
    score = ok(site.call("/scores", body, token=player.token))
    own = {name: score[name] for name in ("id", "at", "player")}
    assert score == examples.RANKED_SCORE | own
    assert site.records(player, "achievements") == (score["achievements"],)


def test_a_ticket_is_one_players_and_cannot_be_altered(sqlite_site):
    site, owner, other = sqlite_site, sqlite_site.sign_up(), sqlite_site.sign_up()
    game = ok(site.open(owner))
    altered = game | {"deal": 2, "ticket": game["ticket"].replace("eight-off.1.", "eight-off.2.")}
    assert refusal(site.submit(other, game)) == (422, "bad_ticket")
    assert refusal(site.submit(owner, altered)) == (422, "bad_ticket")
    assert refusal(site.submit(owner._replace(token=KEY), game)) == (403, "forbidden")


def test_one_open_game_for_each_variant(site):
    player = site.sign_up()
    game = ok(site.open(player, "random"))
    for same in ({"deal": "random"}, {"deal": game["deal"]}):
        again = site.open(player, **same)
        assert (again.status, again.json) == (200, game)
    assert refusal(site.open(player, game["deal"] + 1)) == (409, "conflict")
    assert site.open(player, variant="freecell").status == 201
    assert site.records(player, "games") == (0,)


def test_resigning_loses_the_game_and_the_streak(site):
    player = site.sign_up()
    site.win(player, "random")
    game = ok(site.open(player, "random"))
    assert site.open(player, "random", resign=True, ticket=game["ticket"]).status == 201
    assert refusal(site.submit(player, game)) == (422, "bad_ticket")
    assert site.records(player, "games", "streak", "best_streak") == (2, 0, 1)


def test_a_retried_resignation_costs_nothing_more(site, clock):
    player = site.sign_up()
    site.win(player, "random")
    ticket = ok(site.open(player, 7))["ticket"]
    request = {"deal": "random", "resign": True, "ticket": ticket}
    first = site.open(player, **request)
    clock.advance(hours=3)
    retry = site.open(player, **request)
    assert (first.status, retry.status, retry.json) == (201, 200, first.json)
    assert site.records(player, "games", "streak") == (2, 1)


def test_resigning_by_ticket_gives_up_that_game_and_no_other(site):
    player = site.sign_up()
    first = ok(site.open(player, "random"))["ticket"]
    assert site.open(player, "random", resign=True, ticket=first).status == 201
    assert site.open(player, 7, resign=True, ticket=first).status == 409
    assert refusal(site.open(player, ticket=first)) == (422, "bad_field")
    assert site.records(player, "games") == (1,)


def test_an_expired_game_is_one_loss(site, clock):
    player = site.sign_up()
    site.win(player, "random", seconds=24 * 3600 - 1)
    game = ok(site.open(player, "random"))
    clock.advance(seconds=1, hours=24)
    assert site.records(player, "games", "streak") == (2, 0)
    assert refusal(site.submit(player, game)) == (422, "bad_ticket")
    assert site.open(player, 7).status == 201
    assert site.records(player, "games", "streak") == (2, 0)


def test_numbered_deals_neither_build_nor_break_a_streak(site):
    player = site.sign_up()
    deal = site.win(player, "random")["deal"]
    site.win(player, deal)
    site.lose(player, 7)
    assert site.records(player, "games", "wins", "streak") == (3, 1, 1)


def test_a_daily_belongs_to_its_date_and_counts_once_for_a_streak(site, clock):
    site.count_every_win()
    early, numbered, late = (site.sign_up() for _ in range(3))
    deal = site.win(early, "daily", extra=4)["deal"]
    site.win(early, "daily", extra=2)
    site.win(numbered, deal)
    site.lose(late, "daily")
    game = ok(site.open(late, "daily"))
    assert (game["date"], game["for_streak"]) == ("2026-06-01", False)
    clock.advance(hours=13)
    assert site.open(late, "daily").status == 409
    ok(site.submit(late, game, extra=3))
    site.win(early, "daily")

    def players(query):
        return [player for _, player, _ in site.standings(query)]

    assert players("deal=daily&date=2026-06-01") == [early.id, late.id]
    assert players("deal=daily&date=2026-06-02") == [early.id]
    assert players(f"deal={deal}") == [numbered.id, early.id, late.id]
    assert site.standings("by=streak") == [(1, early.id, 2)]


def test_an_impossibly_fast_human_is_flagged_and_told(site):
    player, bot = site.sign_up(), site.sign_up(kind="bot")
    limit = (len(line(1)) - 52) * 0.1
    assert not site.win(bot, seconds=0)["flagged"]
    site.win(player, "random")
    before = site.records(player)
    for score in (site.win(player, seconds=limit - 0.001), site.win(player, "random", seconds=0)):
        assert (score["flagged"], score["ranks"]) == (True, {"moves": None, "time": None})
        assert "no person" in score["flag_reason"]
        assert ok(site.call(f"/scores/{score['id']}"))["flagged"]
    assert site.records(player) == before | {"games": 3}
    assert site.page("deal=1&fair=false")["total"] == 0
    assert [game["flagged"] for game in site.history(player)] == [True, True, False]
    assert not site.win(player, seconds=limit)["flagged"]


def test_a_bot_is_told_that_the_daily_needs_a_ticket(site):
    bot = site.sign_up(kind="bot")
    answer = site.call("/scores", {"deal": "daily", "history": line(1)}, token=bot.token)
    assert (answer.status, "ticket from /games" in answer.json["detail"]) == (422, True)


def test_a_bot_needs_no_ticket_and_stays_off_the_human_boards(site):
    bot = site.sign_up(kind="bot")
    game = ok(site.open(bot, "random"))
    first = site.submit_untimed(bot)
    score = first.json
    assert (first.status, score["time_ms"]) == (201, None)
    assert score["ranks"] == {"moves": 1, "time": None}
    retyped = ", ".join(line(1)).upper() + "*"
    again = site.call("/scores", {"deal": "#1", "history": retyped}, token=bot.token)
    assert (again.status, again.json) == (200, score)
    totals = [site.page(f"deal=1&{q}")["total"] for q in ("kind=bot", "kind=bot&by=time", "")]
    assert totals == [1, 0, 0]
    assert site.open(bot, "random").json == game
    site.delete(f"/scores/{score['id']}")
    assert refusal(site.submit_untimed(bot)) == (409, "conflict")


def test_deleting_a_score_promotes_the_next_best_and_spends_its_ticket(site, clock):
    player = site.sign_up()
    short, long = sorted((noisy_line(1, seed) for seed in (1, 2)), key=len)
    second = site.win(player, history=long, seconds=90)
    game = ok(site.open(player))
    clock.advance(30)
    path = f"/scores/{ok(site.submit(player, game, history=short))['id']}"
    site.count_every_win()
    assert site.records(player, "best_time_ms", "fewest_moves") == (30_000, len(short))
    assert [site.delete(path, token).status for token in (None, player.token)] == [401, 403]
    assert [site.delete(path).status, site.delete(path).status] == [204, 404]
    assert site.call(path).status == 404
    assert refusal(site.submit(player, game)) == (422, "bad_ticket")
    for by in ("moves", "time"):
        assert [e["score_id"] for e in site.page(f"deal=1&by={by}")["entries"]] == [second["id"]]
    records = site.records(player, "games", "best_time_ms", "fewest_moves")
    assert records == (1, 90_000, second["moves"])


def test_the_feed_is_ordered_and_resumable(site):
    player = site.sign_up()
    score = site.win(player)
    site.delete(f"/scores/{score['id']}")
    site.delete(f"/players/{player.id}")
    cursor, seen = "", []
    for _ in range(5):
        page = ok(site.call(f"/scores?limit=1&after={cursor}", token=KEY))
        cursor = page["next_cursor"]
        seen += page["events"]
    assert [(event["type"], event["data"]["id"]) for event in seen] == [
        ("score.created", score["id"]),
        ("score.deleted", score["id"]),
        ("player.deleted", player.id),
    ]
    assert cursor == seen[-1]["id"]
    assert site.call("/scores?after=x", token=KEY).status == 422
    assert [site.call("/scores", token=t).status for t in (None, site.sign_up().token)] == [
        401,
        403,
    ]


def test_a_cursor_that_is_not_this_feeds_is_refused(site):
    site.submit_untimed(site.sign_up(kind="bot"))
    (event,) = site.feed()
    at_the_end = ok(site.call(f"/scores?after={event['id']}", token=KEY))
    assert at_the_end == {"events": [], "next_cursor": event["id"]}
    # What a reader holds after a restore: another event in this place, or a place past the end.
    for cursor in (f"{int(event['id']) + 1:022}", f"{2:012}{event['id'][12:]}"):
        assert site.call(f"/scores?after={cursor}", token=KEY).status == 409


def test_a_conflict_names_the_open_deal(sqlite_site):
    player = sqlite_site.sign_up()
    game = ok(sqlite_site.open(player, 7))
    assert sqlite_site.open(player, 8).json.items() >= {"deal": 7, "game": game}.items()


def test_the_daily_a_round_and_one_other_game_are_open_together(site):
    player, cup = site.sign_up(), ok(site.tournament())["id"]
    asked = [{"deal": "random"}, {"deal": "daily"}, {"deal": None, "tournament": cup, "round": 1}]
    games = [ok(site.open(player, **fields)) for fields in asked]
    assert [site.open(player, **fields).json for fields in asked] == games
    assert site.open(player, games[1]["deal"]).json == games[1]
    site.clock.advance(60)
    assert [site.submit(player, game).status for game in reversed(games)] == [201] * 3
    assert site.records(player, "games", "streak") == (2, 2)


def test_a_daily_that_expires_behind_other_games_breaks_the_streak_when_it_does(site, clock):
    player = site.sign_up()
    ok(site.open(player, "daily"))
    site.win(player, "random", seconds=23 * 3600)
    site.win(player, "random", seconds=2 * 3600)
    assert site.records(player, "games", "streak", "best_streak") == (3, 1, 1)


def test_no_game_is_given_up_without_its_ticket(sqlite_site):
    site, player = sqlite_site, sqlite_site.sign_up()
    daily = ok(site.open(player, "daily"))
    assert refused_fields(site.open(player, 7, resign=True)) == (422, ["ticket"])
    assert site.open(player, "daily").json == daily


def test_resigning_opens_no_other_game(site):
    player, other = site.sign_up(), site.sign_up()
    won = ok(site.open(player, "random"))
    site.clock.advance(60)
    ok(site.submit(player, won))
    game = ok(site.open(player, "random"))
    assert refusal(site.resign(other, game)) == (422, "bad_ticket")
    first, again = site.resign(player, game), site.resign(player, game)
    assert first.json == again.json == site.history(player)[0]
    assert first.json["outcome"] == "resigned"
    assert refusal(site.resign(player, won)) == (409, "conflict")
    assert site.records(player, "games", "streak") == (2, 0)


def test_a_random_game_of_a_difficulty(sqlite_site):
    site, player = sqlite_site, sqlite_site.sign_up()
    game = ok(site.open(player, "random", difficulty="easy"))
    assert (game["difficulty"], game["for_streak"]) == ("easy", True)
    assert site.open(player, "random", difficulty="easy").json == game
    assert site.open(player, "random", difficulty="hard").status == 409
    assert refused_fields(site.open(player, "daily", difficulty="easy")) == (422, ["difficulty"])


def test_house_rules_are_not_ranked(sqlite_site):
    site, bot = sqlite_site, sqlite_site.sign_up(kind="bot")
    assert refused_fields(site.open(bot, cells=5)) == (422, ["cells"])
    game = ok(site.open(bot, **site.call("/deal?deal=1").json["rules"]))
    assert refused_fields(site.submit(bot, game, empty_column="any")) == (422, ["empty_column"])
    untimed = {"deal": 1, "history": line(1), "builds_by": "alternating_color"}
    assert refused_fields(site.call("/scores", untimed, token=bot.token)) == (422, ["builds_by"])


def test_history_shows_others_no_open_game(sqlite_site):
    site, player, other = sqlite_site, sqlite_site.sign_up(), sqlite_site.sign_up()
    site.win(player, 1)
    ticket = ok(site.open(player, 2))["ticket"]
    assert [game.get("ticket") for game in site.history(player, player.token)] == [ticket, None]
    assert [game.get("ticket") for game in site.history(player, KEY)] == [None, None]
    for token in (None, other.token):
        assert [game["outcome"] for game in site.history(player, token)] == ["won"]


def test_history_is_newest_first_and_pages(site, clock):
    player = site.sign_up()
    score = site.win(player, 1)
    site.delete(f"/scores/{site.win(player, 5)['id']}")
    ok(site.resign(player, ok(site.open(player, 2))))
    ok(site.open(player, 3, variant="freecell"))
    clock.advance(hours=25)
    ok(site.open(player, 4))
    games = site.history(player, KEY)
    told = [(game["deal"], game["outcome"], game["score_id"]) for game in games]
    assert told == [
        (4, "open", None),
        (3, "expired", None),
        (2, "resigned", None),
        (1, "won", score["id"]),
    ]
    assert (games[-1]["moves"], games[-1]["time_ms"]) == (score["moves"], 60_000)
    path = f"/players/{player.id}/games?limit=3"
    cursor = ok(site.call(path, token=KEY))["next_cursor"]
    site.win(player, 4)
    assert ok(site.call(f"{path}&cursor={cursor}")) == {"games": games[3:], "next_cursor": None}
    assert refused_fields(site.call(f"{path}&cursor=junk")) == (422, ["cursor"])
    assert site.call(f"/players/{'0' * 20}/games").status == 404


def test_waiting_out_a_rate_limit_does_not_add_to_the_time(make_site, sqlite_settings, clock):
    site, limited = make_site(sqlite_settings), make_site(sqlite_settings, rate_limit=1)
    player = site.sign_up()
    game = ok(site.open(player))
    clock.advance(90)
    refused = next(
        r
        for r in (limited.submit(player, game, history=["8e"]) for _ in range(9))
        if r.status == 429
    )
    assert refusal(site.submit(player, game | refused.json, history=["8e"])) == (422, "not_won")
    for _ in range(2):
        refused = limited.submit(player, game)
        assert refused.status == 429
        game |= {"ticket": refused.json["ticket"]}
        clock.advance(60)
    assert ok(site.submit(player, game))["time_ms"] == 90_000
