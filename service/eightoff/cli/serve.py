"""`eightoff serve`."""

import os
import shutil
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click

from eightoff.cli.environment import settings_from_env
from eightoff.cores import cores
from eightoff.server import listener
from eightoff.server.logs import log_as_json
from eightoff.settings import SettingsError

_METRICS = "PROMETHEUS_MULTIPROC_DIR"
_SHARED_MEMORY = Path("/dev/shm")


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--workers", default=cores, show_default="one a core", type=click.IntRange(1))
@click.option(
    "--threads",
    default=8,
    show_default=True,
    type=click.IntRange(1),
    help="Threads in each worker; 1 is gunicorn's sync worker.",
)
def serve(host: str, port: int, workers: int, threads: int) -> None:
    """Run the service under gunicorn. Its settings come from the environment."""
    if sys.platform == "win32":
        raise click.ClickException("Serving needs Linux, macOS or WSL.")
    log_as_json()
    with settings_from_env() as settings, _metrics_folder(settings.data_dir):
        # prometheus_client looks for its folder when it is first imported.
        from eightoff.api import create_app
        from eightoff.server.gunicorn import Server

        bound = _bind(host.strip("[]"), port)
        # Half of a worker's threads, or one sync worker, is always kept from large searches.
        spare = workers * (threads // 2) if threads > 1 else max(1, workers - 1)
        searches = settings.searches or min(cores(), spare)
        per_worker = max(1, threads // 2)
        app = create_app(replace(settings, searches=searches, searches_per_worker=per_worker))
        Server(app, bound, workers, threads).run()


@contextmanager
def _metrics_folder(data_dir: Path) -> Iterator[None]:
    """An empty folder for the workers' counts. Not under /tmp, where cleaners remove old files.

    Memory is best: the files are mapped, so on a full disk a count would kill its worker.
    """
    default = _SHARED_MEMORY if os.access(_SHARED_MEMORY, os.W_OK) else data_dir
    parent, master = Path(os.environ.get(_METRICS) or default), os.getpid()
    try:
        parent.mkdir(0o700, parents=True, exist_ok=True)
        folder = os.environ[_METRICS] = tempfile.mkdtemp(prefix="eightoff-metrics-", dir=parent)
    except OSError as error:
        raise SettingsError(f"Set {_METRICS}: {parent} will not do ({error.strerror}).") from None
    try:
        yield
    finally:
        # Workers leave this way too.
        if os.getpid() == master:
            shutil.rmtree(folder, ignore_errors=True)


def _bind(host: str, port: int) -> socket.socket:
    try:
        return listener.bind(host, port)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise click.ClickException(f"Cannot listen on {host}:{port}: {reason}.") from None
