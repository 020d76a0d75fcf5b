"""Keeps a hung database from tying up the threads that also serve games."""

import os
import threading
import time
from collections.abc import Callable

from eightoff.database.errors import DatabaseDown

_PROBE_SECONDS = 0.05
_LAST_CHANCE_SECONDS = 0.01


class Breaker:
    """Once tripped it refuses every call, and one thread of its own does the waiting."""

    armed = False
    """Not during start-up, or that thread's connection would cross gunicorn's fork."""

    def __init__(self, is_hung: Callable[[], bool]) -> None:
        self._is_hung = is_hung
        # By process, since a fork does not inherit the thread that would end the refusals.
        self._probes: dict[int, threading.Event] = {}

    def check(self) -> None:
        ended = self._probes.get(os.getpid())
        if ended and not ended.wait(_LAST_CHANCE_SECONDS):
            raise DatabaseDown("it is not answering")

    def trip(self) -> None:
        ended = threading.Event()
        if self.armed and self._probes.setdefault(os.getpid(), ended) is ended:
            threading.Thread(target=self._probe, name="scores-probe", daemon=True).start()

    def _probe(self) -> None:
        try:
            while self._is_hung():
                time.sleep(_PROBE_SECONDS)
        finally:
            self._probes.pop(os.getpid()).set()
