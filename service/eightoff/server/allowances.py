"""What a client may use in a period: points a minute, and stored bytes a day."""

import mmap
import struct
import threading
import time
from dataclasses import dataclass
from typing import NamedTuple

from eightoff.cache.keys import digest
from eightoff.cache.redis_cache import RedisCache
from eightoff.server.clients import Client

MINUTE, DAY = 60, 86_400
HEADERS = ("RateLimit-Limit", "RateLimit-Remaining", "RateLimit-Reset")
"""These carry a `Balance`, field for field."""

_MOST_CLIENTS = 50_000
_REPORTS_A_LIMIT = 100
_TOTAL = struct.Struct("qq")
"""A key's hash, and its total."""


class Balance(NamedTuple):
    limit: int
    remaining: int
    seconds_left: int


@dataclass(slots=True)
class _Account:
    spent: int = 0
    """By every worker, as far as this one knows."""
    unreported: int = 0


class _ReplicaTotals:
    """Totals in memory that the workers forked after this is made all share.

    Keys that fall on one place push each other out, and a race loses a report. Both are rare, and
    err in the client's favour.
    """

    def __init__(self) -> None:
        self._memory = mmap.mmap(-1, _MOST_CLIENTS * _TOTAL.size)

    def add(self, key: str, amount: int) -> int:
        place = hash(key) % _MOST_CLIENTS * _TOTAL.size
        holder, before = _TOTAL.unpack_from(self._memory, place)
        total: int = amount + (before if holder == hash(key) else 0)
        _TOTAL.pack_into(self._memory, place, hash(key), total)
        return total


class Allowance:
    """Counted across a replica's workers, and with Redis across replicas. None means no limit.

    A round trip for each request would cost as much as a move, so workers report in batches, and
    a client can pass its limit by a hundredth for each worker.
    """

    def __init__(
        self, seconds: int, limit: int | None, operator_limit: int | None, redis: RedisCache | None
    ) -> None:
        self._seconds, self._limit, self._redis = seconds, limit, redis
        self._operator_limit = limit and operator_limit and max(limit, operator_limit)
        self._replica = _ReplicaTotals()
        self._period = 0
        self._accounts: dict[Client, _Account] = {}
        self._lock = threading.Lock()

    def balance(self, client: Client) -> Balance | None:
        if (limit := self._limit_of(client)) is None:
            return None
        period, second = divmod(int(time.time()), self._seconds)
        account = self._accounts.get(client) if period == self._period else None
        spent = account.spent if account else 0
        return Balance(limit, max(0, limit - spent), self._seconds - second)

    def charge(self, client: Client, amount: int) -> Balance | None:
        """The balance that is left."""
        if (limit := self._limit_of(client)) is None:
            return None
        period, second = divmod(int(time.time()), self._seconds)
        with self._lock:
            if period != self._period or len(self._accounts) > _MOST_CLIENTS:
                self._period, self._accounts = period, {}
            account = self._accounts.get(client) or self._accounts.setdefault(client, _Account())
            account.spent += amount
            account.unreported += amount
            report = account.unreported if account.unreported * _REPORTS_A_LIMIT >= limit else 0
            account.unreported -= report
        if report:
            total = self._report(client, period, report)
            with self._lock:
                account.spent = max(account.spent, total + account.unreported)
        return Balance(limit, max(0, limit - account.spent), self._seconds - second)

    def _report(self, client: Client, period: int, amount: int) -> int:
        """What the client has spent in all."""
        key = f"eightoff:spent:{self._seconds}:{period}:{digest(client.name).hexdigest()}"
        everywhere = self._redis.add(key, amount, self._seconds) if self._redis else None
        return max(self._replica.add(key, amount), everywhere or 0)

    def _limit_of(self, client: Client) -> int | None:
        return self._operator_limit if client.operator else self._limit
