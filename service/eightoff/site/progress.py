"""Word of a long job, for a log or a terminal."""

import time
from collections.abc import Callable

EVERY_SECONDS = 2


class Progress:
    """Passes a message on every few seconds, so a short job says nothing."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say, self._said_at = say, time.monotonic()

    def __call__(self, message: str) -> None:
        if time.monotonic() - self._said_at >= EVERY_SECONDS:
            self._say(message)
            self._said_at = time.monotonic()
