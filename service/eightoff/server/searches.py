"""Bounds the large searches in flight, so that the solver can never crowd out play."""

import fcntl
import os
import sys
import tempfile
import threading
import weakref
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from eightoff.solver.solving import NODES_PER_SEARCH, Found, Search, runner

_NICENESS = 15


class Busy(Exception):
    """Every slot is taken."""


class Slots:
    """Slots shared by the workers forked after this is made.

    Each is a lock on one byte of a nameless file, so the system frees a killed worker's slots.
    """

    def __init__(self, count: int, per_worker: int) -> None:
        self._count, self._per_worker = count, per_worker
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._held: set[int] = set()
        self._lock = threading.Lock()

    def take(self) -> int:
        with self._lock:
            # File locks belong to the process, so its own threads are told apart here.
            for slot in range(self._count if len(self._held) < self._per_worker else 0):
                if slot not in self._held:
                    with suppress(BlockingIOError, PermissionError):
                        fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, slot)
                        self._held.add(slot)
                        return slot
        raise Busy

    def give_back(self, slot: int) -> None:
        with self._lock:
            fcntl.lockf(self._file, fcntl.LOCK_UN, 1, slot)
            self._held.remove(slot)


class Effort:
    """One request's searches. Up to `free_nodes` they just run; past that they need a slot."""

    def __init__(self, slots: Slots, free_nodes: int) -> None:
        self.nodes = 0
        self._slots, self._free = slots, free_nodes
        self._slot: int | None = None

    @contextmanager
    def metering(self) -> Iterator[None]:
        token = runner.set(self._run)
        try:
            yield
        finally:
            runner.reset(token)
            if self._slot is not None:
                self._slots.give_back(self._slot)

    def _run(self, search: Search, budget: int) -> Found:
        self._free -= NODES_PER_SEARCH
        if self._slot is None:
            if self._free > 0:
                found = self._counted(search(min(budget, self._free)))
                line, exhausted, nodes, _ = found
                finished = line is not None or exhausted or budget <= self._free
                self._free -= nodes
                if finished:
                    return found
            self._slot = self._slots.take()
        # A search repeats exactly, so starting again gives the answer that one run would have.
        # It gets a thread of its own because a thread's priority cannot be raised back.
        with ThreadPoolExecutor(1, initializer=_give_way) as background:
            return self._counted(background.submit(search, budget).result())

    def _counted(self, found: Found) -> Found:
        self.nodes += found[2] + NODES_PER_SEARCH
        return found


def _give_way() -> None:
    # Only Linux gives each thread a priority of its own.
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)
