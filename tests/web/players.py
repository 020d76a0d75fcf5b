"""Signing in at the page, and winning there."""

import time

from playwright.sync_api import expect

from eightoff.site.fair_play.judging import FASTEST_HUMAN_MOVE_MS
from tests.ranked import ok
from tests.servers import wait_until
from tests.web.games import winning_history


def start_ranked(visitor, host, deal, name="Player one"):
    player = host.sign_up(name)
    visitor.open(token=player.token, deal=deal).press("Play ranked")
    expect_ranked(visitor)
    return player


def expect_ranked(visitor, label="Ranked"):
    expect(visitor.badges.locator("span").first).to_have_text(label)


def saved_moves(host, player):
    """Those of the player's latest game, as the server holds them."""
    game = host.history(player, player.token)[0]
    return host.call(f"/games/{game['id']}", token=player.token).json["history"]


def come_back(visitor):
    """Turn to a window that was left open."""
    visitor.page.evaluate("dispatchEvent(new Event('focus'))")
    return visitor


def win_elsewhere(host, deal, *wins, **fields):
    """Each win is a player, a history, and whether it had help."""
    games = [ok(host.open(player, deal, **fields)) for player, _, _ in wins]
    moves = max(sum("h" not in move for move in history) for _, history, _ in wins)
    time.sleep(moves * FASTEST_HUMAN_MOVE_MS / 1000)
    for game, (player, history, assisted) in zip(games, wins, strict=True):
        assert not ok(host.submit(player, game, history=history, assisted=assisted))["flagged"]
    return games


def type_all_but_the_last_move(visitor, deal):
    """Returns that move, once a person could have got there."""
    started, history = time.monotonic(), winning_history(deal)
    *most, last = [move for move in history if not move.endswith("*")]
    visitor.type_moves(most)
    least_seconds = (len(history) - 52) * FASTEST_HUMAN_MOVE_MS / 1000
    wait_until(lambda: time.monotonic() > started + least_seconds)
    return last


def win(visitor, deal):
    return visitor.type_moves([type_all_but_the_last_move(visitor, deal)])
