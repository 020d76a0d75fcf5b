"""The OpenAPI document, generated from the operations and their schemas."""

import inspect
import re
from http import HTTPStatus
from typing import Any

import orjson
import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from flask import Flask
from marshmallow import Schema, fields

import eightoff
from eightoff.api.http.inputs import BODY_METHODS
from eightoff.api.http.operations import Area, Operation, Reply, View
from eightoff.api.http.problems import MEDIA_TYPE
from eightoff.api.schemas import game as game_schemas
from eightoff.api.schemas.request_fields import Forgiving, RequestSchema, VariantName, reference

_DESCRIPTION = """\
Eight Off, Baker's Game, Seahaven Towers and FreeCell, with a perfect-play solver and verified
leaderboards. Send a deal number and the moves so far; get back the board and the legal moves.

A card is rank then suit (`AS`, `TD`). A move is source then destination: columns are `1` to `10`,
cells are `a b c d e f g k`, and `h` is home (`3a`, `a3`, `5h`). A run into an empty column carries
its length in hexadecimal (`26v2`), and `*` marks an auto-move (`5h*`).

**From sign-up to score.** The examples of these calls are all of deal 1, so each can be run as it
stands.

1. `POST /players` signs you up. Copy the reply's `token` into **Authorize**, under `player`.
2. `POST /games` opens a ranked game and starts its clock. Keep the reply's `ticket`.
3. `POST /move` plays a move. Send each reply's `history` back with the next, until it is `won`.
4. `POST /scores` takes your `ticket` and that history. Its example already has a winning one.
5. `GET /leaderboard` shows your rank.
"""
_ERRORS = {
    400: "The body is not JSON (`bad_json`).",
    401: "The credentials are missing, wrong or revoked.",
    403: "These credentials may not do that.",
    404: "There is no such thing.",
    409: "That conflicts with what is stored.",
    413: "A limit was passed (`too_large`).",
    422: "A field, board or move was refused; `code` says which.",
    429: "The client's rate limit was met. Wait for `Retry-After` seconds.",
    503: "The server is busy or the database is down. Retry after `Retry-After` seconds.",
}
_ANY_REQUEST = (400, 413, 422, 429, 503)
_CREDENTIALS = {"player": "A player's token.", "operator": "A key from `EIGHTOFF_API_KEYS`."}
_PATH_PARAMETER = re.compile(r"<(\w+)>")


def openapi_yaml(app: Flask) -> str:
    areas = [area for area in app.blueprints.values() if isinstance(area, Area)]
    plugin = MarshmallowPlugin()
    spec = APISpec(
        "Eight Off",
        eightoff.__version__,
        "3.1.0",
        [plugin],
        info={"description": _DESCRIPTION, "license": {"name": "MIT", "identifier": "MIT"}},
        # Relative to the document, so that it holds on any host and under any path prefix.
        servers=[{"url": "."}],
        tags=[{"name": area.name, "description": area.description} for area in areas],
    )
    converter: Any = plugin.converter
    converter.add_attribute_function(_field_shape)
    spec.components.schema("VariantName", VariantName.definition)
    for shared in (
        game_schemas.Board,
        game_schemas.SolvitaireDeal,
        game_schemas.CardMove,
        game_schemas.Problem,
    ):
        spec.components.schema(shared.__name__, schema=shared)
    for name, description in _CREDENTIALS.items():
        scheme = {"type": "http", "scheme": "bearer", "description": description}
        spec.components.security_scheme(name, scheme)
    for status, description in _ERRORS.items():
        content = {MEDIA_TYPE: {"schema": reference("Problem")}}
        spec.components.response(_name(status), {"description": description, "content": content})
    for area in areas:
        for operation, view in area.operations:
            reply = operation.example_reply or _run_example(app, operation, view)
            methods = {
                method.lower(): _describe(converter, operation, view, method, reply)
                | {"tags": [area.name]}
                for method in operation.ids
            }
            spec.path(_PATH_PARAMETER.sub(r"{\1}", operation.path), operations=methods)
    # Through JSON, which turns dates into text and leaves no shared objects for YAML to alias.
    document = orjson.loads(orjson.dumps(spec.to_dict()))
    for (kind, *_), name in converter.refs.items():
        if issubclass(kind, RequestSchema):
            _relax(document["components"]["schemas"][name])
    ordered = dict.fromkeys(("openapi", "info", "servers", "tags", "paths")) | document
    return yaml.safe_dump(
        ordered, sort_keys=False, allow_unicode=True, width=100, default_flow_style=None
    )


