"""Runs the manual's examples against a live server. Each comment line in one must be printed."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from eightoff import Game, solve
from eightoff.settings import Settings
from tests.commands import export
from tests.programs import need
from tests.ranked import Account, environment
from tests.servers import free_port, shell_env

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")]


def examples(page, languages):
    return re.findall(rf"^```({languages})\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "code"),
    [
        *examples("README.md", "sh"),
        *examples("docs/clients.md", "sh|js|python"),
        *examples("docs/library.md", "python"),
        *examples("docs/coach.md", "python"),
        examples("docs/bots.md", "python")[1],
        examples("docs/leaderboards.md", "sh")[0],
    ],
    ids=lambda text: text[:30],
)
def test_an_example_prints_what_it_says(live, language, code):
    for program in {"curl", "jq"} & set(re.findall(r"\w+", code)):
        need(program, program)
    command = {"sh": ["sh", "-ec"], "python": [sys.executable, "-c"]}.get(language)
    command = command or [need("node", "nodejs"), "--input-type=module", "-e"]
    here = code.replace("localhost:8000", f"127.0.0.1:{live.port}")
    printed = subprocess.check_output([*command, here], env=shell_env(), text=True, timeout=120)
    expected = re.findall(r"^(?:#|//) (.*)", code, re.M)
    assert expected
    assert [line for line in expected if line in printed] == expected, printed


@pytest.mark.slow
def test_the_readme_plays_the_move_that_is_hinted(live):
    hinted = live.call("/hint?deal=2026").json["move"]["move"]
    assert f'"move": "{hinted}"' in (ROOT / "README.md").read_text()


def run_recipe(title, settings, folder, url=""):
    (recipe,) = [code for _, code in examples("docs/operating.md", "sh") if f"# {title}" in code]
    here = recipe.replace("postgresql://eightoff@scores.internal/eightoff", url)
    env = shell_env(**environment(settings))
    return subprocess.run(["sh", "-c", here], env=env, cwd=folder, timeout=120).returncode


@pytest.mark.slow
def test_backup_upgrade_and_restore(make_site, sqlite_settings, tmp_path, clock, monkeypatch):
    """Starting from what the first release stored, with its secret in the data folder."""
    old, formats = replace(sqlite_settings, secret=""), ROOT / "tests/site/formats/1"
    old.data_dir.mkdir()
    shutil.copy(formats / "scores.sqlite3", old.data_dir)
    (old.data_dir / "secret").write_text("secret")
    shown = json.loads((formats / "shown.json").read_text(encoding="utf-8"))
    clock.instant, player = shown["now"], Account(**shown["player"])
    for name in ("before", "after"):
        monkeypatch.setenv("HOME", str(tmp_path / name))
        monkeypatch.delenv("XDG_DATA_HOME", raising=False)
        restored = Settings(secret="")
        assert run_recipe("Back up", old, tmp_path) == 0
        assert '"version":3' in (tmp_path / "backup/scores.ndjson").read_text("utf-8")
        assert run_recipe("Restore", replace(restored, data_dir=""), tmp_path) == 0
        assert run_recipe("Upgrade", old, tmp_path) == 0
        site = make_site(restored)
        assert site.feed() == make_site(old).feed()
        assert site.submit(player, shown["open_game"]).status == 201


@pytest.mark.slow
def test_the_move_to_a_server_is_safe_to_retry(
    sqlite_site, sqlite_settings, postgres_settings, tmp_path
):
    sqlite_site.win(sqlite_site.sign_up())
    urls = [f"postgresql://127.0.0.1:{free_port()}/none", *[postgres_settings.scores_url] * 2]
    assert [run_recipe("Move", sqlite_settings, tmp_path, url) for url in urls] == [1, 0, 1]
    kept = replace(sqlite_settings, data_dir=sqlite_settings.data_dir / "moved")
    for settings in (postgres_settings, kept):
        assert export(settings).count(b'"type":"game"') == 1


def test_the_example_board_can_be_won():
    ((_, text),) = examples("docs/rules.md", "text")
    assert solve(Game(board=text).board).verdict == "winnable"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert heading in [
                re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings
            ]
