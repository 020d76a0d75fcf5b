"""The app factory."""

from flask import Flask, Response

from eightoff.api.http.problems import error_response, status_problem
from eightoff.api.routes import (
    game,
    health,
    leaderboard,
    page,
    players,
    puzzles,
    solver,
    tournaments,
    verify,
)
from eightoff.api.runtime import Runtime
from eightoff.server.edge import Edge
from eightoff.server.proxies import behind_proxies, under_prefix
from eightoff.settings import Settings


def create_app(settings: Settings | None = None) -> Flask:
    """The WSGI app, set up from the environment unless `settings` are given."""
    settings = settings or Settings.from_env()
    app = Flask("eightoff", static_folder=None)
    app.url_map.strict_slashes = False
    app.url_map.merge_slashes = False
    runtime = app.extensions["eightoff"] = Runtime(settings)
    app.register_error_handler(Exception, error_response)
    app.before_request(runtime.site.look)
    app.after_request(_explain_precondition)
    for blueprint in (
        game.area,
        solver.area,
        puzzles.area,
        verify.area,
        players.area,
        leaderboard.area,
        tournaments.area,
        health.area,
        page.pages,
    ):
        app.register_blueprint(blueprint)
    outside = status_problem(404, f"There is no such route. All are under {settings.script_name}.")
    wsgi = under_prefix(app.wsgi_app, settings.script_name, outside.response())
    wsgi = behind_proxies(Edge(wsgi, settings, runtime.metrics), settings.proxies)
    app.wsgi_app = wsgi  # type: ignore[method-assign, assignment]
    return app


def _explain_precondition(response: Response) -> Response:
    """Werkzeug answers a failed `If-Match` with the usual body and caching, but for the status."""
    if response.status_code != 412:
        return response
    response.close()
    return status_problem(412, "The reply's ETag is not the one in If-Match.").response()
