import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

import eightoff
from eightoff import VARIANTS, Game, GameError
from eightoff.cli import main
from eightoff.solver.batches import in_batches
from eightoff.solver.surveying import Survey
from tests.games import LOST, PAR
from tests.servers import EIGHTOFF, Process, free_port, wait_until

SEAHAVEN = ["--variant", "seahaven", "--json"]


def survey(span, path, *options):
    arguments = ["survey", span, *SEAHAVEN, "--out", str(path), "--jobs", "1", *options]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def rows_of(deals):
    return Survey(VARIANTS["seahaven"], "any", 2_000_000).of(deals, rows=True).rows


def summary(result):
    return json.loads(result.stdout) | {"nodes": None, "seconds": None}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rows.jsonl"


def test_each_deal_has_a_row_whose_line_wins(path):
    survey("1-60", path)
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    assert [row["deal"] for row in rows] == list(range(1, 61))
    for row in rows:
        if row["deal"] in LOST["seahaven"]["lost"]:
            assert (row["verdict"], row["moves"], row["line"]) == ("lost", None, [])
        else:
            assert (row["verdict"], row["moves"]) == ("winnable", len(row["line"]))
            assert Game(row["deal"], "seahaven").replay(row["line"]).status == "won"


def test_rows_say_what_was_proved(path, tmp_path):
    survey("2", path, "--variant", "eight-off", "--goal", "shortest")
    assert json.loads(path.read_text()).items() >= {"moves": PAR[2], "shortest": True}.items()
    survey("2", spent := tmp_path / "spent", "--max-nodes", "1")
    row = json.loads(spent.read_text())
    assert (row["verdict"], row["shortest"]) == ("unknown", False)


def test_it_carries_on_from_any_cut(path):
    whole, rows = survey("1-30", path), path.read_bytes()
    first = rows.index(b"\n") + 1
    for size in (0, 1, 9, first - 1, first, first + 5, len(rows) // 2, len(rows) - 1, len(rows)):
        path.write_bytes(rows[:size])
        again = survey("1-30", path)
        assert path.read_bytes() == rows
        assert summary(again) == summary(whole)
    assert json.loads(again.stdout)["nodes"] == 0


def test_a_finished_survey_can_go_further(path):
    survey("1-10", path)
    survey("1-20", path)
    assert path.read_bytes() == rows_of(range(1, 21))


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        ("1-20 --variant eight-off", "other rules"),
        ("1-20 --cells 5", "other rules"),
        ("1-20 --goal shortest", "another goal"),
        ("1-20 --max-nodes 1999999", "budget"),
        ("2-20", "deal 1 on line 1"),
        ("1-5", "deal 6 on line 6"),
    ],
)
def test_another_surveys_file_is_refused(path, other, reason):
    path.write_bytes(rows := rows_of(range(1, 11))[:-7])
    span, *options = other.split()
    result = survey(span, path, *options)
    assert (result.exit_code, path.read_bytes()) == (1, rows)
    assert reason in result.stderr


@pytest.mark.parametrize("text", [b"notes", b"notes\n", b"[1]\n", b'{"deal":1}\n', b"\xff" * 10**6])
def test_a_file_that_is_no_survey_is_left_alone(path, text):
    path.write_bytes(text)
    result = survey("1-5", path)
    assert (result.exit_code, path.read_bytes()) == (1, text)
    assert "no survey's row on line 1" in result.stderr


def test_another_surveys_only_row_is_kept_though_it_has_no_line_end(path):
    path.write_bytes(row := rows_of(range(1, 2)).strip())
    assert "other rules" in survey("1-5", path, "--cells", "5").stderr
    assert path.read_bytes() == row


@pytest.mark.parametrize(
    ("name", "reason"),
    [("no/rows", "No such file"), ("x" * 300, "too long"), ("-", "not an ordinary file")],
)
def test_a_file_that_cannot_be_written_is_named(tmp_path, monkeypatch, name, reason):
    monkeypatch.chdir(tmp_path)
    assert reason in survey("1-5", name).stderr


def test_releases_are_never_mixed(path, monkeypatch):
    survey("1-5", path)
    asked = Survey(VARIANTS["seahaven"], "any", 100)
    monkeypatch.setattr(eightoff, "__version__", "99.0")
    assert "another release" in survey("1-10", path).stderr
    with pytest.raises(GameError, match=r"A worker has eightoff 99\.0"):
        asked.of(range(1, 2))


