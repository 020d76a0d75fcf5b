"""The daily: coming back to a win, sharing it, the calendar, and the profile."""

import datetime as dt
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from eightoff import Game, hint
from tests.honest import noisy_line
from tests.ranked import ok
from tests.web.players import expect_ranked, win_elsewhere


def daily(host, date):
    return ok(host.call(f"/deal?deal=daily&date={date}"))["deal"]


def today():
    return dt.datetime.now(dt.UTC).date()


def test_a_won_daily_is_shown_shared_and_counted_on_any_device(visit, host):
    player, date = host.sign_up(), today()
    history = noisy_line(daily(host, date), goal="shortest")
    win_elsewhere(host, "daily", (player, history, False), date=str(date))
    visitor = visit(timezone_id="UTC", permissions=["clipboard-read", "clipboard-write"])
    page = visitor.open(token=player.token).press("Daily").page
    expect(page.locator("#win")).to_contain_text(f"{len(history)} moves")
    assert len(host.history(player, player.token)) == 1

    visitor.press("Share", "Copy")
    expect(page.locator("#share .note")).to_have_text("Copied.")
    title, moves, _, link = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert title == f"Eight Off, daily of {date}"
    assert moves.startswith(f"Won in {len(history)} moves")
    assert link == f"{visitor.service.url}/#variant=eight-off&deal=daily&date={date}"

    visitor.press("Close", "Calendar")
    expect(page.locator("#day-streak")).to_contain_text("Day streak: 1 day.")
    expect(page.locator("#days :focus")).to_have_accessible_name(f"{date.day} {date:%B}, won")
    visitor.press("Close", "Profile")
    over = len(history) - host.history(player)[0]["par"]
    expect(page.locator("#skill svg")).to_have_accessible_name(f"Moves over par: {over}")
    expect_ranked(visitor.press("Close", "Play again"))
    expect(page.locator("#win")).to_be_hidden()


def test_a_visitors_win_of_the_daily_is_remembered(visit, host):
    visitor, deal = visit(timezone_id="UTC"), daily(host, today())
    game = Game(deal)
    game.auto_move()
    while not game.board.won:
        game.play(hint(game.board).move, auto=True)
    visitor.open(deal="daily").type_moves(game.history).follow("/")
    expect(visitor.page.locator("#win")).to_be_visible()
    expect(visitor.press("New", "Daily").page.locator("#win")).to_be_visible()
    expect(visitor.press("Play again").page.locator("#win")).to_be_hidden()
    assert visitor.address["deal"] == str(deal)


# At any hour, one of these has a date that is not UTC's.
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12"])
def test_the_daily_goes_by_the_players_own_date(visit, host, zone):
    player, date = host.sign_up(), dt.datetime.now(ZoneInfo(zone)).date()
    visitor = visit(timezone_id=zone).open(token=player.token).press("Daily")
    expect(visitor.badges).to_contain_text(f"RankedDaily {date}")


def test_a_missed_day_is_made_up_and_once_lost_is_reviewed_from_the_profile(visitor, visit, host):
    player, date = host.sign_up(), (today().replace(day=1) - dt.timedelta(days=1)).replace(day=9)
    visitor.open(token=player.token).press("Calendar", "Month before")
    visitor.button(f"2 {date:%B}").focus()
    expect(visitor.type("ArrowDown", "Enter").badges).to_contain_text(f"RankedDaily {date}")
    history = visitor.type("1", "k").history
    visitor.answer("Resign", "Resign it")

    phone = visit().open(token=player.token).press("Profile", f"Review Eight Off, daily of {date}")
    expect(phone.page.locator("#study")).to_be_visible()
    phone.press("Close").shows(history)
