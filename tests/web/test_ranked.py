"""Ranked games."""

import pytest
from playwright.sync_api import expect

from eightoff.site.fair_play.judging import FLAG_REASON
from tests.ranked import line, ok
from tests.web.games import SHORT_DEALS, winning_history
from tests.web.players import expect_ranked, start_ranked, type_all_but_the_last_move, win

# The tests share a server, and FIRST has its leaderboard to itself.
WON, HELPED, FIRST, FLAGGED = SHORT_DEALS


def outcomes(host, player):
    return [game["outcome"] for game in host.history(player, player.token)]


def test_a_ranked_win_is_recorded_compared_reviewed_and_followed_by_another(visitor, host):
    page, player = visitor.page, start_ranked(visitor, host, FIRST)
    expect_ranked(visitor.type("8", "e").reload())
    page.set_viewport_size({"width": 320, "height": 568})
    panel = win(visitor.press("Undo"), FIRST).page.locator("#win")
    expect(panel).to_contain_text("You rank #1 by moves and #1 by time.")
    expect(panel).to_contain_text("1 win in 1 ranked game, by 1 player.")
    for part in (panel, visitor.button("Play another")):
        expect(part).to_be_in_viewport(ratio=1)
    assert host.standings(f"deal={FIRST}") == [(1, player.id, len(winning_history(FIRST)))]

    visitor.press("Review it", "Close").reload()
    expect(page.locator("#win-title")).to_have_text("You won")
    expect(visitor.badges).not_to_contain_text("help")
    expect_ranked(visitor.press("Play another"))
    assert outcomes(host, player) == ["open", "won"]


def test_a_signed_in_players_games_are_ranked_unless_they_say_not(visitor, host):
    player = host.sign_up()
    expect_ranked(visitor.open(token=player.token), "Unranked")
    assert outcomes(host, player) == []
    daily = visitor.press("Daily").type("1", "e").history
    expect_ranked(visitor)
    expect(visitor.page.locator("#standing")).to_contain_text("This game is ranked, until")
    expect_ranked(visitor.press("New"))
    expect(visitor.page.locator("#recent")).to_contain_text("Ranked until")
    visitor.press("Daily").shows(daily)
    assert outcomes(host, player) == ["open", "open"]
    expect_ranked(visitor.switch("Rank my games", False).press("New"), "Unranked")


def test_an_open_game_is_resumed_kept_or_resigned(visitor, host):
    visitor.expected_failures = {"409"}
    player = start_ranked(visitor, host, 4)
    history = visitor.type("1", "e").history
    expect_ranked(visitor.answer("New", "Keep it, and play unranked"), "Unranked")
    visitor.answer("New", "Resume it").shows(history)
    visitor.answer("Restart", "Keep playing").shows(history)
    visitor.answer("Restart", "Back to the start").press("Redo").shows(history)
    expect_ranked(visitor.answer("New", "Resign it"))
    assert outcomes(host, player) == ["open", "resigned"]
    visitor.answer("Resign", "Resign it")
    expect(visitor.page.locator("#question")).to_contain_text("ends your streak")
    assert outcomes(host, player) == ["resigned", "resigned"]


def test_ranking_a_deal_keeps_the_unranked_game_of_it(visitor, host):
    history = visitor.open(token=host.sign_up().token, deal=5).type("1", "e").history
    expect_ranked(visitor.press("Ranked play", "This deal"))
    visitor.page.locator("#recent button").first.click()
    visitor.shows(history)


def test_help_is_asked_about_and_the_win_is_marked(visitor, host):
    player = start_ranked(visitor, host, HELPED)
    visitor.answer("Hint", "Play unaided")
    expect(visitor.page.locator(".hinted")).to_have_count(0)
    expect(visitor.badges).not_to_contain_text("help")
    visitor.type("1", "e").answer("Hint", "Take the help").press("Undo").reload()
    expect(visitor.badges).to_contain_text("With help")
    expect(win(visitor, HELPED).page.locator("#win")).to_contain_text("it had help")
    assert "assisted" in host.history(player)[0]["signals"]


