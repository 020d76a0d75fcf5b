"""A slow or failing server, and a browser that stores nothing."""

import time

from playwright.sync_api import expect

from eightoff.engine.game import Game
from tests.web.games import RUNS, SHORT_DEALS, winning_history
from tests.web.visitor import PHONE


def after(*moves):
    return Game(board=RUNS).replay(moves).board.as_json()


def test_taps_and_undo_show_before_any_reply(visitor):
    release = visitor.open(board=RUNS).hold("deal", "move")
    visitor.click(visitor.card("QS"))
    assert visitor.board == after("34", "3h*", "3h*")
    visitor.click(visitor.card("9S"))
    assert visitor.board == after("34", "3h*", "3h*", "12")
    visitor.page.keyboard.type("uu")
    assert visitor.board == after()
    visitor.page.keyboard.type("rr")
    assert visitor.board == after("34", "3h*", "3h*", "12")
    release()
    visitor.shows(["34", "3h*", "3h*", "12"])


def test_a_tap_just_ahead_of_the_server_is_acknowledged_and_played_once(visit):
    visitor = visit()
    visitor.page.clock.install(time=0)
    release = visitor.open(board=RUNS).hold("deal", "move")
    visitor.page.clock.pause_at(3600)
    for card in ("JS", "TH", "7H", "9S", "7H"):
        visitor.click(visitor.card(card))
    expect(visitor.page.locator(".waiting")).to_have_count(2)
    assert visitor.board == after("53", "6a")
    release()
    visitor.shows(["53", "6a", "7b", "12"])


def test_a_whole_game_is_typed_ahead_of_a_slow_network(visit):
    visitor, history = visit(), winning_history(SHORT_DEALS[0])
    # With the page's clock stopped, a busy machine cannot pass for a server that hangs.
    visitor.page.clock.install(time=0)
    visitor.open(deal=SHORT_DEALS[0]).page.clock.pause_at(3600)
    slow = {"offline": False, "latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
    network = visitor.page.context.new_cdp_session(visitor.page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", slow)
    visitor.page.keyboard.type("".join(move[:2] for move in history if "*" not in move), delay=70)
    visitor.shows(history)


def test_past_the_preview_the_table_is_held_and_then_carries_on(visit):
    visitor = visit(viewport=PHONE, has_touch=True, is_mobile=True).open(board=RUNS)
    hold = visitor.page.locator("#hold")
    visitor.go_offline()
    visitor.card("JS").tap()
    visitor.swipe(visitor.point(visitor.card("TH")), visitor.point(visitor.pile("k")))
    expect(hold).to_contain_text("Waiting for the server.")
    visitor.swipe(visitor.point(visitor.card("6S")), visitor.point(visitor.pile("g")))
    expect(visitor.message).to_contain_text("That move was not made")
    visitor.page.keyboard.type("7f")
    assert visitor.board == after("53", "6k")
    visitor.go_online().shows(["53", "6k"])
    expect(hold).to_be_empty()


def test_a_server_that_hangs_holds_the_table_and_an_illegal_move_is_never_drawn(visitor):
    visitor.open(board=RUNS).hold("deal", "move")
    visitor.page.keyboard.type("6h")
    expect(visitor.page.locator("#hold")).to_contain_text("Waiting for the server.")
    assert visitor.board == after()
    visitor.page.keyboard.type("u5a")
    assert visitor.board == after("5a")


def test_undo_and_redo_need_no_server_after_a_reload(visit):
    visitor, history = visit(), ["34", "3h*", "3h*", "12", "7a"]
    visitor.open(board=RUNS, moves=",".join(history)).reload().go_offline()
    for key, kept in (("u", 4), ("u", 3), ("u", 0), ("r", 3)):
        visitor.page.keyboard.type(key)
        assert visitor.board == after(*history[:kept])
    visitor.go_online().shows(history[:3])


def test_the_network_coming_back_ends_the_wait(visit):
    visitor = visit()
    visitor.page.clock.install(time=0)
    visitor.open(board=RUNS).page.clock.pause_at(3600)
    visitor.go_offline()
    visitor.page.keyboard.type("5k")
    expect(visitor.message).to_contain_text("Your moves are kept.")
    visitor.page.context.set_offline(False)
    expect(visitor.message).to_contain_text("1. Move the Jack of spades")


def test_moves_that_were_never_answered_outlast_the_tab(visitor, other_tab):
    visitor.open(board=RUNS).hold("deal", "move")
    visitor.page.keyboard.type("5a6k")
    visitor.page.goto("about:blank")
    other_tab.follow("/").shows(["5a", "6k"])


def test_moves_typed_behind_a_refused_one_are_not_played(visit):
    visitor = visit()
    visitor.expected_failures = {"422"}
    visitor.page.clock.install(time=0)
    release = visitor.open(board=RUNS).hold("deal", "move")
    visitor.page.clock.pause_at(3600)
    visitor.page.keyboard.type("5k6h7f")
    release()
    visitor.shows(["5k"])
    expect(visitor.message).to_contain_text("The 10 of hearts")
    expect(visitor.message).to_contain_text("Nothing came of the 1 move after it.")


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
    visitor.page.keyboard.type("5k")
    expect(visitor.message).to_have_text(
        "Slow down. Your moves are kept. Trying again in 2 seconds."
    )
    visitor.shows(["5k"])
    assert times[1] - times[0] >= 2


def test_a_hint_that_fails_is_not_help_and_holds_up_nothing(visitor):
    visitor.expected_failures = {"502"}
    visitor.open(board=RUNS).page.route("**/hint", lambda route: route.fulfill(status=502))
    expect(visitor.press("Hint").message).to_have_text("The server answered with error 502.")
    visitor.type("5", "a").shows(["5a"])
    expect(visitor.badges).not_to_contain_text("help")


def test_the_page_works_without_local_storage(visit):
    visitor = visit().block_storage()
    visitor.open(board=RUNS).type("5", "a", "u", "r").reload().shows(["5a"])
    visitor.press("Ranked play").page.get_by_label("Your name").fill("Player one")
    visitor.press("Sign up")
    expect(visitor.page.locator("#account")).to_contain_text("a reload signs you out")
    expect(visitor.press("Random deal").badges).to_contain_text("Ranked")
