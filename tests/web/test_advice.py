"""Hint, Show solution and Review."""

from playwright.sync_api import expect

from tests.web.games import LOST, RUNS, winning_history


def test_tapping_the_lit_card_plays_the_hint(visitor):
    move = visitor.service.call("/hint?deal=1").json["move"]
    visitor.open(deal=1).switch("Tap to move", False).switch("Auto-move", False).press("Hint")
    expect(visitor.message).to_contain_text(f"Hint: {move['text']}")
    lit = visitor.page.locator(".hinted").first
    expect(lit).to_have_attribute("data-card", move["cards"][0])
    visitor.click(lit)
    visitor.shows([move["move"]])


def test_a_hint_in_a_lost_game_is_a_guess_and_offers_the_way_back(visitor):
    visitor.open(**LOST).press("Hint")
    expect(visitor.message).to_contain_text("could be won 1 move ago. Only a guess: Move")
    visitor.press("Go back").shows(["1a", "1b", "1c"])


def test_show_solution_plays_to_the_win(visitor):
    visitor.open(deal=1, moves=",".join(winning_history(1)[:-8])).press("Show solution")
    expect(visitor.page.locator("#win")).to_contain_text("Solved")
    visitor.shows(visitor.history)


def test_the_solution_can_be_stopped(visitor):
    visitor.open(deal=1).button("Show solution").click()
    expect(visitor.page.locator("#moves")).not_to_have_text("0")
    expect(visitor.press("Stop").message).to_contain_text("from the win.")
    expect(visitor.button("Show solution")).to_be_visible()


def test_review_finds_a_wasted_move(visitor):
    visitor.open(board=RUNS, moves="5a,ab").press("Review")
    findings = visitor.page.locator("#findings")
    expect(findings).to_contain_text("Move 2, cell a to cell b, wasted 1 move. Better was")
    visitor.press("Go there: before move 2").shows(["5a"])
    expect(visitor.page.locator(".hinted").first).to_be_visible()


def test_review_finds_the_losing_move(visitor):
    visitor.open(**LOST).press("Review")
    expect(visitor.page.locator("#findings")).to_contain_text("Move 4, column 1 to cell d, lost")
