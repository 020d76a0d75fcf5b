"""What a running app holds for its views: the cache, the site, limits and metrics."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import current_app

from eightoff.api.http.problems import Problem, unavailable
from eightoff.api.schemas.game import GameReference
from eightoff.cache import checkpoints
from eightoff.cache.cache import Cache, MemoryCache, NearCache, seal, unseal
from eightoff.cache.keys import answer_key, release
from eightoff.cache.redis_cache import RedisCache
from eightoff.cores import cores
from eightoff.engine.game import Game
from eightoff.server.allowances import DAY, MINUTE, Allowance, Balance
from eightoff.server.clients import SERVICE, LinkedPlayers
from eightoff.server.meter import Meter, current_meter
from eightoff.server.metrics import Metrics
from eightoff.server.searches import Effort
from eightoff.server.slots import RETRY_SECONDS, Busy, Slots
from eightoff.server.turns import Turns
from eightoff.settings import Settings
from eightoff.site.site import Site

Answer = dict[str, Any]
T = TypeVar("T")

_FREE_FAIR_PLAY_NODES = 100_000


class Runtime:
    """Built before gunicorn forks, so nothing here may hold a connection until it is used."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        # Now, while the files on disk are still the code that is running, and not in each worker.
        release()
        redis = RedisCache(settings.redis_url) if settings.redis_url else None
        self.cache: Cache = redis or MemoryCache()
        self._positions = NearCache(redis) if redis else self.cache
        self.site = Site(settings, self._answer_unless_busy)
        self.metrics = Metrics()
        self.linked_players = LinkedPlayers(self.site)
        points = settings.rate_limit
        self.rate_limit = Allowance(MINUTE, points, settings.operator_rate_limit, redis)
        self.storage_limit = Allowance(DAY, points and settings.storage_limit, None, redis)
        self.turns = Turns()
        searches = settings.searches or cores()
        self._slots = Slots(searches, settings.searches_per_worker or searches)

    def store_bytes(self, size: int) -> None:
        """Call before storing about `size` more bytes. It raises a 429 if the client may not today.

        They are charged only if the request succeeds.
        """
        if (meter := current_meter.get()) is None:
            return
        meter.stored_bytes += size
        balance = self.storage_limit.balance(meter.client)
        if balance and meter.stored_bytes > balance.remaining:
            limit = f"One address or account may store {balance.limit / 1e6:,g} MB of games a day"
            raise over_limit(f"{limit}, and this would pass it. Try after 00:00 UTC.", balance)

    def replay(self, reference: GameReference) -> Game:
        game, history = reference.start(), reference.history
        skipped = checkpoints.replay(self._positions, game, history, reference.notation)
        if len(history) >= checkpoints.SPACING:
            self.metrics.looked_up("position", hit=skipped > 0)
        return game

    def answer(self, question: object, search: Callable[[], Answer], free_nodes: int) -> Answer:
        """The solver's answer to a question, from the cache or else from `search`.

        It raises a 503 Problem when the solver is busy. Outside a request no one is charged.
        """
        key = answer_key(question)
        found: Answer | None = unseal(key, self.cache.get([key])[0])
        self.metrics.looked_up("answer", hit=found is not None)
        if found is not None:
            return found
        found = self.search(search, free_nodes)
        self.cache.put({key: seal(key, found)})
        return found

    def search(self, search: Callable[[], T], free_nodes: int) -> T:
        """Run the solver on the client's account. Past `free_nodes` it needs a slot."""
        effort = Effort(self._slots, current_meter.get() or Meter(SERVICE), free_nodes)
        try:
            with effort.metering():
                return search()
        except Busy:
            self.metrics.shed.inc()
            detail = "The solver is busy with other large searches."
            raise unavailable(detail, RETRY_SECONDS) from None
        finally:
            self.metrics.solver_nodes.inc(effort.nodes)

    def _answer_unless_busy(self, question: object, search: Callable[[], Answer]) -> Answer | None:
        """For the checks of fair play, which can be made later."""
        try:
            return self.answer(question, search, _FREE_FAIR_PLAY_NODES)
        except Problem:
            return None


def over_limit(detail: str, balance: Balance) -> Problem:
    return Problem(429, "rate_limited", detail, headers={"Retry-After": str(balance.seconds_left)})


def runtime() -> Runtime:
    found: Runtime = current_app.extensions["eightoff"]
    return found
