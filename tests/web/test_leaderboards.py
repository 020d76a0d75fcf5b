"""Leaderboards, players, replays and tournaments."""

import datetime as dt

from playwright.sync_api import expect

from eightoff.engine.game import Game
from tests.honest import noisy_line
from tests.ranked import ok
from tests.web.games import SHORT_DEALS, winning_history
from tests.web.players import expect_ranked, start_ranked, win, win_elsewhere

MARKUP = '<img src=x onerror="alert(1)"><b>one</b>'


def test_leaderboards_are_fair_tell_namesakes_apart_and_lead_to_friends_and_replays(visitor, host):
    deal, page = SHORT_DEALS[0], visitor.page
    fair, helped = host.sign_up(MARKUP), host.sign_up(MARKUP)
    history = noisy_line(deal, 1, goal="shortest")
    win_elsewhere(host, deal, (fair, history, False), (helped, history, True))
    start_ranked(visitor, host, deal)
    own = visitor.type("1", "e").history
    names = visitor.press("Leaderboards").page.locator("#leaderboards td:nth-child(2)")
    expect(names).to_have_text([f"{MARKUP} #{fair.id[:4]}"])
    visitor.switch("Fair wins only", False)
    expect(names).to_have_text([f"{MARKUP} #{player.id[:4]}" for player in (fair, helped)])
    expect(page.locator("#leaderboards :is(img, b)")).to_have_count(0)

    names.last.get_by_role("button").first.click()
    expect(page.locator("#records")).to_contain_text("Games finished1")
    expect(page.locator("#history")).to_contain_text(f"Won in {len(history)} moves")
    visitor.press("Follow").type("Escape")
    page.get_by_label("Players").select_option("friends")
    expect(names).to_have_text([f"{MARKUP} #{helped.id[:4]}"])
    expect(page.get_by_role("button", name=f"Follow {MARKUP}", pressed=True)).to_be_visible()

    page.get_by_role("button", name="Watch the win").click()
    visitor.press("Take the help")
    expect(page.locator("#study")).to_contain_text(f"won in {len(history)} moves")
    visitor.press("Next move").type("ArrowRight")
    assert visitor.board == Game(deal).replay(history[:2]).board.as_json()
    page.get_by_label("Moves played").fill(str(len(history)))
    expect(visitor.reload().page.locator("#study")).to_contain_text("Move 1 of")
    page.get_by_label("Moves played").fill(str(len(history)))
    assert sum(visitor.settle().board["foundations"].values()) == 52
    expect(page.locator("#win")).to_be_hidden()
    page.go_back()
    expect(page.locator("#study")).to_be_hidden()
    visitor.shows(own)


def test_watching_a_win_of_an_unplayed_deal_is_asked_about_before_it_is_help(visitor, host):
    deal, player = SHORT_DEALS[2], host.sign_up()
    win_elsewhere(host, deal, (host.sign_up("Winner"), winning_history(deal), False))
    visitor.open(token=player.token, deal=deal).press("Leaderboards", "Follow Winner")
    for answer, helped in (("Not now", False), ("Watch it", True)):
        visitor.answer("Watch the win of Winner", answer)
        expect(visitor.page.locator("#study")).to_be_visible(visible=helped)
        asked = host.call(f"/players/me/help?deal={deal}", token=player.token)
        assert asked.json["helped"] is helped
    followed = host.call("/players/me/following", token=player.token).json["players"]
    assert [each["name"] for each in followed] == ["Winner"]


def test_a_visitors_first_star_opens_the_friends_board(visitor, host):
    deal = SHORT_DEALS[3]
    win_elsewhere(host, deal, (host.sign_up("Starred"), winning_history(deal), False))
    friends = visitor.open(deal=deal).press("Leaderboards").page.locator("#leaderboard-friends")
    expect(friends).to_have_js_property("disabled", True)
    visitor.press("Follow Starred")
    expect(friends).to_have_js_property("disabled", False)


def test_find_me_scrolls_to_the_players_row(visitor, host):
    deal = SHORT_DEALS[3]
    players = [host.sign_up(f"Player {number}") for number in range(27)]
    win_elsewhere(host, deal, *((each, winning_history(deal, 1), False) for each in players))
    visitor.page.set_viewport_size({"width": 375, "height": 553})
    visitor.open(token=players[-1].token, deal=deal).press("Menu", "Leaderboards")
    visitor.switch("Fair wins only", False).press("Find me")
    expect(visitor.page.locator("#leaderboards .mine")).to_be_in_viewport(ratio=1)


def test_earlier_days_weeks_and_months_can_be_turned_to(visitor):
    page = visitor.open(deal=1).press("Leaderboards").page
    today = dt.date.fromisoformat(page.locator("#leaderboard-date").input_value())
    last_month = (today.replace(day=1) - dt.timedelta(days=1)).replace(day=1)
    for leaderboard, query in {
        "daily time": f"deal=daily&date={today - dt.timedelta(days=1)}",
        "week wins": f"period=week&date={today - dt.timedelta(days=7)}",
        "month wins": f"period=month&date={last_month}",
    }.items():
        page.get_by_label("Leaderboard", exact=True).select_option(leaderboard)
        page.get_by_label("Date").fill(str(today))
        with page.expect_response(lambda reply, query=query: query in reply.url) as reply:
            visitor.press("Earlier")
        assert reply.value.ok
    for by in ("day_streak", "puzzles"):
        with page.expect_response(f"**/leaderboard?*by={by}*") as reply:
            page.get_by_label("Leaderboard", exact=True).select_option(f"all {by}")
        assert reply.value.ok


def test_a_long_leaderboard_is_paged(visitor, host):
    for number in range(26):
        ok(host.submit_untimed(host.sign_up(f"Bot {number}", kind="bot"), 9))
    page = visitor.open(deal=9).press("Leaderboards").page
    expect(page.locator("#leaderboards .note")).to_have_text("No one is on this leaderboard yet.")
    page.get_by_label("Players").select_option("bots")
    expect(page.locator("#leaderboards tbody tr")).to_have_count(25)
    visitor.press("More")
    expect(page.locator("#leaderboards tbody tr")).to_have_count(26)
    expect(visitor.button("More")).to_be_hidden()


def test_a_tournaments_rounds_are_played_and_ranked(visitor, host):
    deal, page, player = SHORT_DEALS[1], visitor.page, host.sign_up()
    ok(host.tournament(name=MARKUP, deals=[deal, 1]))
    visitor.open(token=player.token).press("Tournaments", "Play round 1")
    expect(visitor.badges).to_contain_text("Round 1")
    visitor.type("1", "k").press("Tournaments", "Resume round 1", "Undo")
    expect_ranked(visitor)
    honest = winning_history(deal)
    expect(win(visitor, deal).page.locator("#win")).to_contain_text("is recorded")
    expect(page.locator("#win")).not_to_contain_text("Achievements")
    visitor.press("Profile")
    expect(page.locator("#history")).to_contain_text(f"Won in {len(honest)} moves")
    expect(page.locator("#records")).to_contain_text("Fair wins0")
    expect(page.locator("#skill")).to_be_empty()
    visitor.press("Close", "Next round")
    expect(page.locator("#rounds")).to_contain_text(f"Won in {len(honest)} moves. 0 attempts left.")
    row = ["1", f"Player one #{player.id[:4]} (you)", "1", str(len(honest))]
    expect(page.locator("#tournaments td")).to_have_text(row)
    assert visitor.press("Play round 2").address["deal"] == "1"
