"""Lets a request in or refuses it, and charges its client for the work that it did."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from flask import Request, Response, request

from eightoff.api.http import credentials
from eightoff.api.http.inputs import read_body
from eightoff.api.http.problems import Problem, error_response, unavailable
from eightoff.api.runtime import Runtime, over_limit, runtime
from eightoff.server import edge
from eightoff.server.clients import Client, at_address
from eightoff.server.meter import Meter, current_meter
from eightoff.server.turns import LARGE_BYTES
from eightoff.site.errors import BadToken

Respond = Callable[[bytes], Response]
"""Given the request's body."""
OnRefusal = Callable[[bytes], Mapping[str, object]]

_REFUSED_BODY_BYTES = 128 * 2**10
"""The most that `on_refusal` is given, which is room for the longest history."""


def current_request() -> Request:
    """The request itself. Each use of Flask's proxy looks it up again."""
    found: Request = request.environ["werkzeug.request"]
    return found


def metered(
    request: Request, respond: Respond, points: int, on_refusal: OnRefusal | None = None
) -> Response:
    """The reply of `respond`, or a refusal. It costs at least `points`."""
    held = runtime()
    meter = Meter(_client(held, request), points)
    token = current_meter.set(meter)
    try:
        response = _admitted(held, meter.client, request, respond, on_refusal)
    except Exception as error:
        response = error_response(error)
    finally:
        current_meter.reset(token)
    if meter.stored_bytes and response.status_code < 400:
        held.storage_limit.charge(meter.client, meter.stored_bytes)
    balance = held.rate_limit.charge(meter.client, meter.points())
    # A shared cache would show one client's balance to others.
    shared = request.method != "POST" and "public" in response.headers.get("Cache-Control", "")
    request.environ[edge.BALANCE] = None if shared else balance
    return response


def _client(held: Runtime, request: Request) -> Client:
    if "HTTP_AUTHORIZATION" in request.environ:
        # Whether bad credentials matter is for the route to say.
        with suppress(BadToken):
            if key := credentials.operator_key():
                return Client(f"operator {key}", operator=True)
            if (token := credentials.bearer()) and (player := held.linked_players.find(token)):
                return player
    return at_address(request.remote_addr or "")


def _admitted(
    held: Runtime, client: Client, request: Request, respond: Respond, on_refusal: OnRefusal | None
) -> Response:
    body = read_body(request)
    large = len(body) + len(request.query_string) > LARGE_BYTES
    try:
        return _within_limits(held, client, partial(respond, body), large)
    except Problem as problem:
        if on_refusal and problem.status in (429, 503) and len(body) <= _REFUSED_BODY_BYTES:
            # Whatever else is wrong with the request, it will be told when it is let in.
            with suppress(Exception):
                problem.body |= dict(on_refusal(body)) | problem.body
        raise


def _within_limits(
    held: Runtime, client: Client, respond: Callable[[], Response], large: bool
) -> Response:
    balance = held.rate_limit.balance(client)
    if balance and not balance.remaining:
        raise over_limit(f"Too many requests. Try again in {balance.seconds_left} s.", balance)
    if balance is None or not large:
        return respond()
    if not held.turns.take(client):
        raise unavailable(f"Send requests of over {LARGE_BYTES:,} bytes one at a time.")
    try:
        return respond()
    finally:
        held.turns.end(client)
