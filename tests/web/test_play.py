"""Moving cards, by mouse and by keyboard."""

import time

import pytest
from playwright.sync_api import expect

from tests.web.games import RUNS, SHORT_DEALS, winning_moves


def test_a_deal_is_won_by_clicks(visitor):
    deal = SHORT_DEALS[0]
    moves = winning_moves(deal)
    visitor.open(deal=deal).switch("Tap to move", False)
    for played in moves:
        if not played.auto:
            visitor.click(visitor.card(played.cards[0]))
            visitor.click(visitor.pile(played.target))
            visitor.settle()
    visitor.shows([played.move for played in moves])
    expect(visitor.page.locator("#win")).to_contain_text("You won")
    expect(visitor.message).to_contain_text(f"The game is won, in {len(moves)} moves.")


def test_selecting_again_cancels_and_refusals_are_explained(visitor):
    visitor.open(board=RUNS).switch("Tap to move", False)
    visitor.click(visitor.card("9S"))
    expect(visitor.message).to_contain_text("Selected the 9 of spades, with 2 cards on it.")
    expect(visitor.page.locator(".selected")).to_have_count(3)
    expect(visitor.page.locator(".target")).to_have_attribute("data-card", "TS")
    visitor.click(visitor.card("9S"))
    expect(visitor.message).to_have_text("The 9 of spades is no longer selected.")
    visitor.click(visitor.pile("2"))
    visitor.expected_failures = {"422"}
    visitor.click(visitor.card("3H"))
    expect(visitor.message).to_have_text("The 3 of hearts is covered by the 2 of spades.")
    expect(visitor.page.locator(".blamed")).to_have_count(2)
    visitor.shows([])


def test_a_run_is_dragged_as_one(visitor):
    visitor.open(board=RUNS)
    start = visitor.card("7S").bounding_box()
    visitor.expected_failures = {"422"}
    visitor.drag("9S", "6")
    expect(visitor.message).to_contain_text("cannot go on the 10 of hearts")
    assert visitor.card("7S").bounding_box() == start
    visitor.drag("9S", "2").shows(["12"])
    expect(visitor.message).to_contain_text("the 9, 8 and 7 of spades")
    visitor.drag("JS", "k").shows(["12", "5k"])
    expect(visitor.page.locator("#run-limit")).to_have_text("8")


def test_undo_and_redo_cross_auto_moves(visitor):
    moved = ["34", "3h*", "3h*", "7a"]
    visitor.open(board=RUNS)
    visitor.click(visitor.card("QS"))
    expect(visitor.message).to_contain_text("Auto-move sent 2 cards home.")
    visitor.drag("7H", "a").shows(moved)
    visitor.press("Undo").shows(moved[:3])
    visitor.press("Undo").shows([])
    visitor.press("Redo").shows(moved[:3])
    visitor.reload().press("Redo").shows(moved)
    visitor.press("Undo", "Undo").shows([])
    visitor.drag("7H", "b")
    expect(visitor.button("Redo")).to_be_disabled()


def test_auto_move_catches_up_when_it_is_turned_on(visitor):
    visitor.open(board=RUNS).switch("Auto-move", False).drag("QS", "4").shows(["34"])
    visitor.reload().switch("Auto-move", True).shows(["34", "3h*", "3h*"])


def test_a_double_click_is_one_tap(visitor):
    visitor.open(board=RUNS)
    box = visitor.card("JS").bounding_box()
    # Here the 4 of hearts lies under the Jack.
    click = {"x": box["x"] + 20, "y": box["y"] + 10, "button": "left"}
    # The events carry their own times, so that a busy machine cannot part the two clicks.
    mouse, now = visitor.page.context.new_cdp_session(visitor.page), time.time()
    for index, kind in enumerate(["mousePressed", "mouseReleased"] * 2):
        event = {"type": kind, "clickCount": 1 + index // 2, "timestamp": now + index * 0.05}
        mouse.send("Input.dispatchMouseEvent", click | event)
    visitor.shows(["53"])


def test_a_screen_readers_click_moves_a_card(visitor):
    visitor.open(board=RUNS).button("Jack of spades").dispatch_event("click")
    visitor.shows(["53"])


def test_keyboard_play(visitor):
    visitor.open(board=RUNS)
    visitor.type("Tab")
    expect(visitor.card("7S")).to_be_focused()
    visitor.type("ArrowUp", "ArrowUp", "Space", "Escape", "Space", "ArrowRight", "Space")
    visitor.shows(["12"])
    expect(visitor.card("7S")).to_be_focused()
    visitor.type("ArrowRight", "Enter").shows(["12", "34", "3h*", "3h*"])
    expect(visitor.button("Column 3, empty")).to_be_focused()
    visitor.type("u", "Control+z", "r", "7", "k").shows(["12", "7k"])


def test_the_zero_key_is_column_ten(visitor):
    visitor.open(variant="seahaven", deal=1).switch("Auto-move", False)
    visitor.type("0", "c").shows(["10c"])


def test_two_labels_into_an_empty_column_offer_the_run(visitor):
    board = "Foundations: C-8 D-8 H-8 S-8\n: 9C KS QH JS TH\n: KH QS JH TS 9H\n: 9S KC QD JC TD\n"
    board += ": 9D KD QC JD TC\n:\n:\n:\n:"
    visitor.open(variant="freecell", board=board, moves="").switch("Auto-move", False)
    visitor.type("1", "6").shows(["16"])
    expect(visitor.button("Move all 4")).to_be_visible()
    visitor.type("o").shows(["16v4"])


def test_keys_play_the_game_after_dealing(visitor):
    def plays_by_keys():
        deal, before = visitor.address["deal"], visitor.history
        assert visitor.type("3", "k").history[len(before)] == "3k"
        expect(visitor.type("Space").page.locator("#table :focus")).to_have_count(1)
        assert visitor.address["deal"] == deal

    visitor.expected_failures = {"422"}
    visitor.open(deal=1).press("New")
    plays_by_keys()
    visitor.page.get_by_label("Variant").focus()
    deal = visitor.address["deal"]
    assert visitor.type("ArrowDown", "ArrowDown", "ArrowUp").address["deal"] == deal
    assert visitor.type("Enter").address["variant"] == "eight-off-any"
    plays_by_keys()


def test_house_rules_are_played_kept_in_the_address_and_explained(visitor):
    visitor.open(deal=1).press("House rules")
    visitor.page.get_by_label("Cells").select_option("5")
    visitor.page.get_by_label("Columns build down").select_option("alternating_color")
    visitor.press("Play this deal")
    expect(visitor.message).to_contain_text("no par or difficulty under house rules")
    visitor.type("1", "e").follow(visitor.page.url).shows(["1e"])
    assert len(visitor.board["cells"]) == 5
    expect(visitor.badges).to_have_text("UnrankedHouse rules")
    assert "cells" not in visitor.press("Daily").address


@pytest.mark.parametrize(("motion", "flown"), [("no-preference", "QS 2S 3H"), ("reduce", "")])
def test_moves_and_auto_moves_fly_in_order_unless_motion_is_reduced(visit, motion, flown):
    visitor = visit(reduced_motion=motion).open(board=RUNS)
    visitor.page.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.flights = [];
      Element.prototype.animate = function (frames, timing) {
        flights.push([timing.delay, this.dataset.card]);
        return animate.call(this, frames, timing);
      };
    }""")
    visitor.type("3", "4")
    assert [card for _, card in sorted(visitor.page.evaluate("flights"))] == flown.split()
