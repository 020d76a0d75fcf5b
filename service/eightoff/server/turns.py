"""One large request at a time for each client.

A minute's points can be spent at once, so without this one client could fill a worker's threads.
"""

import threading

from eightoff.server.clients import Client

LARGE_BYTES = 4000
"""Of body and query. A game of 600 moves fits."""


class Turns:
    def __init__(self) -> None:
        self._running: set[Client] = set()
        self._lock = threading.Lock()

    def take(self, client: Client) -> bool:
        """Whether the client may start a large request. If so, it must then `end` it."""
        with self._lock:
            free = client not in self._running
            self._running.add(client)
        return free

    def end(self, client: Client) -> None:
        self._running.remove(client)
