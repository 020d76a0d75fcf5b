"""Hint, Solution and Review."""

from playwright.sync_api import expect

from eightoff.engine.game import Game
from tests.web.games import LOST, RUNS, winning_history


def marked(visitor, name):
    cards = visitor.page.locator(f".card.{name}")
    return sorted(cards.evaluate_all("cards => cards.map((card) => card.dataset.card)"))


def test_a_hint_is_a_nudge_then_the_plan_then_the_move(visitor):
    hint = visitor.service.call("/hint?deal=1").json
    move, plan = hint["move"], hint["plan"]
    visitor.open(deal=1).switch("Tap to move", False).switch("Auto-move", False).press("Hint")
    expect(visitor.message).to_have_text(plan["nudge"])
    assert marked(visitor, "hinted") == [plan["card"]]
    expect(visitor.press("Show the plan").message).to_have_text(plan["text"])
    expect(visitor.type("?").message).to_contain_text(move["text"])
    assert marked(visitor, "hinted") == sorted(move["cards"])
    visitor.click(visitor.card(move["cards"][0]))
    visitor.shows([move["move"]])


def test_a_lost_game_shows_its_trapped_cards_and_after_going_back_its_losing_move(visitor):
    page, hint = (
        visitor.page,
        visitor.service.call("/hint?variant=freecell&deal=1&history=1a,1b,1c,1d"),
    )
    visitor.open(**LOST).press("Hint")
    expect(visitor.message).to_contain_text(f"could be won 1 move ago. {hint.json['why_lost']}")
    assert marked(visitor, "trapped") == sorted(hint.json["trapped"])
    visitor.press("Go back").shows(["1a", "1b", "1c"])
    expect(page.locator("#table :focus")).to_have_count(1)
    assert marked(visitor, "trapped") == []
    visitor.press("Review", "Move 4, the 4 of clubs: lost the game")
    expect(page.locator("#key-moves")).to_contain_text("Moves 2 to 3: wasted at least 2 moves")
    expect(page.locator("#chart")).to_contain_text("over the game: none pinned on one move.")
    expect(page.locator("#study-text")).to_contain_text("This lost the game.")
    assert (marked(visitor, "played"), marked(visitor, "trapped")) == (["4C"], [])
    expect(page.locator("#study-text")).not_to_contain_text(hint.json["why_lost"])
    visitor.press("Next move")
    expect(page.locator("#study-text")).to_contain_text(hint.json["why_lost"])
    assert marked(visitor, "trapped") == sorted(hint.json["trapped"])


def test_hints_keep_to_a_plan_while_the_player_does(visitor):
    before = ["8a", "18", "18", "16"]
    plan = visitor.service.call("/hint", {"variant": "freecell", "deal": 84, "history": before})
    steps, asked = plan.json["plan"]["steps"], []
    assert len(steps) > 2
    visitor.page.on("request", lambda request: request.url.endswith("/hint") and asked.append(1))
    visitor.open(variant="freecell", deal=84, moves=",".join(before)).switch("Auto-move", False)
    visitor.press("Hint", "Hint")
    for step in steps:
        expect(visitor.press("Hint").message).to_contain_text(step["text"])
        visitor.click(visitor.card(step["cards"][0]))
    visitor.shows(before + plan.json["plan"]["moves"])
    assert len(asked) == 1


def test_the_solution_plays_to_the_win(visitor):
    visitor.open(deal=1, moves=",".join(winning_history(1)[:-8])).press("Solution")
    expect(visitor.page.locator("#win")).to_contain_text("Solved")
    visitor.shows(visitor.history)


def test_the_solution_can_be_stopped(visitor):
    visitor.open(deal=1).button("Solution").click()
    expect(visitor.page.locator("#moves")).not_to_have_text("0")
    expect(visitor.press("Stop").message).to_contain_text("from the win.")
    expect(visitor.button("Solution")).to_be_visible()


def test_review_opens_on_the_summary_and_shows_a_wasted_move_on_the_table(visitor):
    page, history = visitor.page, ["5a", "ab"]
    summary = visitor.service.call("/review", {"board": RUNS, "history": history}).json["summary"]
    visitor.open(board=RUNS, moves=",".join(history)).press("Review")
    expect(page.locator("#study-text")).to_have_text(summary["text"])
    expect(page.locator("#chart")).to_contain_text(f"over the game: {summary['wasted']}.")
    visitor.press("Move 2, the Jack of spades: wasted 1 move")
    assert visitor.board == Game(board=RUNS).replay(["5a"]).board.as_json()
    visitor.type("Escape").shows(history)
    visitor.press("Review", "Move before", "Play from here").shows(["5a"])
    assert marked(visitor, "hinted")
    visitor.type("7", "k").reload().press("Back to your other line").shows(history)
    visitor.press("Back to your other line").shows(["5a", "7k"])
    visitor.press("Review", "Move before", "Play from here")
    visitor.page.locator("#recent button").first.click()
    visitor.shows(history)


def test_back_with_review_open_closes_it_and_rewinds_nothing(visitor):
    visitor.open(deal=1).type("8", "e").open(board=RUNS).type("5", "a").press("Review")
    visitor.press("Move before").page.go_back()
    expect(visitor.page.locator("#study")).to_be_hidden()
    visitor.shows(["8e"])
    visitor.page.go_forward()
    expect(visitor.page.locator("#deal")).to_have_text("Custom")
    visitor.shows(["5a"])
