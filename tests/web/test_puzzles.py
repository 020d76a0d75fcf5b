"""Puzzles on the table."""

from playwright.sync_api import expect

import eightoff
from tests.ranked import ok
from tests.web.games import LOST
from tests.web.players import expect_ranked

SAVE = "s186ab"


def failing_move(puzzle):
    return next(m for m in puzzle.game.legal_moves() if puzzle.judge([m]).status == "failed")


def test_a_puzzle_is_solved_rated_and_followed_by_another(visitor, host):
    page, player, puzzle = visitor.page, host.sign_up(), eightoff.puzzle(SAVE)
    visitor.open(token=player.token, deal=1).type("8", "e").switch("Auto-move", False)
    visitor.open(puzzle=SAVE)
    expect(page.locator("#goal")).to_have_text(puzzle.text)
    expect(visitor.button("Undo")).to_be_disabled()
    assert visitor.board == puzzle.game.board.as_json()

    [first, *_] = eightoff.Game(board=puzzle.game.board).play(puzzle.solution[0])
    expect(visitor.type_moves(puzzle.solution[:1]).message).to_have_text(first.text)
    visitor.reload()
    expect(page.locator("#moves-left")).to_have_text(str(puzzle.max_moves - 1))
    expect(visitor.type_moves(puzzle.solution[1:]).message).to_contain_text("Solved in")
    rating = host.records(player)["puzzle_rating"]
    expect(visitor.message).to_contain_text(f"to {rating}.")
    expect(visitor.badges).to_contain_text(f"SolvedYou: {rating} (+")

    assert visitor.type("o").address["puzzle"] != SAVE
    visitor.press("Leave").shows(["8e"])
    expect(page.locator("#recent")).to_be_hidden()
    expect(page.locator("#goal")).to_be_hidden()


def test_a_failed_try_is_explained_and_the_solution_is_played_out(visitor):
    puzzle = eightoff.puzzle(SAVE)
    wrong = failing_move(puzzle)
    judged = puzzle.judge([wrong])
    expect(visitor.open(puzzle=SAVE).type_moves([wrong]).message).to_have_text(judged.text)
    expect(visitor.page.locator(".trapped")).to_have_count(len(judged.trapped or []))
    expect(visitor.reload().message).to_have_text(judged.text)
    expect(visitor.type("u", "r").message).to_have_text(judged.text)
    visitor.press("Show the solution")
    expect(visitor.page.locator("#study-text")).to_have_text("That solves it.")
    assert visitor.board == puzzle.judge(puzzle.solution).game.board.as_json()
    expect(visitor.press("Close").type("1", "2").message).to_contain_text("This try is over.")
    visitor.press("Restart")
    assert visitor.board == puzzle.game.board.as_json()


def test_giving_up_the_daily_puzzle_costs_rating(visitor, host):
    player = host.sign_up()
    visitor.open(token=player.token).press("Daily puzzle")
    assert visitor.address == {"puzzle": ok(host.call("/puzzles/daily"))["id"]}
    expect(visitor.press("Give up").page.locator("#study")).to_contain_text("Your rating falls")


def test_a_review_offers_the_losing_move_as_a_puzzle(visitor):
    visitor.open(**LOST).press("Review", "Try it as a puzzle")
    assert visitor.board == eightoff.puzzle(visitor.address["puzzle"]).game.board.as_json()
    expect(visitor.page.locator("#goal")).to_be_visible()


def test_puzzles_from_custom_boards_are_played_each_on_its_own_cards(visitor, host):
    for deal in (1, 2):
        game = eightoff.Game(deal, "freecell")
        asked = {"variant": "freecell", "board": game.board.as_json(), "history": "1a 1b 1c 1d"}
        puzzle = eightoff.puzzle(ok(host.call("/review", asked))["puzzle"])
        assert visitor.open(puzzle=puzzle.id).board == puzzle.game.board.as_json()
        expect(visitor.type_moves(puzzle.solution).message).to_contain_text("Solved in")


def test_an_unknown_puzzle_is_explained(visitor):
    visitor.expected_failures = {"404", "422"}
    expect(visitor.open(puzzle="../nothing").message).to_contain_text("address cannot be used.")


def test_a_friends_puzzle_from_an_open_ranked_deal_is_asked_about(visitor, host):
    lost = {"variant": "freecell", "deal": 1, "history": LOST["moves"].split(",")}
    shared, player = ok(host.call("/review", lost))["puzzle"], host.sign_up()
    ok(host.open(player, 1, variant="freecell"))
    visitor.page.goto(f"{visitor.service.url}/#token={player.token}&puzzle={shared}")
    expect_ranked(visitor.press("Play unaided"))
    expect(visitor.badges).not_to_contain_text("With help")
    helped = "/players/me/help?variant=freecell&deal=1"
    assert not ok(host.call(helped, token=player.token))["helped"]

    visitor.page.goto(f"{visitor.service.url}/#puzzle={shared}")
    assert visitor.press("Take the help").address == {"puzzle": shared}
    expect(visitor.press("Leave").badges).to_contain_text("RankedWith help")


def test_two_players_in_one_browser_each_have_their_own_try(visitor, host):
    first, puzzle = host.sign_up(), eightoff.puzzle(SAVE)
    visitor.open(token=first.token, puzzle=SAVE).type_moves([failing_move(puzzle)])
    expect(visitor.badges).to_contain_text("FailedYou:")
    visitor.press("Ranked play").answer("Sign out", "Sign me out")
    expect(visitor.badges).not_to_contain_text("You:")
    visitor.page.get_by_label("Your name").fill("Second")
    expect(visitor.press("Sign up").badges).to_have_text("Puzzle")
    assert visitor.type("Escape").board == puzzle.game.board.as_json()
    expect(visitor.button("Give up")).to_be_visible()
    expect(visitor.type_moves(puzzle.solution).badges).to_contain_text("(+")


def test_a_try_that_ends_while_the_server_is_away_is_explained_when_it_is_back(visitor, host):
    puzzle = eightoff.puzzle(SAVE)
    wrong = failing_move(puzzle)
    visitor.open(token=host.sign_up().token, puzzle=SAVE)
    # With the preview in hand, the move needs no server, and its judgement does.
    visitor.page.wait_for_load_state("networkidle")
    visitor.go_offline()
    visitor.page.keyboard.type(wrong)
    expect(visitor.message).to_contain_text("cannot be reached")
    release = visitor.hold("deal")
    visitor.page.context.set_offline(False)
    expect(visitor.badges).to_contain_text("Failed")
    with visitor.page.expect_request_finished(lambda request: request.url.endswith("/deal")):
        release()
    # Nothing on the page shows that this reply has been read.
    visitor.page.wait_for_timeout(500)
    expect(visitor.message).to_contain_text(f"{puzzle.judge([wrong]).text} Your rating")
