import json
import os
import pty
import subprocess
import zlib
from contextlib import suppress

import pytest
from click.testing import CliRunner

from eightoff import VARIANTS, Game
from eightoff.cli import main
from eightoff.solver import catalog
from tests.games import LOST, PAR
from tests.servers import EIGHTOFF

pytestmark = pytest.mark.slow


def run(*arguments, **options):
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)


def test_deal():
    assert run("deal", "#1").stdout == f"{Game(1).board}\n"
    state = json.loads(run("deal", "random", "--variant", "Free Cell", "--json").stdout)
    assert (state["variant"], state["winnable"]) == ("freecell", True)


def test_solve_reads_what_deal_prints():
    state = run("deal", "3", "--variant", "seahaven", "--json").stdout
    assert Game(3, "seahaven").replay(run("solve", "-", input=state).stdout).status == "won"


def test_solve_prints_moves_that_can_be_piped():
    result = run("solve", "1", "--goal", "shortest")
    assert result.stderr == "winnable in 78 moves (the fewest)\n"
    assert Game(1).replay(result.stdout).status == "won"
    assert run("solve", "465").stderr.startswith("lost")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("text", [str(Game(2).board), json.dumps(Game(2).board.as_json())])
def test_solve_reads_a_file(tmp_path, text, encoding):
    (path := tmp_path / "board").write_text(text, encoding)
    solution = json.loads(run("solve", str(path), "--goal", "shortest", "--json").stdout)
    assert len(solution["line"]) == PAR[2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("deal 0", "whole number"),
        ("deal 1 --variant spider", "no variant 'spider'"),
        ("solve 1.9", "whole number"),
        ("solve no-such-file", "No such file"),
        ("solve -", "holds no cards"),
        ("survey 9-1", "as in 1-9"),
    ],
)
def test_errors_name_their_cause(arguments, cause):
    result = run(*arguments.split(), input="")
    assert result.exit_code == 1
    assert cause in result.stderr


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_survey(jobs):
    command = [*EIGHTOFF, "survey", "1-1,000", "--check", "--json", "--jobs", jobs]
    report = json.loads(subprocess.check_output([*command, "--variant", "seahaven"]))
    assert report["lost"] == LOST["seahaven"]["lost"]
    assert (report["deals"], report["winnable"], report["unknown"]) == (1000, 901, [])


def test_survey_never_reads_the_table(monkeypatch):
    monkeypatch.delattr(catalog, "_table")
    report = json.loads(run("survey", "1-4", "--goal", "shortest", "--jobs", "1", "--json").stdout)
    assert report["mean_moves"] == sum(PAR[deal] for deal in (1, 2, 3, 4)) / 4


def test_survey_draws_a_progress_bar_on_a_terminal():
    screen, terminal = pty.openpty()
    env, drawn = os.environ | {"TERM": "xterm"}, b""
    with subprocess.Popen([*EIGHTOFF, "survey", "1-500"], stderr=terminal, env=env):
        os.close(terminal)
        with suppress(OSError):
            while more := os.read(screen, 4096):
                drawn += more
    os.close(screen)
    assert b"100%" in drawn


def test_tables_writes_and_checks(monkeypatch, tmp_path):
    monkeypatch.setattr(catalog, "TABLES", tmp_path)
    monkeypatch.setattr(catalog, "DEALS", 40)
    assert run("tables", "seahaven", "--jobs", "1").stdout == "seahaven: 2 lost; written\n"
    assert run("tables", "seahaven", "--jobs", "1", "--check").exit_code == 0
    monkeypatch.setattr(catalog, "DEALS", 41)
    assert run("tables", "seahaven", "--jobs", "1", "--check").exit_code == 1


def test_tables_adds_only_the_missing_pars(monkeypatch, tmp_path):
    seahaven = VARIANTS["seahaven"]
    whole = zlib.decompress(catalog.table_path(seahaven).read_bytes())
    lacking = whole[: catalog.DEALS] + bytes(3) + whole[catalog.DEALS + 3 :]
    monkeypatch.setattr(catalog, "TABLES", tmp_path)
    monkeypatch.setattr(catalog, "_table", lambda _: lacking)
    assert run("tables", "seahaven", "--missing", "--jobs", "1").stdout.endswith("3 pars added\n")
    assert zlib.decompress(catalog.table_path(seahaven).read_bytes()) == whole
