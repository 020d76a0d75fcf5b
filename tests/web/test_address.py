"""Choosing a game, and keeping it in the URL."""

import datetime as dt
import re

import pytest
from playwright.sync_api import expect

from tests.web.games import RUNS


def test_a_reload_keeps_the_game_and_its_time(visit):
    visitor = visit()
    visitor.page.clock.install()
    history = visitor.open(deal=1).type_moves(["8e", "1f"]).history
    assert history[:2] == ["8e", "1f"]
    visitor.page.clock.fast_forward("10:00")
    expect(visitor.page.locator("#time")).to_contain_text("10:")
    visitor.reload().shows(history)
    expect(visitor.page.locator("#time")).to_contain_text("10:")

    friend = visit()
    friend.page.goto(visitor.page.url)
    friend.shows(history)


def test_a_game_too_long_for_a_request_line_still_loads(visitor):
    history = ["5a"] + ["ab", "ba"] * 1500
    visitor.open(board=RUNS, moves=",".join(history)).type("a", "c").shows([*history, "ac"])


def test_new_daily_deal_number_and_variant(visitor):
    page, call = visitor.open(deal=1).page, visitor.service.call
    page.get_by_label("Difficulty").select_option("expert")
    drawn = call(f"/deal?deal={visitor.press('New').address['deal']}").json
    assert drawn["difficulty"] == "expert"
    expect(page.locator("#par")).to_have_text(str(drawn["par"]))

    visitor.press("Daily")
    date = dt.date.fromisoformat(visitor.badges.get_by_text("Daily").inner_text().split()[1])
    assert int(visitor.address["deal"]) == call(f"/deal?deal=daily&date={date}").json["deal"]

    page.get_by_label("Variant").select_option("freecell")
    assert visitor.settle().enter_deal("#11,982").address == {
        "variant": "freecell",
        "deal": "11982",
    }
    expect(visitor.badges).to_contain_text("Unwinnable")
    expect(visitor.message).to_contain_text("cannot be won, however it is played")

    page.evaluate("history.go(-2)")
    expect(visitor.badges).to_contain_text("Daily")


@pytest.mark.parametrize(
    ("fragment", "explanation", "history"),
    [
        ("deal=1&moves=8e,1e,2f", "stops before move 2 of the address. Cell e already", ["8e"]),
        ("deal=1&moves=8e,<b>", "stops before move 2", ["8e"]),
        ("deal=1&mvoes=8e", "“mvoes” in the address means nothing", []),
        ("deal=1&variant=spider", "There is no variant 'spider'", []),
        ("deal=1.9", "The address cannot be used.", []),
        ("moves=8e", "no deal to play them in", []),
    ],
)
def test_an_edited_address_is_explained(visitor, fragment, explanation, history):
    visitor.expected_failures = {"422"}
    visitor.open(deal=1).page.goto(f"{visitor.service.url}/#{fragment}")
    expect(visitor.message).to_contain_text(explanation)
    expect(visitor.message).not_to_contain_text(re.compile(r"\b(deal|variant): "))
    visitor.shows(history)


def test_an_address_keeps_its_daily_and_its_move_whatever_the_readers_auto_move(visitor, visit):
    # This daily opens with an Ace that auto-move would send home.
    visitor.open(deal=1).switch("Auto-move", False).open(deal="daily", date="2026-12-25")
    friend = visit().follow(visitor.page.url)
    friend.shows([])
    expect(friend.badges).to_contain_text("Daily 2026-12-25")
    expect(friend.open(deal=1, date="2026-12-25").message).to_contain_text("is not the daily")


def test_a_bad_first_address_still_gives_a_game(visitor):
    visitor.expected_failures = {"422"}
    expect(visitor.open(deal="none").message).to_contain_text("The address cannot be used.")
    visitor.shows(visitor.history)


def test_full_screen(visitor):
    visitor.open(deal=1).press("Full screen")
    expect(visitor.page.locator(":root:fullscreen")).to_have_count(1)
    visitor.press("Exit full screen")
    expect(visitor.page.locator(":root:fullscreen")).to_have_count(0)
