"""The HTTP service. A request flows one way: schema, replay, engine or solver, JSON."""

from eightoff.api.app import create_app

__all__ = ["create_app"]
