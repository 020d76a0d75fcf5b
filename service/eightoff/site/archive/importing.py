"""Merges an export into a database: it checks the whole of it first, and then writes in batches."""

import pickle
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, suppress
from itertools import chain
from typing import IO, Any

from sqlalchemy import Connection

from eightoff.database import tables
from eightoff.database.statements import is_postgres
from eightoff.site import player_rows, secret
from eightoff.site.archive.merging import Merge, Own
from eightoff.site.archive.schemas import OWN, Item
from eightoff.site.errors import BadArchive
from eightoff.site.model import Departure, Player
from eightoff.site.players import departures
from eightoff.site.signing import Signer

Begin = Callable[[], AbstractContextManager[Connection]]
"""Gives a transaction to write in."""

_BATCH_SECONDS = 0.25
"""A running service's writers may have to wait for a batch."""


def import_items(
    begin: Begin, signer: Signer, items: Iterator[Item], say: Callable[[str], None]
) -> tuple[Counter[str], list[str]]:
    """Returns how many of each kind were new, and the marks of the secrets that it had."""
    _, header = next(items)
    with ExitStack() as files:
        # An export may be larger than memory, and standard input cannot be read twice.
        spools: dict[str, IO[bytes]] = defaultdict(
            lambda: files.enter_context(tempfile.TemporaryFile())
        )
        departed = _check(items, signer, spools, say)

        def each(kind: str, work: Callable[[Connection, Any], object], doing: str) -> None:
            values, done = _unspool(spools[kind]), 0
            for first in values:
                with begin() as db:
                    deadline = time.monotonic() + _BATCH_SECONDS
                    for value in chain([first], values):
                        work(db, value)
                        done += 1
                        if time.monotonic() > deadline:
                            break
                say(f"{doing}: {done:,} so far.")

        each("player", _check_account, "Comparing accounts")
        with begin() as db:
            merge = Merge(db, signer, header["version"], departed)
        # Departures come first, since they free accounts that the export's players may hold.
        each("departure", merge.departure, "Storing deleted players")
        each("player", merge.player, "Storing players")
        each("tournament", merge.tournament, "Storing tournaments")
        each("puzzle", merge.puzzle, "Storing puzzles' ratings")
        each("line", merge.line, "Storing lines")
        each("own", merge.own, "Storing players' games")
        each("event", merge.event, "Storing events")
        each("relay", merge.relay, "Storing the relay's cursor")
    marks = header.get("secrets") or [header.get("secret")]
    marks = [mark for mark in marks if isinstance(mark, str) and mark.isascii() and mark.isalnum()]
    with begin() as db:
        if not secret.stored_marks(db):
            secret.store_marks(db, marks)
        if is_postgres(db):
            # Until autovacuum came round, the planner would take them for empty.
            db.exec_driver_sql(f"ANALYZE {', '.join(tables.metadata.tables)}")
    return merge.added, marks


def _check(
    items: Iterator[Item], signer: Signer, spools: dict[str, IO[bytes]], say: Callable[[str], None]
) -> set[str]:
    """Sorts the items into spools by kind. Returns the ids of the players who were deleted."""
    departed: dict[str, Departure] = {}
    tournaments, entered = set(), set()
    own: Own | None = None

    def keep(kind: str, value: object) -> None:
        pickle.dump(value, spools[kind])

    for count, (kind, value) in enumerate(items, 1):
        say(f"Checking: {count:,} lines so far.")
        if kind in OWN:
            if own is None:
                raise BadArchive(f"A line of the type {kind} does not follow a player.")
            if kind == "game":
                value, mark = value
                entered.add(value.tournament_id)
                if mark:
                    keep("line", {"fingerprint": mark, "player_id": own.id, "at": value.ended_at})
                    own.marks[value.id] = mark
            own.lines[kind].append(value)
            continue
        if own:
            keep("own", own)
        own = Own(value.id, defaultdict(list), {}) if kind == "player" else None
        if kind == "departure":
            departed[value.id] = value
            continue
        if kind == "tournament":
            tournaments.add(value.id)
        elif kind == "event" and value[1]["type"] == "player.deleted":
            # This event is all that format 1 kept of a deleted player.
            gone = departures.of_player(signer, value[0], value[1]["timestamp"])
            departed.setdefault(gone.id, gone)
        keep(kind, value)
    if own:
        keep("own", own)
    if missing := entered - tournaments - {None}:
        raise BadArchive(f"It has a game of tournament {min(missing)}, but not that tournament.")
    for gone in departed.values():
        keep("departure", gone)
    return set(departed)


def _check_account(db: Connection, player: Player) -> None:
    here = player.external_id and player_rows.of_account(db, player.external_id)
    if here and here.kind != player.kind:
        raise BadArchive(
            f"The account of {player.kind} {player.id} belongs here to {here.kind} {here.id}: "
            "delete one of the two players."
        )


def _unspool(spool: IO[bytes]) -> Iterator[Any]:
    spool.seek(0)
    with suppress(EOFError):
        while True:
            yield pickle.load(spool)
