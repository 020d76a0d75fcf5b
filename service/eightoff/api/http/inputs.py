"""A request's fields: its JSON body, or on GET its query."""

import time
from contextlib import suppress
from functools import partial
from typing import IO, Any
from urllib.parse import parse_qsl

from flask import Request, Response, after_this_request
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge
from werkzeug.wsgi import get_input_stream

from eightoff import jsontext
from eightoff.api.http.problems import Problem, bad_field
from eightoff.engine.errors import TooLarge
from eightoff.engine.user_text import quote, shorten

MAX_BODY_BYTES = 2 * 2**20
BODY_METHODS = ("POST", "PUT", "PATCH")

_DRAIN_SECONDS = 2


def read_fields(request: Request, body: bytes) -> dict[str, Any]:
    """Fields sent the wrong way for the method are refused, since ignoring them would mislead."""
    if request.method not in BODY_METHODS:
        if body:
            raise bad_field("request", f"{request.method} takes query parameters, not a body.")
        return _read_query(request.query_string)
    if request.query_string:
        raise bad_field("request", f"{request.method} takes a JSON body, not query parameters.")
    try:
        fields = jsontext.parse(body) if body.strip() else {}
    except jsontext.BadJson as error:
        raise Problem(400, "bad_json", str(error)) from None
    if not isinstance(fields, dict):
        raise bad_field("request", f"The body must be a JSON object, not {quote(fields)}.")
    return fields


def read_body(request: Request) -> bytes:
    # Werkzeug cuts a chunked body off at its limit without a word, so let one byte more in.
    request.max_content_length = MAX_BODY_BYTES + 1
    try:
        body = request.get_data(cache=False)
        if len(body) > MAX_BODY_BYTES:
            raise RequestEntityTooLarge
        # Under gunicorn, Werkzeug takes the end of the stream for the end of the body.
        if len(body) < (request.content_length or 0):
            raise ClientDisconnected
    except RequestEntityTooLarge:
        after_this_request(partial(_drain_later, get_input_stream(request.environ)))
        detail = f"A body may have at most {MAX_BODY_BYTES:,} bytes."
        raise TooLarge(detail, MAX_BODY_BYTES) from None
    except Exception:  # Besides ClientDisconnected, each server has its own for a bad trailer.
        raise Problem(400, "bad_json", "The body was cut short, or is badly chunked.") from None
    return body


def _drain(stream: IO[bytes]) -> None:
    """Most clients read no reply until they have sent everything, and would see only a reset."""
    deadline = time.monotonic() + _DRAIN_SECONDS
    with suppress(Exception):
        while time.monotonic() < deadline and stream.read(2**16):
            pass


def _drain_later(stream: IO[bytes], response: Response) -> Response:
    response.call_on_close(partial(_drain, stream))
    return response


def _read_query(query: bytes) -> dict[str, Any]:
    try:
        pairs = parse_qsl(query.decode(), keep_blank_values=True, errors="strict")
    except UnicodeDecodeError:
        raise bad_field("request", "The query is not valid UTF-8.") from None
    fields: dict[str, str] = {}
    for name, value in pairs:
        if name not in fields:
            fields[name] = value
        elif name in ("history", "players"):
            # Many clients send a list as one parameter an item.
            fields[name] += " " + value
        else:
            raise bad_field(shorten(name), f"The parameter {quote(name)} is given twice.")
    return fields
