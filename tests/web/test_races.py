"""Races, and tournaments that have ended."""

import time

from playwright.sync_api import expect

from eightoff import Game, solve
from eightoff.site import clock
from tests.ranked import ok
from tests.web.games import SHORT_DEALS, winning_history
from tests.web.players import expect_ranked, win_elsewhere


def test_a_race_is_made_joined_by_its_link_and_watched(visitor, visit, host):
    maker = host.sign_up("Maker")
    page = visitor.open(token=maker.token).press("Races", "Make a race").page
    expect(page.locator("#tournaments-title")).to_have_text("Friendly race")
    link = page.get_by_label("Send your friends this link").input_value()

    friend = visit().follow(link).press("Take a name to enter")
    friend.page.get_by_label("Your name").fill("Friend")
    expect(friend.press("Sign up").page.locator("#account .note")).to_contain_text("saved")
    expect_ranked(friend.type("Escape").press("Play round 1"))
    expect(page.locator("#entrants")).to_contain_text("Friend")

    game = ok(
        host.call("/games", {"tournament": link.split("=")[1], "round": 1}, token=maker.token)
    )
    line = solve(Game(game["deal"]).board).line[:-5]
    ok(host.save(maker, game, line))
    home = sum(move.endswith("h") for move in line)
    expect(friend.page.locator("#rivals")).to_have_text(f"Maker{home}")
    expect(page.locator("#entrants")).to_contain_text(f"{home} of 52 home")
    expect(visitor.press("Close", "Races").button("Open Friendly race")).to_be_visible()


def test_an_ended_tournaments_wins_can_be_watched(visitor, host):
    deal, winner = SHORT_DEALS[0], host.sign_up("Winner")
    ends = time.time() + 8
    cup = ok(host.tournament(deals=[deal], ends_at=clock.as_text(int(ends * clock.SECOND))))
    win_elsewhere(host, None, (winner, winning_history(deal), False), tournament=cup["id"], round=1)
    visitor.open(deal=1)
    time.sleep(max(ends - time.time(), 0))
    visitor.press("Tournaments").answer("Watch the win of Winner", "Watch it")
    expect(visitor.page.locator("#study")).to_contain_text("Winner")


def test_a_race_keeps_its_address_while_it_is_open(visitor, host):
    page = visitor.open(token=host.sign_up().token, deal=1).type("8", "e").page
    visitor.press("Races", "Make a race")
    expect(visitor.button("Play round 1")).to_be_visible()
    link = page.get_by_label("Send your friends this link").input_value()
    expect(visitor.reload().button("Play round 1")).to_be_visible()
    expect(page).to_have_url(link)
    visitor.press("Close")
    expect(page).not_to_have_url(link)
    visitor.reload().shows(["8e"])
    expect(page.locator("#tournaments")).to_be_hidden()
