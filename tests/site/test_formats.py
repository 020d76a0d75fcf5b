"""What a release stored must open in every later release. Never regenerate these files.

A format's files all hold the same data, and `shown.json` is what the service showed of it.
"""

import json
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from tests.commands import load, run
from tests.postgres import postgres_program
from tests.ranked import KEY, Account, ok
from tests.servers import RedisServer, wait_until

FORMATS = Path(__file__).parent / "formats"
FILES = ["scores.sqlite3", "dump.rdb", "export.ndjson"]


def part_like(expected, reply):
    """The reply, without the members that later releases added."""
    if isinstance(expected, dict):
        return {name: part_like(expected[name], reply[name]) for name in expected}
    if isinstance(expected, list) and len(expected) == len(reply):
        return list(map(part_like, expected, reply))
    return reply


def as_of_format_3(site, path, expected):
    """Boards were not fair by default, and a win with a signal had ranks and could be a best."""
    if path.startswith(("/leaderboard", "/stats")) and "fair=" not in path:
        return f"{path}&fair=false", expected
    if "fewest_moves" in expected:
        games = ok(site.call(f"{path}/games", token=KEY))["games"]
        aided = any({*game["signals"]} - {"retry"} for game in games if not game["flagged"])
        changed = ("fewest_moves", "best_time_ms", "achievements") if aided else ()
    else:
        changed = ("ranks",) if expected.get("signals") else ()
    return path, {name: value for name, value in expected.items() if name not in changed}


@pytest.fixture
def restored(request, start, sqlite_settings, make_site, clock):
    """Opens a saved file, checks that it shows what it did, and gives the site and a player."""

    def restored(version, name):
        # The saved token and ticket were signed with this.
        settings, saved = replace(sqlite_settings, secret="secret"), FORMATS / version / name
        settings.data_dir.mkdir()
        if saved.suffix == ".ndjson":
            load(settings, saved.read_bytes())
        elif saved.suffix == ".dump":
            url = request.getfixturevalue("postgres_settings").scores_url
            subprocess.run([postgres_program("pg_restore"), "-O", "-d", url, saved], check=True)
            settings = replace(settings, scores_url=url)
        else:
            shutil.copy(saved, settings.data_dir)
        if saved.suffix == ".rdb":
            server = start(RedisServer, "--dir", settings.data_dir)
            wait_until(lambda: "Ready to accept" in server.log)
            assert run(settings, f"import {server.url}").exit_code == 0
        shown = json.loads(saved.with_name("shown.json").read_text(encoding="utf-8"))
        site, clock.instant = make_site(settings), shown["now"]
        for path, expected in shown["replies"].items():
            if version in "12":
                path, expected = as_of_format_3(site, path, expected)
            assert part_like(expected, ok(site.call(path, token=KEY))) == expected, path
        assert site.sign_up(token=KEY, external_id="account-42") == Account(**shown["player"])
        clock.advance(60)
        assert site.submit(Account(**shown["player"]), shown["open_game"]).status == 201
        return site, Account(**shown["player"])

    return restored


@pytest.mark.parametrize("name", FILES)
def test_format_1(restored, name):
    site, player = restored("1", name)
    site.delete(f"/scores/{site.page('deal=1')['entries'][0]['score_id']}")
    assert site.page("deal=1&fair=false")["total"] == 0
    assert site.records(player, "wins", "best_streak") == (3, 2)


@pytest.mark.parametrize("name", [*FILES, pytest.param("postgres.dump", marks=pytest.mark.slow)])
def test_format_2(restored, name):
    site, player = restored("2", name)
    assert site.records(player, "wins", "best_streak") == (4, 2)
    for account in ("banned", "banned and erased"):
        assert site.open(site.sign_up(token=KEY, external_id=account)).status == 403
    honest = site.sign_up(token=KEY, external_id="honest")
    cup = ok(site.call("/tournaments"))["tournaments"][0]["id"]
    assert (
        ok(site.call(f"/tournaments/{cup}", token=honest.token))["progress"][1]["attempts_left"]
        == 0
    )
    (fair,) = site.page("deal=1&fair=true")["entries"]
    history = ok(site.call(f"/scores/{fair['score_id']}"))["history"]
    assert "copied" in site.win(site.sign_up(), history=history)["signals"]


@pytest.mark.parametrize(
    "name",
    ["scores.sqlite3", "export.ndjson", pytest.param("postgres.dump", marks=pytest.mark.slow)],
)
def test_format_3(restored, name):
    site, player = restored("3", name)
    assert site.records(player, "wins", "best_streak") == (4, 2)
    assert site.open(site.sign_up(token=KEY, external_id="banned and erased")).status == 403
    (fair,) = site.page("deal=1")["entries"]
    history = ok(site.call(f"/scores/{fair['score_id']}"))["history"]
    assert "copied" in site.win(site.sign_up(), history=history)["signals"]
