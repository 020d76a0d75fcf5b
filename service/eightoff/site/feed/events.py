"""The feed: what happened to scores, in order and without gaps.

Writers commit in any order, so an event is stored with no position. It is given the next one once
it is committed, under a lock that no writer of scores takes.
"""

import zlib
from collections.abc import Collection, Iterator
from itertools import count, repeat
from typing import Any, Literal

from sqlalchemy import Connection, Row, bindparam, func, select

from eightoff.database.database import Database
from eightoff.database.statements import is_postgres, lock
from eightoff.database.tables import event, mention, site
from eightoff.site import clock
from eightoff.site.errors import Conflict
from eightoff.site.model import Player, RankedGame

EventType = Literal["score.created", "score.deleted", "player.deleted"]
Event = dict[str, Any]

ERASED = {"name": "", "external_id": None}
SCORE_COLUMNS = (
    *("variant", "deal", "date", "moves", "time_ms", "achievements", "flagged", "at"),
    *("signals", "pending", "tournament", "round"),
)

_POSITION_DIGITS = 12
MAX_POSITION = 10**_POSITION_DIGITS - 1

# An event of format 1 has no signals, and a game outside a tournament has no round.
_LEFT_OUT_IF_NULL = ("signals", "pending", "tournament", "round")
_AT_ONCE = 2000
_EVENTS = select(event, *(column for column in mention.c if column.name != "id")).join(mention)
_UNNUMBERED = select(event.c.id).where(event.c.position.is_(None)).order_by(event.c.id)
_LAST = select(func.coalesce(func.max(event.c.position), 0)).where(event.c.position.is_not(None))


def announce(db: Connection, kind: EventType, player: Player, *scores: RankedGame) -> None:
    """An event for each score, or with none for the player."""
    subjects = [_about(score) for score in scores] or [{"subject_id": player.id}]
    add(db, player, *(about | {"type": kind, "timestamp": clock.now()} for about in subjects))


def add(db: Connection, player: Player, *rows: dict[str, Any]) -> None:
    named = {"kind": player.kind, "name": player.name, "external_id": player.external_id}
    mentioned = select(mention.c.id).filter_by(player_id=player.id, **named)
    if (known := db.scalar(mentioned)) is None:
        db.execute(mention.insert(), {"player_id": player.id, **named})
        known = db.scalar(mentioned)
    # SQLite's writers take turns already. Numbering here lets its feed be read on a full disk.
    positions = repeat(None) if is_postgres(db) else count(db.execute(_LAST).scalar_one() + 1)
    placed = [row | {"mention_id": known, "position": next(positions)} for row in rows]
    db.execute(event.insert(), placed)


def anonymise(db: Connection, player_ids: Collection[str]) -> None:
    db.execute(mention.update().where(mention.c.player_id.in_(player_ids)).values(ERASED))


def number(db: Connection) -> int:
    """Give positions to some of the events that have none. Returns how many."""
    lock(db, "feed")
    ids, last = db.scalars(_UNNUMBERED.limit(_AT_ONCE)).all(), db.execute(_LAST).scalar_one()
    if rows := [{"event": id, "position": position} for position, id in enumerate(ids, last + 1)]:
        db.execute(event.update().where(event.c.id == bindparam("event")), rows)
    return len(rows)


def number_waiting(database: Database) -> None:
    """It writes nothing unless an event is waiting."""
    with database.reading() as db:
        if db.scalar(_UNNUMBERED.limit(1)) is None:
            return
    with database.writing() as db:
        number(db)


def length(db: Connection) -> int:
    waiting = select(func.count()).select_from(event).where(event.c.position.is_(None))
    return int(db.execute(_LAST).scalar_one() + db.execute(waiting).scalar_one())


def read(db: Connection, after: int, limit: int) -> list[Event]:
    query = _EVENTS.where(event.c.position > after).order_by(event.c.position).limit(limit)
    return [{"id": _event_id(row), **_describe(row)} for row in db.execute(query)]


def read_after(db: Connection, cursor: str, limit: int) -> list[Event]:
    """The events after the one whose id is `cursor`. Zero is the start."""
    if not int(cursor):
        return read(db, 0, limit)
    position = int(cursor[:_POSITION_DIGITS])
    events = read(db, position - 1, limit + 1) if position else []
    if not events or events[0]["id"] != cursor:
        raise Conflict(
            "This feed has no event with that id, perhaps because it was restored from a backup. "
            "Read it again from the start, and skip the ids that you have seen."
        )
    return events[1:]


def read_all(db: Connection) -> Iterator[Event]:
    """Without their ids, and with those that have no position yet at the end."""
    numbered = _EVENTS.where(event.c.position.is_not(None)).order_by(event.c.position)
    for query in (numbered, _EVENTS.where(event.c.position.is_(None)).order_by(event.c.id)):
        yield from map(_describe, db.execute(query.execution_options(yield_per=_AT_ONCE)))


def delivered(db: Connection) -> int:
    """The relay's cursor: how many events the webhook has accepted."""
    return int(db.execute(select(site.c.delivered)).scalar_one())


def mark_delivered(db: Connection, position: int) -> None:
    """The cursor never moves back, whatever another relay does."""
    db.execute(site.update().where(site.c.delivered < position).values(delivered=position))


def _about(score: RankedGame) -> dict[str, Any]:
    about = {name: getattr(score, name, None) for name in SCORE_COLUMNS}
    about |= {"date": score.date_entered, "at": score.ended_at}
    return about | {"subject_id": score.id, "tournament": score.tournament_id}


def _describe(row: Row[Any]) -> Event:
    data: dict[str, Any] = {"id": row.subject_id}
    if row.type != "player.deleted":
        values = {name: row._mapping[name] for name in SCORE_COLUMNS}
        data |= {k: v for k, v in values.items() if v is not None or k not in _LEFT_OUT_IF_NULL}
        data |= {"date": row.date and row.date.isoformat(), "at": clock.as_text(row.at)}
    player = {"id": row.player_id, "name": row.name, "kind": row.kind}
    data["player"] = player | {"external_id": row.external_id}
    return {"type": row.type, "timestamp": clock.as_text(row.timestamp), "data": data}


def _event_id(row: Row[Any]) -> str:
    """Its position, then a checksum, since a site restored from a backup uses positions again."""
    subject = zlib.crc32(f"{row.type}:{row.subject_id}".encode())
    return f"{row.position:0{_POSITION_DIGITS}}{subject:010}"
