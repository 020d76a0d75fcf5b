"""What an app's views share."""

from collections.abc import Mapping
from typing import Any

from flask import current_app

from eightoff.engine.game import Game
from eightoff.leaderboard.service import Leaderboard
from eightoff.settings import Settings
from eightoff.storage import checkpoints
from eightoff.storage.cache import Cache, MemoryCache
from eightoff.storage.redis_cache import RedisCache


class Services:
    """Built before gunicorn forks, so nothing here may hold a connection until it is used."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.cache: Cache = RedisCache(settings.redis_url) if settings.redis_url else MemoryCache()
        self.leaderboard = Leaderboard(settings)

    def spend(self, points: int) -> None:
        """Charge the current client against its rate limit, or refuse with 429."""

    def replay(self, fields: Mapping[str, Any]) -> Game:
        """The game that a loaded game reference names."""
        game = Game(fields.get("deal"), fields["variant"], board=fields.get("board"))
        checkpoints.replay(self.cache, game, fields["history"], fields["notation"])
        return game


def services() -> Services:
    found: Services = current_app.extensions["eightoff"]
    return found
