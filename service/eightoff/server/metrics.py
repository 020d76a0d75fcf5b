"""Prometheus metrics, summed over the workers when PROMETHEUS_MULTIPROC_DIR is set."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, multiprocess
from prometheus_client.core import GaugeMetricFamily

_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}


class Reading(NamedTuple):
    """A gauge that is read when it is asked for, and is the same from any worker."""

    name: str
    description: str
    value: int


class _Readings:
    def __init__(self, readings: Iterable[Reading]) -> None:
        self._readings = readings

    def collect(self) -> Iterator[GaugeMetricFamily]:
        for name, description, value in self._readings:
            yield GaugeMetricFamily(f"eightoff_{name}", description, value)


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        requests = self._counter("requests", "Requests answered.", "route", "method", "status")
        seconds = Histogram(
            "eightoff_request_seconds",
            "Time to answer a request.",
            ["route"],
            registry=self._registry,
            buckets=_SECONDS,
        )
        lookups = self._counter("cache_lookups", "Cache reads.", "kind", "result")
        # Finding a labelled series takes longer than counting in it.
        self._requests = cache(requests.labels)
        self._seconds = cache(seconds.labels)
        self._lookups = cache(lookups.labels)
        self.solver_nodes = self._counter("solver_nodes", "Positions that searches stored.")
        self.shed = self._counter("searches_shed", "Requests refused because the solver was busy.")

    def answered(self, route: str, method: str, status: str, seconds: float) -> None:
        self._requests(route, method if method in _METHODS else "other", status).inc()
        self._seconds(route).observe(seconds)

    def looked_up(self, kind: str, hit: bool) -> None:
        self._lookups(kind, "hit" if hit else "miss").inc()

    def text(self, readings: Iterable[Reading]) -> bytes:
        present = CollectorRegistry()
        present.register(_Readings(readings))
        return self._counts() + generate_latest(present)

    def _counts(self) -> bytes:
        if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            return generate_latest(self._registry)
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry)

    def _counter(self, name: str, description: str, *labels: str) -> Counter:
        return Counter(f"eightoff_{name}", description, labels, registry=self._registry)
