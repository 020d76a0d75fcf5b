"""One player on two devices: the server holds their ranked games and their help."""

import pytest
from playwright.sync_api import expect

from tests.ranked import ok
from tests.servers import wait_until
from tests.web.games import SHORT_DEALS, winning_history
from tests.web.players import (
    come_back,
    expect_ranked,
    saved_moves,
    start_ranked,
    type_all_but_the_last_move,
    win_elsewhere,
)


def save_elsewhere(host, player, deal, history):
    ok(host.save(player, ok(host.open(player, deal)), history))


def test_a_game_and_its_help_follow_the_player_with_no_link(visitor, visit, host):
    player = start_ranked(visitor, host, 1)
    visitor.answer("Hint", "Take the help").type_moves(["8e", "1f"])
    wait_until(lambda: saved_moves(host, player) == ["8e", "1f"])
    phone = visit().block_storage().open(token=player.token)
    phone.shows(["8e", "1f"])
    expect_ranked(phone)
    expect(phone.badges).to_contain_text("With help")

    phone.type("u").type_moves(["2f", "3g"])
    wait_until(lambda: saved_moves(host, player) == ["8e", "2f", "3g"])
    expect(come_back(visitor).page.locator("#moves")).to_have_text("3")
    expect(visitor.message).to_contain_text("on another device")
    visitor.shows(["8e", "2f", "3g"])
    phone.answer("Resign", "Resign it")
    expect_ranked(come_back(visitor), "Resigned")


def test_help_from_before_signing_in_reaches_the_server(visitor, host):
    player = host.sign_up()
    visitor.open(deal=2).press("Hint").open(token=player.token, deal=2).press("Play ranked")
    wait_until(lambda: host.call("/players/me/help?deal=2", token=player.token).json["helped"])


@pytest.mark.parametrize(
    ("answer", "kept", "left"),
    [("Keep these", ["8e"], ["2e", "3f"]), ("Take the other device\u2019s", ["2e", "3f"], ["8e"])],
)
def test_if_both_have_played_on_the_player_chooses(visitor, host, answer, kept, left):
    visitor.expected_failures = {"409"}
    player = start_ranked(visitor, host, 1)
    release = visitor.hold("games/*")
    visitor.type("8", "e")
    save_elsewhere(host, player, 1, ["2e", "3f"])
    release()
    visitor.press(answer).shows(kept)
    expect_ranked(visitor)
    wait_until(lambda: visitor.settle() and saved_moves(host, player) == kept)
    visitor.page.locator("#recent button").first.click()
    visitor.shows(left)
    expect_ranked(visitor, "Unranked")


def test_a_save_whose_reply_was_lost_is_no_conflict(visitor, host):
    def lose_the_reply(route):
        save_elsewhere(host, player, 1, route.request.post_data_json["history"])
        route.fulfill(status=504)

    visitor.expected_failures = {"409", "504"}
    player = start_ranked(visitor, host, 1)
    visitor.page.route("**/games/*", lose_the_reply, times=1)
    with visitor.page.expect_response("**/games/*"):
        visitor.type("8", "e")
    visitor.type("u", "2", "e")
    wait_until(lambda: visitor.settle() and saved_moves(host, player) == ["2e"])
    expect(visitor.question).to_be_hidden()


def test_of_two_wins_of_one_game_the_second_says_that_the_first_counts(visitor, host):
    deal = SHORT_DEALS[0]
    player, first = start_ranked(visitor, host, deal), winning_history(deal, seed=2)
    visitor.page.route("**/games/*", lambda route: None)
    last = type_all_but_the_last_move(visitor, deal)
    win_elsewhere(host, deal, (player, first, False))
    panel = visitor.type_moves([last]).page.locator("#win")
    expect(panel).to_contain_text(f"another device, in {len(first)} moves. That win counts")
    expect(panel).not_to_contain_text("recorded")
