"""What a request costs: the processor time that it really uses, whatever its route."""

import time
from contextvars import ContextVar
from dataclasses import dataclass, field

from eightoff.server.clients import Client

POINTS_A_SECOND = 1000


@dataclass(slots=True)
class Meter:
    """Made and read in the thread that serves the request."""

    client: Client
    least_points: int = 0
    stored_bytes: int = 0
    slot_seconds: float = 0.0
    """Used by searches in a slot, which run in another thread."""
    _started: float = field(default_factory=time.thread_time)

    def points(self) -> int:
        seconds = time.thread_time() - self._started + self.slot_seconds
        return max(self.least_points, round(seconds * POINTS_A_SECOND))


current_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)
