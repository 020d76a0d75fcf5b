"""The app factory."""

from wsgiref.types import WSGIApplication

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from eightoff.api import (
    game_routes,
    page_routes,
    player_routes,
    score_routes,
    service_routes,
    solver_routes,
    verify_routes,
)
from eightoff.api.problems import handle_errors
from eightoff.api.services import Services
from eightoff.server.edge import Edge
from eightoff.settings import Settings


def create_app(settings: Settings | None = None) -> Flask:
    """The WSGI app, set up from the environment unless `settings` are given."""
    settings = settings or Settings.from_env()
    app = Flask("eightoff", static_folder=None)
    app.url_map.strict_slashes = False
    app.url_map.merge_slashes = False
    services = app.extensions["eightoff"] = Services(settings)
    handle_errors(app)
    for blueprint in (
        game_routes.area,
        solver_routes.area,
        verify_routes.area,
        player_routes.area,
        score_routes.area,
        service_routes.area,
        page_routes.pages,
    ):
        app.register_blueprint(blueprint)
    wsgi: WSGIApplication = Edge(app.wsgi_app, settings, services.metrics)
    if settings.proxies:
        wsgi = ProxyFix(wsgi, x_for=settings.proxies, x_proto=settings.proxies)
    app.wsgi_app = wsgi  # type: ignore[method-assign, assignment]
    return app
