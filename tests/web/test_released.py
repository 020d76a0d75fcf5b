"""What each release's page left in a browser opens whole.

`released/` (1.0) and `released-1.1/` were captured from those pages as they ran: the localStorage,
the addresses that they made, and their server's scores. Never regenerate them.
"""

import json
import shutil
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.servers import Service, wait_until
from tests.web.players import expect_ranked

RELEASED = Path(__file__).with_name("released")
BROWSER = json.loads((RELEASED / "browser.json").read_text())
ADDRESSES = BROWSER["addresses"]
SECRET = "the released page's fixture, not a secret"

# The tickets in the fixture are good for a day, so the server goes back to that day.
_SERVE = """
import time
from eightoff.cli import main
from eightoff.site import clock
clock.now = lambda: int((time.time() + {offset}) * clock.SECOND)
main()
"""


def stored(key):
    return json.loads(BROWSER["storage"][f"eightoff:/:{key}"])


def moves_of(name):
    return ADDRESSES[name].partition("moves=")[2].split(",")


@contextmanager
def ten_minutes_after(capture, visit, folder):
    browser = json.loads((capture / "browser.json").read_text())
    now = browser["captured_at"] / 1000 + 600
    (folder / "data").mkdir()
    shutil.copy(capture / "scores.sqlite3", folder / "data")
    command = [sys.executable, "-c", _SERVE.format(offset=now - time.time())]
    with Service(folder, "--workers", 1, command=command, EIGHTOFF_SECRET=SECRET) as service:
        items = [{"name": name, "value": value} for name, value in browser["storage"].items()]
        origins = [{"origin": service.url, "localStorage": items}]
        visitor = visit(service, storage_state={"cookies": [], "origins": origins})
        visitor.page.clock.set_system_time(now)
        yield visitor
        visitor.page.goto("about:blank")


@pytest.fixture
def returning(visit, tmp_path):
    with ten_minutes_after(RELEASED, visit, tmp_path) as visitor:
        yield visitor


def test_what_1_1_saved_opens_and_goes_to_the_server(visit, tmp_path):
    capture = RELEASED.with_name("released-1.1")
    browser = json.loads((capture / "browser.json").read_text())
    addresses, token = (
        browser["addresses"],
        json.loads(browser["storage"]["eightoff:/:player"])["token"],
    )
    ranked = addresses["ranked"].partition("moves=")[2].split(",")
    with ten_minutes_after(capture, visit, tmp_path) as visitor:

        def read(path):
            return visitor.service.call(path, token=token).json

        visitor.follow("/").shows(["8e", "1k", "2g", "3f"])
        wait_until(lambda: read("/players/me/games")["games"][0]["outcome"] == "won")
        [friend] = wait_until(lambda: read("/players/me/following")["players"])
        assert friend["name"] == "Friend"
        held = f"/games/{read('/players/me/games')['games'][1]['id']}"
        wait_until(lambda: read(held)["history"] == ranked and read(held)["assisted"])

        for name in ("ranked", "sign-in"):
            visitor.follow(f"/{addresses[name]}").shows(ranked)
            expect(visitor.badges).to_contain_text("RankedWith help")
            expect(visitor.message).not_to_contain_text("means nothing")


def test_everything_that_the_released_page_saved_opens(returning):
    page, games = returning.page, f"/players/{stored('player')['id']}/games"

    def reopen(name):
        page.goto(f"{returning.service.url}/{ADDRESSES[name]}")
        returning.shows(moves_of(name))
        return returning

    expect(reopen("unsent").page.locator("#win")).to_contain_text("Your win is recorded.")
    expect(page.locator("#recent li")).to_have_count(5)
    expect(page.get_by_role("switch", name="Tap to move")).not_to_be_checked()
    expect(page.get_by_label("Difficulty")).to_have_value("hard")

    assert 0 <= reopen("undone").seconds - stored("games")["eight-off 1"]["elapsed"] // 1000 < 30
    returning.press("Redo").shows([*moves_of("undone"), "2g"])
    expect(reopen("board").message).to_contain_text("as you left it")
    expect(reopen("helped").badges).to_contain_text("With help")
    expect(reopen("daily").badges).to_contain_text("Daily 2026-12-25")
    expect(reopen("won").page.locator("#win-title")).to_have_text("You won")

    expect_ranked(reopen("ranked").reload())
    assert returning.seconds >= 600
    expect(page.locator("#recent li")).to_have_count(4)
    expect_ranked(returning.answer("Resign", "Resign it"), "Resigned")
    outcomes = [game["outcome"] for game in returning.service.call(games).json["games"]]
    assert outcomes == ["won", "resigned"]
