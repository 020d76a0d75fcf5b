"""The examples, run as their docstrings say against a live server."""

import subprocess
import sys
from pathlib import Path

import pytest

from examples.bot import DEFAULT_URL, read_arguments
from tests.ranked import KEY, Site
from tests.servers import Service, clean_env

pytestmark = pytest.mark.slow

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("examples"), EIGHTOFF_API_KEYS=KEY) as service:
        yield service


def run(name, *arguments, status=0):
    command = [sys.executable, "-I", "-S", EXAMPLES / name, *arguments]
    env = clean_env(EIGHTOFF_API_KEYS=KEY, no_proxy="127.0.0.1")
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def test_the_bot_is_the_same_player_on_its_next_run(service, tmp_path):
    bot = ("bot.py", service.url, "--token-file", tokens := tmp_path / "tokens.json")
    assert "1. Example bot: 3 wins" in run(*bot)
    assert "Deal 465: not won\n1. Example bot: 4 wins" in run(*bot, "6", "465")
    assert Site(service.call).page("by=wins&kind=bot")["total"] == 1
    assert tokens.stat().st_mode & 0o777 == 0o600
    tokens.write_text(tokens.read_text().replace('"token": "', '"token": "void'))
    assert "To sign up afresh" in run(*bot, status=1)


@pytest.mark.parametrize("saved", [b'{"a": ', b"[]", b'{"a": 1}', b'{"a": {"id": "1"}}', b"\xff"])
def test_a_damaged_token_file_is_named_and_kept(service, tmp_path, saved):
    (tokens := tmp_path / "tokens.json").write_bytes(saved)
    assert f"{tokens} is damaged" in run("bot.py", service.url, "--token-file", tokens, status=1)
    assert tokens.read_bytes() == saved


@pytest.mark.parametrize(
    ("words", "url", "deals"),
    [
        ("7 8", DEFAULT_URL, ["7", "8"]),
        ("here:80 7", "here:80", ["7"]),
        ("", DEFAULT_URL, [1, 2, 3]),
    ],
)
def test_the_bots_url_may_be_left_out(monkeypatch, words, url, deals):
    monkeypatch.setattr(sys, "argv", ["bot.py", *words.split()])
    asked = read_arguments()
    assert (asked.url, asked.deals) == (url, deals)


@pytest.mark.parametrize("name", ["bot.py", "host_site.py"])
def test_help(name):
    assert run(name, "--help").startswith("usage:")


def test_the_host_site(service):
    printed = run("host_site.py", service.url)
    for expected in (
        "Signals: none\nPlayer two won in 78 moves. Signals: assisted, solver_line\n1. Player one",
        "tried. Day streak: 0",
        "In the race, Player two has",
        "has 1 score",
    ):
        assert expected in printed
    assert "2. Player two" not in printed
