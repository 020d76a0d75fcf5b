"""`eightoff serve`."""

from typing import Any

import click
from flask import Flask
from gunicorn.app.base import BaseApplication

from eightoff.api import create_app
from eightoff.cli.environment import settings_from_env


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, options: dict[str, Any]) -> None:
        self.app, self.options = app, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self.app


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--workers", default=2, type=click.IntRange(1))
@click.option("--threads", default=4, type=click.IntRange(1))
def serve(host: str, port: int, workers: int, threads: int) -> None:
    """Run the service under gunicorn."""
    with settings_from_env() as settings:
        app = create_app(settings)
    options = {"bind": f"{host}:{port}", "workers": workers, "threads": threads}
    _Server(app, options | {"control_socket_disable": True}).run()
