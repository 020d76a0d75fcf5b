"""The cache on Redis or Redis Cluster, with a circuit breaker for each node.

redis-py's cluster client sleeps and rediscovers the cluster inside the call that meets a fault.
A request must not wait for that, so each node has an ordinary client, and a probe keeps the map.
"""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import AskError, MovedError, OutOfMemoryError, TryAgainError

from eightoff.cache.cache import CacheState
from eightoff.cache.redis_links import redis_client

EXPIRY_SECONDS = 6 * 3600
TIMEOUT_SECONDS = 0.25
PROBE_SECONDS = 0.5

Address = tuple[str, int] | None
"""None is the URL's own."""

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Node:
    client: Any
    up: bool = False
    slots: list[range] = field(default_factory=list)


class RedisCache:
    """After a node fails its keys are instant misses, until a background probe reconnects."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._nodes: dict[Address, _Node] = {}
        self._started = self._probing = False
        self._lock = threading.RLock()

    def get(self, keys: Sequence[str]) -> Sequence[bytes | None]:
        """The keys must share a `{group}`."""
        return self._send(self._node(keys[0]), [("MGET", *keys)]) or [None] * len(keys)

    def put(self, entries: Mapping[str, bytes]) -> None:
        commands = defaultdict(list)
        for key, entry in entries.items():
            commands[self._node(key)].append(("SET", key, entry, "EX", EXPIRY_SECONDS))
        for node, batch in commands.items():
            self._send(node, batch)

    def add(self, key: str, amount: int, expiry_seconds: int) -> int | None:
        """Add to a counter and return its new value; None when Redis cannot say."""
        commands = [("INCRBY", key, amount), ("EXPIRE", key, expiry_seconds)]
        total: int | None = self._send(self._node(key), commands)
        return total

    def state(self) -> CacheState:
        """`down` as soon as any node is, though the others go on serving."""
        nodes = self._current().values()
        answer = nodes and all(self._send(node, [("PING",)]) for node in nodes)
        return "ok" if answer else "down"

    def _send(self, node: _Node | None, commands: Sequence[Sequence[object]]) -> Any:
        """Run commands in one round trip. Return the first reply, or None on any failure."""
        if node is None or not node.up:
            return None
        try:
            if len(commands) == 1:
                return node.client.execute_command(*commands[0])
            pipeline = node.client.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            return pipeline.execute()[0]
        except Exception as error:  # Nothing that a cache does may fail a request.
            # A full node, or one that is handing a slot over, still serves the rest.
            passing = isinstance(error, OutOfMemoryError | AskError | TryAgainError)
            if not passing or isinstance(error, MovedError):
                with self._lock:
                    if node.up:
                        node.up = False
                        self._trip(type(error).__name__)
            return None

    def _node(self, key: str) -> _Node | None:
        nodes = self._current()
        if None in nodes:
            return nodes[None]
        slot = key_slot(key.encode())
        return next((n for n in nodes.values() if any(slot in span for span in n.slots)), None)

    def _current(self) -> dict[Address, _Node]:
        """Connect on first use, which is after gunicorn has forked."""
        if not self._started:
            with self._lock:
                if not self._started:
                    fault = self._survey()
                    self._started = True
                    if fault:
                        self._trip(fault)
        return self._nodes

    def _trip(self, fault: str) -> None:
        log.warning("The cache is down, or a node of it (%s); replaying without.", fault)
        if not self._probing:
            self._probing = True
            threading.Thread(target=self._probe, name="cache-probe", daemon=True).start()

    def _probe(self) -> None:
        while True:
            time.sleep(PROBE_SECONDS)
            fault = self._survey()
            with self._lock:
                if not fault and all(node.up for node in self._nodes.values()):
                    self._probing = False
                    log.info("The cache is back.")
                    return

    def _survey(self) -> str | None:
        """Learn which node has which keys, and reconnect those that are down. Name any fault."""
        try:
            layout = self._layout()
        except Exception as error:
            return type(error).__name__
        covered = sum(len(span) for slots in layout.values() for span in slots)
        fault = None if covered == REDIS_CLUSTER_HASH_SLOTS else "slots with no node"
        nodes = {}
        for address, slots in layout.items():
            node = self._nodes.get(address)
            if node is None or not node.up:
                # New connections, since after a fail-over the name leads to another server.
                node = _Node(redis_client(self._url, TIMEOUT_SECONDS, address))
                try:
                    node.up = _is_serving(node.client, in_cluster=address is not None)
                except Exception as error:
                    fault = type(error).__name__
            node.slots = slots
            nodes[address] = node
        self._nodes = nodes
        return fault

    def _layout(self) -> dict[Address, list[range]]:
        """Any node can say, so the one that the URL names may be the one that is lost."""
        for address in sorted(self._nodes, key=lambda address: not self._nodes[address].up):
            if address:
                with suppress(redis.RedisError):
                    return self._layout_from(address)
        return self._layout_from(None)

    def _layout_from(self, address: Address) -> dict[Address, list[range]]:
        with redis_client(self._url, TIMEOUT_SECONDS, address) as client:
            try:
                # Not INFO, which a careful ACL forbids.
                table: Any = client.cluster("slots")
            except redis.ResponseError:
                return {None: [range(REDIS_CLUSTER_HASH_SLOTS)]}
            asked = client.get_connection_kwargs().get("host", "")
        layout: dict[Address, list[range]] = defaultdict(list)
        for first, last, (host, port, *_), *_ in table:
            layout[host.decode() if host else asked, port].append(range(first, last + 1))
        return layout


def _is_serving(client: Any, in_cluster: bool) -> bool:
    if in_cluster and client.cluster("info")["cluster_state"] != "ok":
        raise redis.exceptions.ClusterDownError("")
    return bool(client.ping())
