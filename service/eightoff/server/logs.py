"""Logs: one JSON object a line on standard error, with the request's id."""

import datetime as dt
import logging
import os
from contextlib import suppress
from contextvars import ContextVar

import orjson

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_STDERR = 2


def write(level: str, message: str, details: dict[str, object]) -> None:
    """One write a line, so that workers' lines never mix. A full disk must not fail a request."""
    entry = {"time": dt.datetime.now(dt.UTC), "level": level, "message": message}
    with suppress(OSError):
        os.write(_STDERR, orjson.dumps(entry | details, option=orjson.OPT_APPEND_NEWLINE))


class JsonHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        details: dict[str, object] = {"logger": record.name}
        if current := request_id.get():
            details["request_id"] = current
        if record.exc_info:
            details["traceback"] = _valid(logging.Formatter().formatException(record.exc_info))
        write(record.levelname.lower(), _valid(record.getMessage()), details)


def log_as_json() -> None:
    logging.basicConfig(level=logging.INFO, handlers=[JsonHandler()], force=True)


def _valid(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
