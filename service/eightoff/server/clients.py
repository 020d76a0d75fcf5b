"""Who a request is charged to: an operator key, a player whom a host linked, or an address."""

import ipaddress
import re
import threading
import time
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor, wait
from functools import lru_cache
from typing import NamedTuple

from eightoff.database.errors import DatabaseDown
from eightoff.site import player_rows
from eightoff.site.errors import BadToken
from eightoff.site.site import Site

_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([^:]+):\d+")
_MOST_TOKENS = 50_000
_PATIENCE_SECONDS = 0.2
_RECHECK_SECONDS = 60
_OUTAGE_SECONDS = 1


class Client(NamedTuple):
    name: str
    operator: bool = False


SERVICE = Client("service")
"""For work that no request asked for."""


@lru_cache(maxsize=4096)
def at_address(address: str) -> Client:
    """One subscriber has a whole IPv6 /64. Some proxies add the port, which says nothing."""
    if found := _WITH_PORT.fullmatch(address):
        address = found[1] or found[2]
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return Client("unknown")
    if isinstance(parsed, ipaddress.IPv6Address):
        parsed = parsed.ipv4_mapped or ipaddress.IPv6Address(int(parsed) >> 64 << 64)
    return Client(str(parsed))


class _Known(NamedTuple):
    client: Client | None
    checked_at: float


class LinkedPlayers:
    """Remembers whose tokens are linked players'. A thread of its own asks the database.

    So games never hang with the database. While it is down, a token that this worker has not seen
    counts as no one's.
    """

    def __init__(self, site: Site) -> None:
        self._site = site
        self._known: OrderedDict[str, _Known] = OrderedDict()
        self._asker = ThreadPoolExecutor(1, "linked-players")
        self._ask_from = 0.0
        self._overdue = threading.Event()

    def find(self, token: str) -> Client | None:
        now, known = time.monotonic(), self._known.get(token)
        stale = known is None or now - known.checked_at > _RECHECK_SECONDS
        if stale and now >= self._ask_from and not self._overdue.is_set() and self._signed(token):
            if known:
                # Only a revocation can change the answer, and that can wait for the next request.
                self._known[token] = known._replace(checked_at=now)
            asked = self._asker.submit(self._ask, token)
            if known is None and wait([asked], _PATIENCE_SECONDS).not_done:
                self._overdue.set()
                asked.add_done_callback(lambda _: self._overdue.clear())
            known = self._known.get(token)
        return known.client if known else None

    def _signed(self, token: str) -> bool:
        try:
            self._site.signer.read_token(token)
        except BadToken:
            return False
        return True

    def _ask(self, token: str) -> None:
        try:
            with self._site.reading() as db:
                player = player_rows.sign_in(db, self._site.signer.read_token(token))
            client = None if player.external_id is None else Client(f"player {player.id}")
        except BadToken:
            client = None
        except DatabaseDown:
            self._ask_from = time.monotonic() + _OUTAGE_SECONDS
            return
        self._known[token] = _Known(client, time.monotonic())
        self._known.move_to_end(token)
        if len(self._known) > _MOST_TOKENS:
            self._known.popitem(last=False)