def test_help_with_a_daily_that_is_not_started_is_asked_about(visitor, host):
    daily = host.call("/deal?deal=daily").json["deal"]
    visitor.open(token=host.sign_up().token, deal=daily).answer("Solution", "Play unaided")
    expect(visitor.page.locator("#question")).to_contain_text("Take help with the daily?")
    expect(visitor.press("Daily").badges).not_to_contain_text("help")
    expect_ranked(visitor)


@pytest.mark.parametrize(("attempts", "asked"), [(1, False), (2, True)])
def test_help_between_attempts_at_a_round_is_asked_about(visitor, host, attempts, asked):
    player, cup = host.sign_up(), ok(host.tournament(deals=[6], attempts=attempts))
    # This attempt is made on another device, so only the server knows of it.
    round_one = {"tournament": cup["id"], "round": 1}
    ok(host.resign(player, ok(host.call("/games", round_one, token=player.token))))
    visitor.open(token=player.token, deal=6).button("Hint").click()
    if asked:
        expect(visitor.page.locator("#question")).to_contain_text("not count in the tournament")
        visitor.press("Take the help")
    expect(visitor.badges).to_contain_text("With help")


def test_help_is_asked_about_while_the_games_player_is_signed_out(visitor, host):
    start_ranked(visitor, host, 6)
    visitor.press("Ranked play").answer("Sign out", "Sign me out").press("Close")
    expect(visitor.answer("Hint", "Play unaided").badges).not_to_contain_text("help")


@pytest.mark.parametrize("tool", ["Hint", "Solution"])
def test_only_a_review_of_a_win_is_no_help(visitor, host, tool):
    visitor.open(token=host.sign_up().token, deal=WON).type_moves(winning_history(WON))
    visitor.press("Review it", "Close", "Ranked play", "This deal").page.go_back()
    expect(visitor.page.locator("#win")).to_be_visible()
    visitor.press("Undo").answer(tool, "Take the help")
    expect(visitor.enter_deal(WON).badges).to_contain_text("With help")
    expect_ranked(visitor)


def test_a_ranked_game_that_opens_after_the_player_has_turned_away_is_shown(visitor, host):
    player = host.sign_up()
    release = visitor.open(token=player.token, deal=6).hold("games")
    visitor.button("New").click()
    visitor.page.get_by_label("Variant").select_option("freecell")
    expect(visitor.page.locator("h1")).to_have_text("FreeCell")
    release()
    expect_ranked(visitor.settle().reload().press("A ranked game is waiting"))
    expect(visitor.page.locator("#unseen")).to_be_hidden()
    assert int(visitor.address["deal"]) == host.history(player, player.token)[0]["deal"]


def test_a_ranked_game_whose_reply_was_lost_is_found(visitor, host):
    def lose_the_reply(route):
        ok(host.open(player, "daily"))
        route.fulfill(status=504)

    visitor.expected_failures = {"504"}
    player = host.sign_up()
    visitor.open(token=player.token, deal=6).page.route("**/games", lose_the_reply, times=1)
    expect_ranked(visitor.press("Daily"))
    assert outcomes(host, player) == ["open"]


def test_taking_up_a_game_that_has_just_ended_elsewhere_opens_no_other(visitor, host):
    def answer_late(route):
        listed = host.call(f"/players/{player.id}/games", token=player.token).json
        ok(host.resign(player, game))
        route.fulfill(json=listed)

    player = host.sign_up()
    game = ok(host.open(player, 6))
    visitor.page.route("**/players/*/games?*", answer_late, times=1)
    visitor.open(token=player.token)
    assert outcomes(host, player) == ["resigned"]
    expect_ranked(visitor, "Unranked")


def test_a_link_to_someone_elses_win_is_not_submitted(visitor, host):
    player = start_ranked(visitor, host, 3)
    own, link = visitor.type("1", "e").history, f"#deal=3&moves={','.join(line(3))}"
    visitor.page.goto(f"{visitor.service.url}/{link}")
    visitor.press("Play unaided").shows(own)
    visitor.page.goto(f"{visitor.service.url}/{link}")
    expect(visitor.press("Take the help").page.locator("#win")).not_to_contain_text("You won")
    visitor.press("Back to your game").shows(own)
    expect(visitor.badges).to_contain_text("With help")
    assert outcomes(host, player) == ["open"]


