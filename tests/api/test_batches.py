"""What a bot's batch of rounds stores, and what it costs everyone else."""

from sqlalchemy import Engine, event

from eightoff.puzzles import shipped
from tests.api.test_tournaments import send, table
from tests.ranked import line, ok, refusal


def test_many_games_take_no_more_statements_than_two(sqlite_site):
    site, deals = sqlite_site, list(range(1, 21))
    cup = ok(site.tournament(kind="bot", deals=deals, attempts=2))["id"]

    def statements(rounds):
        bot, seen = site.sign_up(kind="bot"), []
        games = [(number, history) for number in rounds for history in (["ae"], line(number))]

        def note(db, *statement):
            seen.extend([statement] * ("jobs" in db.get_execution_options()))

        event.listen(Engine, "before_cursor_execute", note)
        try:
            ok(send(site, bot, cup, *games))
        finally:
            event.remove(Engine, "before_cursor_execute", note)
        return len(seen)

    # The first also makes the board.
    statements([1])
    assert statements(deals) == statements([1]) > 0


def test_wins_get_the_signals_and_events_that_they_would_one_by_one(site):
    cup = ok(site.tournament(kind="bot", deals=[1, 2, 3, 4], attempts=2))["id"]
    bot = site.sign_up(kind="bot")
    ok(site.call("/hint?deal=2", token=bot.token))
    site.lose(bot, 3)
    games = [(1, line(1)), (2, line(2)), (3, line(3)), (4, ["ae"]), (4, line(4)), (1, line(1))]
    ids = [each["score_id"] for each in ok(send(site, bot, cup, *games))["results"]]
    assert (ids[3], ids[5]) == (None, ids[0])
    told = [each["data"] for each in site.feed()]
    assert [(each["id"], each["signals"], bool(each["achievements"])) for each in told] == [
        (ids[0], [], True),
        (ids[1], ["assisted"], False),
        (ids[2], ["retry"], True),
        (ids[4], ["retry"], True),
    ]
    assert table(site, cup) == [(1, bot.id, 3, sum(len(line(deal)) for deal in (1, 3, 4)))]
    assert "copied" in site.win(site.sign_up(), 4)["signals"]


def test_a_repeat_spends_no_storage(make_site, sqlite_settings):
    site = make_site(sqlite_settings, rate_limit=10**6, storage_limit=30_000)
    cup, bot = ok(site.tournament(kind="bot", attempts=2))["id"], site.sign_up(kind="bot")
    games = [(number, line(number)) for number in (1, 2, 3)]
    assert ok(send(site, bot, cup, *games)) == ok(send(site, bot, cup, *games))
    assert refusal(send(site, bot, cup, (1, ["ae"]))) == (429, "rate_limited")


def test_nor_does_a_repeated_score_and_a_refused_one_is_not_stored(make_site, sqlite_settings):
    site = make_site(sqlite_settings, rate_limit=10**6, storage_limit=30_000)
    bot = site.sign_up(kind="bot")
    assert len({ok(site.submit_untimed(bot))["id"] for _ in range(20)}) == 1
    statuses = [site.submit_untimed(bot, deal).status for deal in range(2, 20)]
    assert statuses[-1] == 429
    assert len(site.history(bot)) == 1 + statuses.count(201)


def test_a_try_of_a_deals_puzzle_is_help_on_its_round(site):
    puzzle_id, entry = next(iter(shipped.table("eight-off").items()))
    cup = ok(site.tournament(kind="bot", deals=[entry.deal, 1]))["id"]
    bot = site.sign_up(kind="bot")
    ok(site.call(f"/puzzles/{puzzle_id}/moves", {"give_up": True}, token=bot.token))
    ok(send(site, bot, cup, (1, line(entry.deal)), (2, line(1))))
    assert [each["data"]["signals"] for each in site.feed()] == [["assisted"], []]
