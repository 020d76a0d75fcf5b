"""One large request at a time for each client, across a replica's workers.

A minute's points can be spent at once, so without this one client could keep every core busy.
"""

import fcntl
import tempfile
import threading
import zlib

from eightoff.server.clients import Client

LARGE_BYTES = 4000
"""Of body and query. A game of 600 moves fits."""


class Turns:
    """Made before the workers fork. A turn is a lock on one byte of a file, which they share."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        # A file's locks are held by a process, so they do not keep its own threads apart.
        self._running: set[Client] = set()
        self._lock = threading.Lock()

    def take(self, client: Client) -> bool:
        """Whether the client may start a large request. If so, it must then `end` it."""
        with self._lock:
            if client in self._running:
                return False
            try:
                fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, _byte_of(client))
            except (BlockingIOError, PermissionError):
                return False
            self._running.add(client)
        return True

    def end(self, client: Client) -> None:
        with self._lock:
            fcntl.lockf(self._file, fcntl.LOCK_UN, 1, _byte_of(client))
            self._running.remove(client)


def _byte_of(client: Client) -> int:
    return zlib.crc32(client.name.encode())
