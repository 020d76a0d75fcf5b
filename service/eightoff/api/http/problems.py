"""Every error reply, as RFC 9457 problem details."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import orjson
from flask import Response
from marshmallow import ValidationError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from eightoff.api.schemas.request_fields import MOST_FIELDS_NAMED
from eightoff.database.errors import DatabaseDown
from eightoff.engine.errors import BadBoard, GameError, IllegalMove, MoveError, TooLarge
from eightoff.engine.tap import CardMove
from eightoff.engine.user_text import shorten
from eightoff.site.errors import (
    BadField,
    BadTicket,
    BadToken,
    Conflict,
    Forbidden,
    NotFound,
    NotWon,
)

MEDIA_TYPE = "application/problem+json"

log = logging.getLogger(__name__)


class Problem(Exception):
    """Raise one from a view to reply with it. `members` are added to the body."""

    def __init__(
        self,
        status: int,
        code: str,
        detail: str,
        *,
        headers: Mapping[str, str] | None = None,
        **members: object,
    ) -> None:
        super().__init__(detail)
        self.status = status
        self.headers = {"Cache-Control": "no-store", **(headers or {})}
        self.body: dict[str, Any] = {
            "type": f"urn:eightoff:problem:{code}",
            "title": code.replace("_", " ").capitalize().replace("json", "JSON"),
            "status": status,
            "detail": detail,
            "code": code,
            **members,
        }

    def response(self) -> Response:
        return Response(orjson.dumps(self.body), self.status, self.headers, content_type=MEDIA_TYPE)


def bad_field(name: str, message: str) -> Problem:
    return Problem(422, "bad_field", message, errors={name: [message]})


def unavailable(detail: str, retry_after: int = 1) -> Problem:
    return Problem(503, "unavailable", detail, headers={"Retry-After": str(retry_after)})


def status_problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Problem:
    """A problem whose code is its status's name, such as `not_found`."""
    return Problem(status, HTTPStatus(status).name.lower(), detail, headers=headers)


def as_problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case ValidationError():
            return _invalid(error)
        case BadBoard():
            return Problem(422, "bad_board", str(error), errors={"board": list(error.problems)})
        case TooLarge():
            return Problem(413, "too_large", str(error), limit=error.limit)
        case MoveError():
            return _refused(error)
        case GameError():
            return bad_field("request", str(error))
        case BadTicket():
            return Problem(422, "bad_ticket", str(error), errors={"ticket": [str(error)]})
        case NotWon():
            return Problem(422, "not_won", str(error), errors={"history": [str(error)]})
        case BadField():
            return bad_field(error.field, str(error))
        case Forbidden():
            return status_problem(403, str(error))
        case BadToken():
            return status_problem(401, str(error), {"WWW-Authenticate": "Bearer"})
        case NotFound(field=str(field)):
            return Problem(404, "not_found", str(error), errors={field: [str(error)]})
        case NotFound():
            return status_problem(404, str(error))
        case Conflict():
            return status_problem(409, str(error))
        case DatabaseDown():
            log.warning("The database is unavailable: %s", error)
            return unavailable("Scores are out of reach for now. It is safe to try again.")
        case MethodNotAllowed():
            allowed = ", ".join(sorted(error.valid_methods or ()))
            return status_problem(405, f"This route takes {allowed}.", {"Allow": allowed})
        case HTTPException(code=404):
            return status_problem(404, "There is no such route. /docs lists them all.")
        case HTTPException():
            return status_problem(error.code or 500, error.description or error.name)
    log.error("A request failed.", exc_info=error)
    return status_problem(500, "The server failed. The fault has been logged.")


def error_response(error: Exception) -> Response:
    return as_problem(error).response()


def _refused(error: MoveError) -> Problem:
    move: object = shorten(str(error.move))
    if isinstance(error.move, CardMove):
        move = {name: shorten(part) for name, part in error.move._asdict().items() if part}
    members = {"index": error.index, "move": move}
    if not isinstance(error, IllegalMove):
        return Problem(422, "bad_notation", str(error), headers=None, **members)
    members |= {"reason": error.reason, "cards": error.cards}
    if error.limit is not None:
        members["limit"] = error.limit
    return Problem(422, "illegal_move", str(error), headers=None, **members)


def _invalid(error: ValidationError) -> Problem:
    messages: dict[str, Any] = error.normalized_messages()  # type: ignore[no-untyped-call]
    errors = {
        "request" if name == "_schema" else shorten(name): _flatten(messages[name])
        for name in sorted(messages)[:MOST_FIELDS_NAMED]
    }
    detail = " ".join(
        text if name == "request" else f"{name}: {text}"
        for name, texts in errors.items()
        for text in texts
    )
    return Problem(422, "bad_field", detail, errors=errors)


def _flatten(messages: Any) -> list[str]:
    if isinstance(messages, Mapping):
        return [
            f"{shorten(str(name))}: {text}"
            for name in list(messages)[:MOST_FIELDS_NAMED]
            for text in _flatten(messages[name])
        ]
    return [str(text) for text in messages]
