"""Bounds the large searches in flight, so that the solver can never crowd out play."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

from eightoff.server.meter import Meter
from eightoff.server.slots import Slots
from eightoff.solver.solving import NODES_PER_SEARCH, Found, Search, runner

_NICENESS = 15
_FEWER_BESIDE_A_SLOT = 18_000
"""Taken off the free nodes of a client that holds a slot, since it may well be refused another.

That leaves room for a hint or an easy win, and makes refusing the rest cheap.
"""


class Effort:
    """One answer's searches. Up to `free_nodes` they just run; past that they need a slot."""

    def __init__(self, slots: Slots, meter: Meter, free_nodes: int) -> None:
        self.nodes = 0
        self._slots, self._meter = slots, meter
        self._free = free_nodes - _FEWER_BESIDE_A_SLOT * slots.held_by(meter.client)
        self._background: ThreadPoolExecutor | None = None
        self._held = ExitStack()

    @contextmanager
    def metering(self) -> Iterator[None]:
        with self._held:
            self._held.callback(runner.reset, runner.set(self._run))
            yield

    def _run(self, search: Search, budget: int) -> Found:
        self._free -= NODES_PER_SEARCH
        if self._background is None:
            if self._free > 0:
                found = self._counted(search(min(budget, self._free)))
                line, exhausted, nodes, _ = found
                stopped_short = nodes == self._free < budget
                finished = line is not None or exhausted or not stopped_short
                self._free -= nodes
                if finished:
                    return found
            self._held.callback(self._slots.give_back, self._slots.take(self._meter.client))
            # A thread of its own, because a thread's priority cannot be raised back.
            thread = ThreadPoolExecutor(1, initializer=_give_way)
            self._background = self._held.enter_context(thread)
        # A search repeats exactly, so starting again gives the answer that one run would have.
        return self._counted(self._background.submit(self._timed, search, budget).result())

    def _timed(self, search: Search, budget: int) -> Found:
        started = time.thread_time()
        found = search(budget)
        self._meter.slot_seconds += time.thread_time() - started
        return found

    def _counted(self, found: Found) -> Found:
        self.nodes += found[2] + NODES_PER_SEARCH
        return found


def _give_way() -> None:
    # Only Linux gives each thread a priority of its own.
    if sys.platform == "linux":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)
