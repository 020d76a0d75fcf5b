"""Per-client rate limits: points a minute, shared through Redis."""

import ipaddress
import threading
import time
from dataclasses import dataclass
from functools import lru_cache

from eightoff.storage.keys import digest
from eightoff.storage.redis_cache import RedisCache

WINDOW_SECONDS = 60

_MOST_CLIENTS = 50_000
_REPORTS_A_LIMIT = 100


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

    def __init__(self, limit: int, shared: RedisCache | None) -> None:
        self._limit, self._shared = limit, shared
        self._window = 0
        self._accounts: dict[str, _Account] = {}
        self._lock = threading.Lock()

    def wait(self, address: str) -> int:
        """Seconds until this client may call again; 0 when it may now."""
        window, second = divmod(int(time.time()), WINDOW_SECONDS)
        account = self._accounts.get(_client(address)) if window == self._window else None
        return WINDOW_SECONDS - second if account and account.spent >= self._limit else 0

    def charge(self, address: str, points: int) -> None:
        client, window = _client(address), int(time.time()) // WINDOW_SECONDS
        with self._lock:
            if window != self._window or len(self._accounts) > _MOST_CLIENTS:
                self._window, self._accounts = window, {}
            account = self._accounts.get(client) or self._accounts.setdefault(client, _Account())
            account.spent += points
            account.unreported += points
            if self._shared is None or account.unreported * _REPORTS_A_LIMIT < self._limit:
                return
            report, account.unreported = account.unreported, 0
        key = f"eightoff:rate:{window}:{digest(client).hexdigest()}"
        total = self._shared.add(key, report, 2 * WINDOW_SECONDS) or 0
        with self._lock:
            account.spent = max(account.spent, total + account.unreported)


@lru_cache(maxsize=4096)
def _client(address: str) -> str:
    """One subscriber has a whole IPv6 /64."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv4Address):
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Address(int(parsed) >> 64 << 64))
