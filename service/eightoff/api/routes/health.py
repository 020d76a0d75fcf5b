"""/health, /metrics, and the API's description."""

from collections.abc import Iterator
from contextlib import suppress

import orjson
import yaml
from flask import Response, current_app, request
from marshmallow import Schema
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

import eightoff
from eightoff.api.http.openapi import openapi_yaml
from eightoff.api.http.operations import NO_STORE, Area, Json, Operation
from eightoff.api.runtime import runtime
from eightoff.api.schemas.reply_fields import text
from eightoff.database.errors import DatabaseDown
from eightoff.server.metrics import Reading
from eightoff.site.feed import events

area = Area("service", "The state of the service itself.")


class Health(Schema):
    status = text("`degraded` when the cache or the database is down.", ("ok", "degraded"))
    version = text("The release.")
    cache = text("`memory` when there is no Redis.", ("ok", "down", "memory"))
    scores = text("The database.", ("ok", "down"))


@area.operation(
    Operation(
        "/health",
        {"GET": "get_health"},
        {200: Health},
        points=0,
        example_reply={
            "status": "ok",
            "version": eightoff.__version__,
            "cache": "ok",
            "scores": "ok",
        },
    )
)
def health() -> Json:
    """Report the state of the cache and the database.

    It is always 200, since games can be served without either.
    """
    parts = {"cache": runtime().cache.state(), "scores": "ok" if runtime().site.works() else "down"}
    status = "degraded" if "down" in parts.values() else "ok"
    return {"status": status, "version": eightoff.__version__, **parts}


@area.get("/metrics")
def metrics() -> Response:
    body = runtime().metrics.text(_readings())
    return Response(body, 200, NO_STORE, content_type=CONTENT_TYPE_PLAIN_0_0_4)


def _readings() -> Iterator[Reading]:
    site, cache_up = runtime().site, runtime().cache.state() != "down"
    yield Reading("cache_up", "1 while every node of the cache answers.", cache_up)
    yield Reading("scores_up", "1 while the database works.", site.works())
    with suppress(DatabaseDown):
        with site.reading() as db:
            delivered, length = events.delivered(db), events.length(db)
        yield Reading("feed_events", "Events in the feed.", length)
        yield Reading("relay_lag_events", "Events yet to reach the webhook.", length - delivered)


@area.get("/openapi.<any(yaml, json):form>")
def openapi(form: str) -> Response:
    built = current_app.extensions
    if "openapi" not in built:
        text = openapi_yaml(current_app)
        built["openapi"] = {"yaml": text, "json": orjson.dumps(yaml.safe_load(text))}
    response = Response(built["openapi"][form], content_type=f"application/{form}; charset=utf-8")
    response.cache_control.no_cache = True
    response.add_etag()
    response.make_conditional(request)
    return response
