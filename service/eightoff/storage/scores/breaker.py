"""Keeps a hung store from tying up the threads that also serve games."""

import threading
import time
from collections.abc import Callable

from eightoff.storage.scores.store import StoreDown

_PROBE_SECONDS = 0.05
_LAST_CHANCE_SECONDS = 0.01


class Breaker:
    """Once tripped it refuses every call, and one thread of its own does the waiting."""

    def __init__(self, is_hung: Callable[[], bool]) -> None:
        self._is_hung = is_hung
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._closed.set()

    def check(self) -> None:
        if not self._closed.wait(_LAST_CHANCE_SECONDS):
            raise StoreDown("it is not answering")

    def trip(self) -> None:
        with self._lock:
            if self._closed.is_set():
                self._closed.clear()
                threading.Thread(target=self._probe, name="scores-probe", daemon=True).start()

    def _probe(self) -> None:
        try:
            while self._is_hung():
                time.sleep(_PROBE_SECONDS)
        finally:
            self._closed.set()