def _field_shape(self: Any, field: fields.Field[Any], **options: Any) -> dict[str, Any]:
    if not isinstance(field, Forgiving):
        return {}
    if callable(field.load_default):
        options["ret"].pop("default", None)
    return dict(field.shape)


def _relax(body: dict[str, Any]) -> None:
    """Describe a body's optional fields so that generated types let a client leave them out.

    openapi-typescript takes a field with a `default` to be required, so that goes into words.
    A null is as good as nothing, which lets a reply's nullable member be sent straight back.
    """
    for name, shape in body.get("properties", {}).items():
        if name in body.get("required", ()):
            continue
        if "default" in shape:
            default = orjson.dumps(shape.pop("default")).decode().strip('"')
            shape["description"] = f"{shape.get('description', '')} Default: `{default}`.".lstrip()
        if "anyOf" in shape:
            shape["anyOf"].append({"type": "null"})
        elif isinstance(shape.get("type"), str):
            shape["type"] = [shape["type"], "null"]
            if "enum" in shape:
                shape["enum"].append(None)


def _name(status: int) -> str:
    # HTTPStatus renamed these two in Python 3.13.
    names = {413: "TooLarge", 422: "Unprocessable"}
    return names.get(status) or HTTPStatus(status).phrase.replace(" ", "")


def _run_example(app: Flask, operation: Operation, view: View) -> object:
    """Examples are real: each reply is what the view gives for the example request."""
    if not any(operation.returns.values()):
        return None
    with app.test_request_context():
        result = view(operation.takes.load(operation.example)) if operation.takes else view()
    return result.body if isinstance(result, Reply) else result


def _describe(
    converter: Any, operation: Operation, view: View, method: str, reply: object
) -> dict[str, Any]:
    summary, _, description = (inspect.getdoc(view) or "").partition("\n\n")
    entry: dict[str, Any] = {"operationId": operation.ids[method], "summary": summary.rstrip(".")}
    if description:
        entry["description"] = description.replace("\n", " ")
    parameters: list[dict[str, Any]] = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in _PATH_PARAMETER.findall(operation.path)
    ]
    if operation.takes and method in BODY_METHODS:
        content = _json(type(operation.takes), operation.example)
        entry["requestBody"] = {"required": True, "content": content}
    elif operation.takes:
        parameters += _query(converter, operation.takes, operation.example)
    if parameters:
        entry["parameters"] = parameters
    if operation.security:
        entry["security"] = [{} if who == "anyone" else {who: []} for who in operation.security]
    entry["responses"] = {
        str(status): {"description": HTTPStatus(status).phrase}
        | ({"content": _json(schema, reply)} if schema else {})
        for status, schema in operation.returns.items()
    } | {str(status): _name(status) for status in sorted({*_ANY_REQUEST, *operation.errors})}
    return entry


def _json(schema: type[Schema], example: object) -> dict[str, Any]:
    return {"application/json": {"schema": schema, "example": example}}


def _query(converter: Any, schema: Schema, example: dict[str, Any]) -> list[dict[str, Any]]:
    parameters = []
    for name, field in schema.load_fields.items():
        shape = converter.field2property(field)
        parameter = {"name": name, "in": "query", "required": field.required}
        parameter["description"] = shape.pop("description")
        parameter["schema"] = getattr(field, "query_shape", None) or shape
        if name in example:
            value = example[name]
            parameter["example"] = " ".join(value) if isinstance(value, list) else value
        parameters.append(parameter)
    return parameters