def test_a_winning_move_outlasts_reloads_a_proxy_and_an_outage(visitor, host):
    sent = []

    def outage(route):
        sent.append(route.request.post_data_json)
        if len(sent) == 1:
            return route.fulfill(status=404, body="<h1>Not found</h1>")
        problem = {"detail": "Scores are out of reach.", "ticket": "stamped"}
        return route.fulfill(status=503, headers={"Retry-After": "60"}, json=problem)

    def recovery(route):
        assert route.request.post_data_json == sent[0] | {"ticket": "stamped"}
        route.continue_(post_data=sent[0])

    visitor.expected_failures = {"404", "503"}
    player = start_ranked(visitor, host, WON)
    last = type_all_but_the_last_move(visitor, WON)
    visitor.page.route("**/scores", outage)
    visitor.page.route("**/move", lambda route: None, times=1)
    # To a cell that no preview names, so that only the server can make it a win.
    visitor.page.keyboard.type(f"{last[0]}k")
    expect(visitor.page.locator("#win")).to_be_hidden()
    expect(visitor.reload().message).to_contain_text("Your win is kept. Trying again in 60")
    visitor.page.route("**/scores", recovery)
    expect(visitor.follow("/").page.locator("#win")).to_contain_text("is recorded")
    assert outcomes(host, player) == ["won"]


def test_a_win_that_cannot_reach_the_server_says_that_the_wait_counts(visit, host):
    visitor = visit()
    start_ranked(visitor, host, WON)
    last = type_all_but_the_last_move(visitor, WON)
    visitor.go_offline()
    visitor.page.keyboard.type(last[:2])
    panel = visitor.page.locator("#win")
    expect(panel).to_contain_text("Its clock runs until the server has it.")
    visitor.go_online()
    expect(panel).to_contain_text("of waiting for the server.")


def test_a_review_of_a_won_round_with_an_attempt_left_is_help(visitor, host):
    player, cup = host.sign_up(), ok(host.tournament(name="Twice", deals=[WON], attempts=2))
    visitor.open(token=player.token).press("Tournaments")
    visitor.page.locator("#tournament").select_option(cup["id"])
    expect(visitor.page.locator("#tournament-terms")).to_contain_text("2 attempts")
    expect(win(visitor.press("Play round 1"), WON).page.locator("#win")).to_contain_text("recorded")
    visitor.answer("Review it", "Take the help")
    expect(visitor.page.locator("#study")).to_be_visible()
    assert ok(host.call(f"/players/me/help?deal={WON}", token=player.token))["helped"]
    assert "assisted" not in host.history(player)[0]["signals"]


def test_a_deal_that_cannot_be_won_says_so_is_not_ranked_and_offers_another(visitor, host):
    player = host.sign_up()
    visitor.open(token=player.token).enter_deal(465)
    expect(visitor.message).to_contain_text("deal 465 cannot be won, however it is played.")
    assert outcomes(host, player) == []
    assert visitor.press("Another deal").address["deal"] != "465"


def test_a_flagged_score_is_explained(visitor, host):
    # No browser is sure to be fast enough, so thousands of moves are added on the way.
    def lengthen(route):
        route.continue_(post_data=route.request.post_data_json | {"history": line(FLAGGED, 5000)})

    start_ranked(visitor, host, FLAGGED)
    visitor.page.route("**/scores", lengthen)
    visitor.type_moves(winning_history(FLAGGED))
    expect(visitor.page.locator("#win-score")).to_have_text(FLAG_REASON)


def test_an_expired_game_carries_on_unranked(visit, host):
    visitor = visit()
    visitor.page.clock.install()
    start_ranked(visitor, host, 7)
    visitor.page.clock.fast_forward("25:00:00")
    expect(visitor.message).to_contain_text("This ranked game has expired")
    expect_ranked(visitor.type("1", "e"), "Expired")


def test_a_banned_player_is_told_and_can_play_unranked(visitor, host):
    visitor.expected_failures = {"403"}
    player = host.sign_up()
    host.ban(player)
    expect(visitor.open(token=player.token).press("New").message).to_contain_text("not be opened")
    before = visitor.address["deal"]
    assert visitor.press("Play unranked").address["deal"] != before
