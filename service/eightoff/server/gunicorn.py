"""gunicorn's settings for this service. The workers are its own."""

import gc
import logging
import os
import resource
import socket
import sys
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn import glogging
from gunicorn.app.base import BaseApplication

from eightoff.server import listener

_OPEN_FILES = 2048
_SWITCH_SECONDS = 0.0005


class Logger(glogging.Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        """Leave gunicorn's own messages to the root logger, which writes JSON."""
        self.loglevel = logging.INFO
        self.error_log.propagate = True
        # These quote the request, which may hold credentials.
        quoting = ("Invalid request", "Error handling request %s")
        self.error_log.addFilter(lambda record: not str(record.msg).startswith(quoting))
        # This is how a stalled client's socket times out, which is no fault of the service's.
        self.error_log.addFilter(
            lambda record: not (record.exc_info and record.exc_info[0] is BlockingIOError)
        )

    def access(self, *request: Any) -> None:
        """Requests are logged by Edge."""


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: WSGIApplication, bound: socket.socket, workers: int, threads: int):
        self._app = app
        self._options = {
            "bind": f"fd://{os.dup(bound.fileno())}",
            "on_exit": lambda _arbiter: listener.close(bound, app),
            "workers": workers,
            "threads": threads,
            "logger_class": Logger,
            "limit_request_line": 8190,
            "control_socket_disable": True,
            # Longer than nginx keeps an idle connection, so that nginx is the one to close it.
            "keepalive": 30,
            "timeout": 60,
            # Otherwise gunicorn takes SCRIPT_NAME and PATH_INFO from any loopback client's headers.
            "forwarded_allow_ips": "",
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return self._app

    def run(self) -> None:
        # The app heeds the prefix itself. gunicorn would answer a path outside it with a 500.
        os.environ.pop("SCRIPT_NAME", None)
        # After each read or write, a short request waits this long for a long one to give way.
        sys.setswitchinterval(_SWITCH_SECONDS)
        # Or each full collection would go through all that was imported, while every thread waits.
        gc.freeze()
        _allow_open_files()
        super().run()


def _allow_open_files() -> None:
    """A worker dies if it runs out, and its 1,000 connections are not all that it has open."""
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < _OPEN_FILES:
        wanted = _OPEN_FILES if ceiling == resource.RLIM_INFINITY else min(_OPEN_FILES, ceiling)
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
