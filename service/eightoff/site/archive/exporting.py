"""Everything in a database, as an export's items. One transaction sees it all at one instant."""

from collections.abc import Iterator, Mapping
from typing import Any

from sqlalchemy import Connection, Select, Table, select

from eightoff.database import tables
from eightoff.database.migrations import FORMAT
from eightoff.site import secret
from eightoff.site.archive.schemas import LINES, Item
from eightoff.site.feed import events

_OWN_TABLES = {
    "help": tables.help,
    "following": tables.following,
    "try": tables.puzzle_try,
    "rating": tables.player_rating,
}

_OTHER_TABLES = {
    "tournament": tables.tournament,
    "departure": tables.departure,
    "puzzle": tables.puzzle_rating,
    "line": tables.line,
}


def export(db: Connection, mark: str | None = None) -> Iterator[Item]:
    """`mark` is the secret's, in case the database knows of none."""
    yield "header", {"version": FORMAT, "secret": [mark, *secret.stored_marks(db)][-1]}
    games = select(tables.game).order_by(*tables.game.c["ended_at", "started_at", "id"])
    for player in _rows(db, _in_order(tables.player)):
        yield _item("player", player)
        yield from map(_game, _rows(db, games.filter_by(player_id=player["id"])))
        for kind, table in _OWN_TABLES.items():
            own = db.execute(_in_order(table).filter_by(player_id=player["id"])).mappings()
            yield from (_item(kind, row) for row in own)
    for kind, table in _OTHER_TABLES.items():
        yield from (_item(kind, row) for row in _rows(db, _in_order(table)))
    yield from (("event", event) for event in events.read_all(db))
    yield "relay", {"delivered": events.delivered(db)}


def _in_order(table: Table) -> Select[Any]:
    return select(table).order_by(*table.primary_key)


def _rows(db: Connection, query: Select[Any]) -> Iterator[Mapping[Any, Any]]:
    return iter(db.execute(query.execution_options(yield_per=1000)).mappings())


def _item(kind: str, row: Mapping[Any, Any]) -> Item:
    """The columns that the line has, without those that are null."""
    return kind, {name: row[name] for name in LINES[kind].fields if row.get(name) is not None}


def _game(row: Mapping[Any, Any]) -> Item:
    game = dict(row) | {"history": row["history"] or None}
    if row["tournament_id"]:
        game["round"] = {"tournament": row["tournament_id"], "number": row["round"]}
    if row["outcome"] == "won":
        names = "history", "achievements", "flagged", "time_ms", "signals", "pending"
        game["score"] = {name: game.pop(name) for name in names if row[name] is not None}
    return _item("game", game)
