"""Leaderboards, players, replays and tournaments."""

import datetime as dt
import time

from playwright.sync_api import expect

from eightoff.engine.game import Game
from eightoff.site.fair_play.judging import FASTEST_HUMAN_MOVE_MS
from tests.honest import noisy_line
from tests.ranked import ok
from tests.servers import wait_until
from tests.web.games import SHORT_DEALS, winning_history
from tests.web.players import expect_ranked, start_ranked, win

MARKUP = '<img src=x onerror="alert(1)"><b>one</b>'


def win_elsewhere(host, deal, *wins):
    """Each win is a player, a history, and whether it had help."""
    games = [ok(host.open(player, deal)) for player, _, _ in wins]
    moves = max(sum("h" not in move for move in history) for _, history, _ in wins)
    ready = time.monotonic() + moves * FASTEST_HUMAN_MOVE_MS / 1000
    wait_until(lambda: time.monotonic() > ready)
    for game, (player, history, assisted) in zip(games, wins, strict=True):
        assert not ok(host.submit(player, game, history=history, assisted=assisted))["flagged"]


def test_leaderboards_are_fair_tell_namesakes_apart_and_lead_to_friends_and_replays(visitor, host):
    deal, page = SHORT_DEALS[0], visitor.page
    fair, helped = host.sign_up(MARKUP), host.sign_up(MARKUP)
    history = noisy_line(deal, 1, goal="shortest")
    win_elsewhere(host, deal, (fair, history, False), (helped, history, True))
    start_ranked(visitor, host, deal)
    own = visitor.type("1", "e").history
    names = visitor.press("Leaderboards").page.locator("#leaderboards td:nth-child(2)")
    expect(names).to_have_text([f"{MARKUP} #{fair.id[:4]}"])
    visitor.switch("Fair wins only", False)
    expect(names).to_have_text([f"{MARKUP} #{player.id[:4]}" for player in (fair, helped)])
    expect(page.locator("#leaderboards :is(img, b)")).to_have_count(0)

    names.last.get_by_role("button").click()
    expect(page.locator("#records")).to_contain_text("Games finished1")
    expect(page.locator("#history")).to_contain_text(f"Won in {len(history)} moves")
    visitor.press("Follow").type("Escape")
    page.get_by_label("Players").select_option("friends")
    expect(names).to_have_text([f"{MARKUP} #{helped.id[:4]} (friend)"])

    page.get_by_role("button", name="Watch the win").click()
    visitor.press("Take the help")
    expect(page.locator("#study")).to_contain_text(f"won in {len(history)} moves")
    visitor.press("Next move").type("ArrowRight")
    assert visitor.board == Game(deal).replay(history[:2]).board.as_json()
    page.get_by_label("Moves played").fill(str(len(history)))
    expect(visitor.reload().page.locator("#study")).to_contain_text("Move 1 of")
    page.get_by_label("Moves played").fill(str(len(history)))
    assert sum(visitor.settle().board["foundations"].values()) == 52
    expect(page.locator("#win")).to_be_hidden()
    page.go_back()
    expect(page.locator("#study")).to_be_hidden()
    visitor.shows(own)


def test_earlier_days_weeks_and_months_can_be_turned_to(visitor):
    page = visitor.open(deal=1).press("Leaderboards").page
    today = dt.date.fromisoformat(page.locator("#leaderboard-date").input_value())
    last_month = (today.replace(day=1) - dt.timedelta(days=1)).replace(day=1)
    for leaderboard, query in {
        "daily time": f"deal=daily&date={today - dt.timedelta(days=1)}",
        "week wins": f"period=week&date={today - dt.timedelta(days=7)}",
        "month wins": f"period=month&date={last_month}",
    }.items():
        page.get_by_label("Leaderboard", exact=True).select_option(leaderboard)
        page.get_by_label("Date").fill(str(today))
        with page.expect_response(lambda reply, query=query: query in reply.url) as reply:
            visitor.press("Earlier")
        assert reply.value.ok


def test_a_long_leaderboard_is_paged(visitor, host):
    for number in range(26):
        ok(host.submit_untimed(host.sign_up(f"Bot {number}", kind="bot"), 9))
    page = visitor.open(deal=9).press("Leaderboards").page
    expect(page.locator("#leaderboards .note")).to_have_text("No one is on this leaderboard yet.")
    page.get_by_label("Players").select_option("bots")
    expect(page.locator("#leaderboards tbody tr")).to_have_count(25)
    visitor.press("More")
    expect(page.locator("#leaderboards tbody tr")).to_have_count(26)
    expect(visitor.button("More")).to_be_hidden()


def test_a_tournaments_rounds_are_played_and_ranked(visitor, host):
    deal, page, player = SHORT_DEALS[1], visitor.page, host.sign_up()
    ok(host.tournament(name=MARKUP, deals=[deal, 1]))
    visitor.open(token=player.token).press("Tournaments", "Play round 1")
    expect(visitor.badges).to_contain_text("Round 1")
    visitor.type("1", "k").press("Tournaments", "Resume round 1", "Undo")
    expect_ranked(visitor)
    honest = winning_history(deal)
    expect(win(visitor, deal).page.locator("#win")).to_contain_text("is recorded")
    visitor.press("Next round")
    expect(page.locator("#rounds")).to_contain_text(f"Won in {len(honest)} moves. 0 attempts left.")
    row = ["1", f"Player one #{player.id[:4]} (you)", "1", str(len(honest))]
    expect(page.locator("#tournaments td")).to_have_text(row)
    assert visitor.press("Play round 2").address["deal"] == "1"
