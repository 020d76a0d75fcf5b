"""No game is lost, and its clock is true, whatever is pressed and in however many tabs."""

import time

from playwright.sync_api import expect

from tests.web.games import SHORT_DEALS, winning_history
from tests.web.players import expect_ranked, start_ranked


def test_a_game_is_resumed_however_it_is_come_back_to(visitor):
    history = visitor.open(deal=1).type_moves(["8e", "1f"]).history
    visitor.follow("/").shows(history)
    visitor.enter_deal(1).shows(history)
    expect(visitor.press("New").message).to_contain_text("Your deal 1 is kept")
    visitor.page.locator("#recent button").first.click()
    visitor.shows(history)
    for variant in ("freecell", "eight-off"):
        visitor.page.get_by_label("Variant").select_option(variant)
        assert visitor.settle().address["variant"] == variant
    visitor.shows(history)
    visitor.press("Restart").shows([])
    visitor.press("Back to it").shows(history)
    expect(visitor.page.locator("#table :focus")).to_have_count(1)

    daily = visitor.press("Daily").type("1", "e").history
    visitor.press("Daily").shows(daily)
    visitor.follow("/#deal=1").shows(history)


def test_a_game_is_removed_from_the_list_and_can_be_put_back(visitor):
    visitor.open(deal=1).type("8", "e").press("New", "Remove Deal 1")
    expect(visitor.page.locator("#recent")).to_be_hidden()
    visitor.press("Put it back").enter_deal(1).shows(["8e"])


def test_another_line_in_a_link_leaves_the_players_own_alone(visitor):
    own = visitor.open(deal=1).type_moves(["8e", "1f"]).history
    visitor.open(deal=1, moves="2e").shows(["2e"])
    visitor.press("Back to your game").shows(own)


def test_a_won_deal_starts_again_with_a_new_clock_and_keeps_its_old_time(visit):
    visitor, history = visit(), winning_history(SHORT_DEALS[0])
    first, *rest = [move for move in history if "*" not in move]
    visitor.page.clock.install()
    visitor.open(deal=SHORT_DEALS[0]).type_moves([first]).page.clock.fast_forward("20:00")
    figures = visitor.type_moves(rest).page.locator("#win-figures").inner_text()
    assert " in 20:" in figures
    visitor.press("Undo").page.clock.fast_forward("05:00")
    expect(visitor.press("Redo").page.locator("#win-figures")).to_have_text(figures)
    assert visitor.press("Restart").seconds == 0
    expect(visitor.button("Redo")).to_be_disabled()
    assert visitor.open(deal=SHORT_DEALS[0]).seconds == 0


def test_two_tabs_share_a_game_and_count_its_time_once(visitor, other_tab):
    started = time.monotonic()
    visitor.open(deal=1).type("8", "e")
    other_tab.follow("/").type("1", "f")
    expect(visitor.page.locator("#moves")).to_have_text("2")
    visitor.shows(["8e", "1f"])
    visitor.page.wait_for_function("() => document.getElementById('time').innerText >= '0:04'")
    assert visitor.seconds <= time.monotonic() - started


def test_a_ranked_game_in_two_tabs_is_one_game(visitor, other_tab, host):
    start_ranked(visitor, host, 1)
    visitor.type("8", "e")
    old_address = visitor.page.url
    other_tab.follow(old_address).type_moves(["1f"]).type("u", "u").type_moves(["2e", "3f"])
    visitor.reload().shows(["2e", "3f"])
    visitor.follow(old_address).shows(["2e", "3f"])
    expect(visitor.badges).not_to_contain_text("help")
    expect_ranked(visitor)
    other_tab.answer("Resign", "Resign it")
    expect_ranked(visitor, "Resigned")
    expect(visitor.message).to_contain_text("was resigned")


def test_old_games_make_way_but_one_in_progress_stays(visitor):
    visitor.open(deal=1).type("8", "e").press("New")
    visitor.page.evaluate("""async () => {
      const { createGame } = await import("./static/js/saved/games.js");
      for (let deal = 2; deal < 120; deal++) {
        createGame({ start: { variant: "freecell", deal }, seenAt: Date.now() });
      }
    }""")
    keys = visitor.page.evaluate("Object.keys(localStorage)")
    assert sum(":game:" in key for key in keys) == 100
    visitor.enter_deal(1).shows(["8e"])
