"""What the first release's page left in a browser opens whole.

`released/` was captured from that page as it ran: its localStorage, the addresses that it made, and
its server's scores. Never regenerate it.
"""

import json
import shutil
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.servers import Service
from tests.web.players import expect_ranked

RELEASED = Path(__file__).with_name("released")
BROWSER = json.loads((RELEASED / "browser.json").read_text())
ADDRESSES = BROWSER["addresses"]
SECRET = "the released page's fixture, not a secret"
TEN_MINUTES_LATER = BROWSER["captured_at"] / 1000 + 600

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


@pytest.fixture
def returning(visit, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(RELEASED / "scores.sqlite3", tmp_path / "data")
    command = [sys.executable, "-c", _SERVE.format(offset=TEN_MINUTES_LATER - time.time())]
    with Service(tmp_path, "--workers", 1, command=command, EIGHTOFF_SECRET=SECRET) as service:
        items = [{"name": name, "value": value} for name, value in BROWSER["storage"].items()]
        origins = [{"origin": service.url, "localStorage": items}]
        visitor = visit(service, storage_state={"cookies": [], "origins": origins})
        visitor.page.clock.set_system_time(TEN_MINUTES_LATER)
        yield visitor
        visitor.page.goto("about:blank")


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
