"""The slots that large searches run in, shared fairly between clients."""

import fcntl
import os
import struct
import tempfile
import threading
import time
import weakref
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from eightoff.server.clients import Client

RETRY_SECONDS = 2

_RECORD = struct.Struct("Id")
"""A slot's latest holder, and when it was last wanted by a client that had none."""
_GIVE_WAY_SECONDS = 2.5 * RETRY_SECONDS


class Busy(Exception):
    """There is no slot for this client."""


class Slots:
    """Slots shared by the workers forked after this is made.

    Each is a lock on one byte of a nameless file, so the system frees a killed worker's slots.

    A client gets one only while it holds fewer than are free, which leaves room for a newcomer and
    tends to equal shares. When a newcomer finds none even so, the holders may not take theirs
    again until it has had time to come back.
    """

    def __init__(self, count: int, per_worker: int) -> None:
        self._count, self._per_worker = count, per_worker
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._file.truncate(count * _RECORD.size)
        weakref.finalize(self, self._file.close)
        # File locks belong to the process, so its own threads are told apart here.
        self._held: dict[int, Client] = {}
        self._lock = threading.Lock()

    def take(self, client: Client) -> int:
        mark, now = _mark(client), time.monotonic()
        with self._records() as records:
            taken = [slot for slot in range(self._count) if self._is_taken(slot)]
            held = sum(records[slot][0] == mark for slot in taken)
            free = [
                slot
                for slot, (holder, wanted_at) in enumerate(records)
                if slot not in taken
                and not (holder == mark and now < wanted_at + _GIVE_WAY_SECONDS)
            ]
            held_here = sum(holder == client for holder in self._held.values())
            if held < len(free) and held_here < self._per_worker - len(self._held):
                slot = free[0]
                fcntl.lockf(self._file, fcntl.LOCK_EX, 1, slot)
                self._held[slot] = client
                self._write(slot, mark, -_GIVE_WAY_SECONDS)
                return slot
            if not held and len(taken) == self._count:
                for slot in taken:
                    self._write(slot, records[slot][0], now)
        raise Busy

    def held_by(self, client: Client) -> bool:
        mark = _mark(client)
        with self._records() as records:
            return any(by == mark and self._is_taken(slot) for slot, (by, _) in enumerate(records))

    def give_back(self, slot: int) -> None:
        with self._lock:
            fcntl.lockf(self._file, fcntl.LOCK_UN, 1, slot)
            del self._held[slot]

    @contextmanager
    def _records(self) -> Iterator[list[tuple[int, float]]]:
        """Every slot's record. The byte after the slots' own keeps other workers out meanwhile."""
        with self._lock:
            fcntl.lockf(self._file, fcntl.LOCK_EX, 1, self._count)
            try:
                stored = os.pread(self._file.fileno(), self._count * _RECORD.size, 0)
                yield list(_RECORD.iter_unpack(stored))
            finally:
                fcntl.lockf(self._file, fcntl.LOCK_UN, 1, self._count)

    def _is_taken(self, slot: int) -> bool:
        if slot in self._held:
            return True
        try:
            fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, slot)
        except (BlockingIOError, PermissionError):
            return True
        fcntl.lockf(self._file, fcntl.LOCK_UN, 1, slot)
        return False

    def _write(self, slot: int, holder: int, wanted_at: float) -> None:
        os.pwrite(self._file.fileno(), _RECORD.pack(holder, wanted_at), slot * _RECORD.size)


def _mark(client: Client) -> int:
    return zlib.crc32(client.name.encode())