def test_the_summary_counts_more_lost_deals_than_it_lists():
    arguments = ["survey", "1-300", "--max-nodes", "1", "--jobs", "1"]
    last = CliRunner().invoke(main, arguments).stdout.splitlines()[-1]
    assert last.startswith("unknown: 300 (1, 2, ")
    assert last.endswith(" 200, …; --json lists them all)")


def test_batches_come_in_order_from_an_endless_range():
    batches = in_batches(min, range(1, 2**33), jobs=2)
    assert [next(batches) for _ in range(40)] == list(range(1, 200_000, 5000))


def killed_at_50(deals):
    if 50 in deals:
        os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.slow
def test_a_job_that_is_killed_is_not_waited_for():
    with pytest.raises(GameError, match="process was killed"):
        list(in_batches(killed_at_50, range(1, 1000), jobs=2))


def started(span, path, *options):
    """A survey that has written its first rows."""
    command = [*EIGHTOFF, "survey", span, *SEAHAVEN, "--out", path, *options]
    running = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    wait_until(lambda: path.exists() and path.stat().st_size)
    return running


@pytest.mark.slow
def test_the_rows_are_the_same_after_a_kill_and_with_other_jobs(path):
    with started("1-100000", path, "--jobs", "2") as running:
        second = survey("1-100000", path)
        running.kill()
    assert "Another survey is writing" in second.stderr
    last = path.read_bytes().count(b"\n") + 100
    assert survey(f"1-{last}", path).exit_code == 0
    assert path.read_bytes() == rows_of(range(1, last + 1))


@pytest.fixture
def cluster(tmp_path):
    """A Dask scheduler's address, its process, and those of two workers."""
    pytest.importorskip("distributed")
    dask, port = [sys.executable, "-m", "dask"], free_port()
    options = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    address = f"tcp://127.0.0.1:{port}"
    commands = {port: [*dask, "scheduler", *options, "--port", port]}
    for own in (free_port(), free_port()):
        alone = ["--nthreads", 1, "--no-nanny", "--local-directory", tmp_path]
        commands[own] = [*dask, "worker", address, *options, *alone, "--worker-port", own]
    with ExitStack() as stack:
        processes = [stack.enter_context(Process(c, p, tmp_path)) for p, c in commands.items()]
        for worker in processes[1:]:
            wait_until(lambda worker=worker: "Registered to" in worker.log)
        yield address, *processes


@pytest.mark.slow
def test_a_cluster_outlives_a_worker_and_a_survey_outlives_its_cluster(cluster, path):
    address, scheduler, worker, _ = cluster
    with started("1-4000", path, "--scheduler", address) as running:
        worker.kill()
        assert path.read_bytes().count(b"\n") < 4000
        assert running.wait(120) == 0
    assert path.read_bytes() == rows_of(range(1, 4001))

    path.unlink()
    with started("1-50000", path, "--scheduler", address) as running:
        scheduler.kill()
        errors = running.communicate(timeout=120)[1].decode()
    assert running.returncode == 1
    assert f"Error: The Dask cluster at {address} failed" in errors
    assert path.read_bytes() == rows_of(range(1, path.read_bytes().count(b"\n") + 1))


@pytest.mark.slow
def test_a_scheduler_that_is_not_there(path):
    dask = pytest.importorskip("dask")
    with socket.socket() as unheard, dask.config.set({"distributed.comm.timeouts.connect": "1s"}):
        unheard.bind(("127.0.0.1", 0))
        result = survey("1-5", path, "--scheduler", f"127.0.0.1:{unheard.getsockname()[1]}")
    assert "Cannot reach a Dask scheduler" in result.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "reason"), [("127.0.0.1", "missing port"), ("http://127.0.0.1:1", "scheme")]
)
def test_an_address_that_cannot_be_read_is_refused_at_once(address, reason):
    pytest.importorskip("distributed")
    command = [*EIGHTOFF, "survey", "1-5", "--scheduler", address]
    (line,) = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    assert reason in line


def test_a_cluster_needs_the_extra(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "eightoff[dask]" in survey("1-5", path, "--scheduler", "tcp://127.0.0.1:8786").stderr
