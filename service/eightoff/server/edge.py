"""What every request passes through: its id, CORS, rate-limit headers, metrics and the log.

It is one WSGI layer, outside Flask, to keep the cost of a request low.
"""

import os
import re
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from eightoff.server import allowances, logs
from eightoff.server.metrics import Metrics
from eightoff.settings import Settings

Headers = list[tuple[str, str]]

BALANCE = "eightoff.balance"
"""Where in the environ the app leaves a rate-limit balance for the client to be told."""

_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_EXPOSED = (
    "Access-Control-Expose-Headers",
    ", ".join(("Retry-After", "ETag", "X-Request-ID", *allowances.HEADERS)),
)
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE"),
    ("Access-Control-Allow-Headers", "Authorization, Content-Type, If-None-Match, X-Request-ID"),
    ("Access-Control-Max-Age", "86400"),
]


def _cors_headers(origins: tuple[str, ...], origin: str | None) -> Headers:
    if "*" in origins:
        return [("Access-Control-Allow-Origin", "*"), _EXPOSED]
    if origin not in origins or origin is None:
        return [("Vary", "Origin")]
    return [("Access-Control-Allow-Origin", origin), _EXPOSED, ("Vary", "Origin")]


class Edge:
    def __init__(self, app: WSGIApplication, settings: Settings, metrics: Metrics) -> None:
        self._app, self._settings, self._metrics = app, settings, metrics

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        method = environ["REQUEST_METHOD"]
        request_id = environ.get("HTTP_X_REQUEST_ID")
        if not (request_id and _REQUEST_ID.fullmatch(request_id)):
            request_id = os.urandom(8).hex()

        def start(status: str, headers: Headers, error: Any = None) -> Any:
            headers += (("X-Request-ID", request_id), ("X-Content-Type-Options", "nosniff"))
            headers += _cors_headers(self._settings.cors_origins, environ.get("HTTP_ORIGIN"))
            if balance := environ.get(BALANCE):
                headers += zip(allowances.HEADERS, map(str, balance), strict=True)
            if method == "OPTIONS":
                headers += _PREFLIGHT
            # The rule, not the path: it has few values, and none of them is a user's text.
            rule = getattr(environ.get("werkzeug.request"), "url_rule", None)
            route = rule.rule if rule else "unmatched"
            seconds = time.perf_counter() - started
            self._metrics.answered(route, method, status[:3], seconds)
            if self._settings.log_requests:
                details = {
                    "request_id": request_id,
                    "method": method,
                    "route": route,
                    "status": int(status[:3]),
                    "ms": round(seconds * 1000, 2),
                    "client": environ.get("REMOTE_ADDR"),
                }
                logs.write("info", "request", details)
            return start_response(status, headers, error)

        token = logs.request_id.set(request_id)
        try:
            return self._app(environ, start)
        finally:
            logs.request_id.reset(token)
