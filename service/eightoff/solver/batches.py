"""Share work on many deals among this machine's cores, or a Dask cluster's."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar, cast

from eightoff.engine.errors import GameError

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
    import signal

    with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        started = (pool.apply_async(work, [batch]).get for batch in batches)
        yield from _in_order(started, lambda: jobs)


def _on_cluster(work: Callable[[Deals], T], batches: Iterator[Deals], address: str) -> Iterator[T]:
    from concurrent.futures import CancelledError

    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise GameError("A cluster needs Dask: pip install 'eightoff[dask]'") from None

    try:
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
