"""Share work on many deals among this machine's cores, or a Dask cluster's."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar, cast

from eightoff.engine.errors import GameError

if TYPE_CHECKING:
    from multiprocessing.pool import AsyncResult

T = TypeVar("T")
Deals = TypeVar("Deals", bound=Sequence[int])

_AHEAD = 8
"""Batches under way for each core: enough that a slow one leaves none idle, and no more."""


def in_batches(
    work: Callable[[Deals], T],
    deals: Deals,
    jobs: int,
    *,
    largest: int = 5000,
    scheduler: str | None = None,
) -> Iterator[T]:
    """`work`'s result for each batch of the deals, in order."""
    size = min(max(len(deals) // 100, 1), largest)
    batches = (cast(Deals, deals[start : start + size]) for start in range(0, len(deals), size))
    if scheduler is not None:
        return _on_cluster(work, batches, scheduler)
    return map(work, batches) if jobs == 1 else _on_cores(work, batches, jobs)


def _on_cores(work: Callable[[Deals], T], batches: Iterator[Deals], jobs: int) -> Iterator[T]:
    # Imported here because that takes as long as a thousand deals.
    import multiprocessing

    others = set(multiprocessing.active_children())
    with multiprocessing.Pool(jobs, _start_job) as pool:
        workers = set(multiprocessing.active_children()) - others

        def result(batch: "AsyncResult[T]") -> T:
            # A pool would wait for ever for the batch of a process that was killed.
            while all(worker.is_alive() for worker in workers):
                batch.wait(1)
                if batch.ready():
                    return batch.get()
            raise GameError("A job's process was killed. If memory ran out, use fewer --jobs.")

        started = (partial(result, pool.apply_async(work, [batch])) for batch in batches)
        yield from _in_order(started, lambda: jobs)


def _start_job() -> None:
    """Ctrl-C is for the parent to deal with. If the parent is killed, stop at once and quietly."""
    from multiprocessing import parent_process

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def _on_cluster(work: Callable[[Deals], T], batches: Iterator[Deals], address: str) -> Iterator[T]:
    from concurrent.futures import CancelledError

    try:
        from distributed import Client, KilledWorker
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise GameError("A cluster needs Dask: pip install 'eightoff[dask]'") from None

    try:
        # A Client that cannot read its address takes a minute to close.
        get_address_host_port(address)
        client = Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise GameError(f"Cannot reach a Dask scheduler at {address!r}: {error}") from None
    threads: Callable[[], dict[str, int]] = client.nthreads
    with client:
        started = (client.submit(work, batch, pure=False).result for batch in batches)
        try:
            yield from _in_order(started, lambda: sum(threads().values()))
        except (OSError, ImportError, RuntimeError, CancelledError, KilledWorker) as error:
            raise GameError(f"The Dask cluster at {address} failed: {error}") from None


def _in_order(started: Iterator[Callable[[], T]], cores: Callable[[], int]) -> Iterator[T]:
    """Taking from `started` starts a batch, and gives a function that waits for its result."""
    waiting: deque[Callable[[], T]] = deque()
    for result in started:
        waiting.append(result)
        if len(waiting) > _AHEAD * cores():
            yield waiting.popleft()()
    while waiting:
        yield waiting.popleft()()
