"""The app factory."""

from flask import Flask

from eightoff.api import game_routes, player_routes, score_routes, service_routes, verify_routes
from eightoff.api.problems import handle_errors
from eightoff.api.services import Services
from eightoff.settings import Settings


def create_app(settings: Settings | None = None) -> Flask:
    """The WSGI app, set up from the environment unless `settings` are given."""
    settings = settings or Settings.from_env()
    app = Flask("eightoff", static_folder=None)
    app.url_map.strict_slashes = False
    app.url_map.merge_slashes = False
    app.extensions["eightoff"] = Services(settings)
    handle_errors(app)
    for blueprint in (
        game_routes.area,
        verify_routes.area,
        player_routes.area,
        score_routes.area,
        service_routes.area,
    ):
        app.register_blueprint(blueprint)
    return app
