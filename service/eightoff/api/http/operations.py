"""One decorator that routes a view, validates its input, and records it for openapi.yaml."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeVar

import orjson
from flask import Blueprint, Request, Response
from marshmallow import Schema

from eightoff.api.http.admission import current_request, metered
from eightoff.api.http.inputs import BODY_METHODS, read_body, read_fields
from eightoff.api.schemas.request_fields import RequestSchema

Json = dict[str, Any]

UNCHANGING = {"Cache-Control": "public, max-age=86400"}
"""For a reply that only a new release can change. A GET also gets an ETag."""
NO_STORE = {"Cache-Control": "no-store"}


class Reply(NamedTuple):
    """A view returns one of these, or a bare body for a 200 that no one may store."""

    body: object
    status: int = 200
    headers: Mapping[str, str] = NO_STORE


View = Callable[..., Any]
V = TypeVar("V", bound=View)


@dataclass(frozen=True)
class Operation:
    """A route as the API describes it. The view's docstring is its summary and description."""

    path: str
    ids: Mapping[str, str]
    """The operation id for each HTTP method."""
    returns: Mapping[int, type[Schema] | None]
    takes: Schema | None = None
    errors: Sequence[int] = ()
    """Statuses besides those that any request can get."""
    security: Sequence[str] = ()
    """Credentials that it takes: `player`, `operator`, and `anyone` when they are optional."""
    points: int = 1
    """The least that a call costs. It is charged its processor time, when that is more.

    With 0 it is never charged or refused.
    """
    on_refusal: Callable[[Any], Json] | None = None
    """Given the loaded request, members to add when it is refused with a 429 or 503 Problem.

    It must be cheap, since no limit holds it back. If it raises, nothing is added.
    """
    example: Json = field(default_factory=dict)
    example_reply: object = None
    """Only for a view that cannot be run to get one, because it needs stored data."""

    def load(self, request: Request, body: bytes) -> Any:
        return (self.takes or _NO_FIELDS).load(read_fields(request, body))

    def refusal_members(self, request: Request, body: bytes) -> Json:
        return self.on_refusal(self.load(request, body)) if self.on_refusal else {}


class Area(Blueprint):
    """A group of operations: a blueprint, and a tag in openapi.yaml."""

    def __init__(self, name: str, description: str) -> None:
        super().__init__(name, __name__)
        self.description = description
        self.operations: list[tuple[Operation, View]] = []

    def operation(self, operation: Operation) -> Callable[[V], V]:
        """Route a view. It gets the path's parameters, after the loaded request if it takes one."""

        def register(view: V) -> V:
            def run(request: Request, path: dict[str, str], body: bytes) -> Response:
                asked = operation.load(request, body)
                result = view(asked, **path) if operation.takes else view(**path)
                return _response(request, result if isinstance(result, Reply) else Reply(result))

            def respond(**path: str) -> Response:
                request = current_request()
                if not operation.points:
                    return run(request, path, read_body(request))
                on_refusal = operation.on_refusal and partial(operation.refusal_members, request)
                return metered(request, partial(run, request, path), operation.points, on_refusal)

            self.add_url_rule(operation.path, view.__name__, respond, methods=list(operation.ids))
            self.operations.append((operation, view))
            return view

        return register


_NO_FIELDS = RequestSchema()


def _response(request: Request, reply: Reply) -> Response:
    body, status, headers = reply
    if status == 204:
        response = Response(status=status, headers=headers)
        del response.headers["Content-Type"]
        return response
    response = Response(orjson.dumps(body), status, headers, content_type="application/json")
    if request.method not in BODY_METHODS and headers.get("Cache-Control") != "no-store":
        response.add_etag()
        response.make_conditional(request)
    return response
