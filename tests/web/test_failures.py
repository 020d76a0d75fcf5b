"""A slow or failing server, and a browser that stores nothing."""

import time

from playwright.sync_api import expect

from tests.web.games import RUNS


def test_clicks_made_while_a_reply_is_awaited_are_played_once_and_in_order(visitor):
    held = []
    visitor.open(board=RUNS).page.route("**/move", lambda route: held.append(route), times=1)
    for card in ("JS", "TH", "JS", "9S"):
        visitor.click(visitor.card(card))
    visitor.page.keyboard.type("u7k")
    expect(visitor.page.locator("#moves")).to_have_text("0")
    held[0].continue_()
    visitor.shows(["53", "6a", "7k"])


def test_a_click_on_the_old_game_does_not_reach_the_new_one(visitor):
    held = []
    visitor.open(deal=1).page.route("**/deal", lambda route: held.append(route), times=1)
    visitor.page.get_by_label("Deal number").fill("1")
    visitor.button("Deal").click()
    visitor.click(visitor.card("6D"))
    held[0].continue_()
    visitor.shows([])


def test_a_move_outlasts_a_lost_connection(visit):
    visitor = visit()
    visitor.expected_failures = {"net::ERR_INTERNET_DISCONNECTED"}
    visitor.open(board=RUNS).page.context.set_offline(True)
    visitor.click(visitor.card("JS"))
    expect(visitor.message).to_contain_text("The server cannot be reached. Your move is kept.")
    visitor.click(visitor.card("TH"))
    visitor.page.context.set_offline(False)
    visitor.shows(["53", "6a"])


def test_retry_after_is_honoured(visitor):
    times = []

    def limit_once(route):
        times.append(time.monotonic())
        if len(times) > 1:
            return route.continue_()
        return route.fulfill(
            status=429, headers={"Retry-After": "2"}, json={"detail": "Slow down."}
        )

    visitor.expected_failures = {"429"}
    visitor.open(board=RUNS).page.route("**/move", limit_once)
    visitor.click(visitor.card("JS"))
    expect(visitor.message).to_have_text("Slow down. Your move is kept. Trying again in 2 seconds.")
    visitor.shows(["53"])
    assert times[1] - times[0] >= 2


def test_a_hint_that_fails_is_not_help_and_holds_up_nothing(visitor):
    visitor.expected_failures = {"502"}
    visitor.open(board=RUNS).page.route("**/hint", lambda route: route.fulfill(status=502))
    expect(visitor.press("Hint").message).to_have_text("The server answered with error 502.")
    visitor.type("5", "a").shows(["5a"])
    expect(visitor.badges).to_be_empty()


def test_the_page_works_without_local_storage(visitor):
    visitor.page.add_init_script("""
      Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("Blocked", "SecurityError"); },
      });
    """)
    visitor.open(board=RUNS).type("5", "a", "u", "r").reload().shows(["5a"])
    visitor.press("Ranked play").page.get_by_label("Your name").fill("Player one")
    visitor.press("Sign up")
    expect(visitor.page.locator("#player")).to_contain_text("a reload signs you out")
    expect(visitor.press("Random deal").badges).to_contain_text("Ranked")
