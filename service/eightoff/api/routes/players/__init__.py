"""/players. Its routes share one area, since a tag names a client's module."""

from eightoff.api.routes.players import accounts, following, records
from eightoff.api.routes.players.area import area

__all__ = ["accounts", "area", "following", "records"]
