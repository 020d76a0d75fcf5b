"""Per-client rate limits: points a minute, shared through Redis."""

import threading
import time
from dataclasses import dataclass
from typing import NamedTuple

from eightoff.cache.keys import digest
from eightoff.cache.redis_cache import RedisCache
from eightoff.server.clients import Client

WINDOW_SECONDS = 60
HEADERS = ("RateLimit-Limit", "RateLimit-Remaining", "RateLimit-Reset")
"""These carry a `Balance`, field for field."""

_MOST_CLIENTS = 50_000
_REPORTS_A_LIMIT = 100


class Balance(NamedTuple):
    limit: int
    remaining: int
    seconds_left: int


@dataclass(slots=True)
class _Account:
    spent: int = 0
    """By every worker, as far as this one knows."""
    unreported: int = 0


class RateLimit:
    """A round trip for each request would cost as much as a move, so workers report in batches.

    A client can therefore pass its limit by a hundredth for each worker. Without Redis, or while it
    is down, each worker counts alone.
    """

    def __init__(
        self, limit: int | None, operator_limit: int | None, shared: RedisCache | None
    ) -> None:
        self._limit, self._shared = limit, shared
        self._operator_limit = limit and operator_limit and max(limit, operator_limit)
        self._window = 0
        self._accounts: dict[Client, _Account] = {}
        self._lock = threading.Lock()

    def balance(self, client: Client) -> Balance | None:
        """None for a client that has no limit."""
        if (limit := self._limit_of(client)) is None:
            return None
        window, second = divmod(int(time.time()), WINDOW_SECONDS)
        account = self._accounts.get(client) if window == self._window else None
        spent = account.spent if account else 0
        return Balance(limit, max(0, limit - spent), WINDOW_SECONDS - second)

    def charge(self, client: Client, points: int) -> Balance | None:
        """The balance that is left."""
        if (limit := self._limit_of(client)) is None:
            return None
        window, second = divmod(int(time.time()), WINDOW_SECONDS)
        with self._lock:
            if window != self._window or len(self._accounts) > _MOST_CLIENTS:
                self._window, self._accounts = window, {}
            account = self._accounts.get(client) or self._accounts.setdefault(client, _Account())
            account.spent += points
            account.unreported += points
            report = account.unreported if account.unreported * _REPORTS_A_LIMIT >= limit else 0
            account.unreported -= report
        if report and self._shared:
            key = f"eightoff:rate:{window}:{digest(client.name).hexdigest()}"
            total = self._shared.add(key, report, 2 * WINDOW_SECONDS) or 0
            with self._lock:
                account.spent = max(account.spent, total + account.unreported)
        return Balance(limit, max(0, limit - account.spent), WINDOW_SECONDS - second)

    def _limit_of(self, client: Client) -> int | None:
        return self._operator_limit if client.operator else self._limit
