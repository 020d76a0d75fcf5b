"""Which tournaments there are."""

from collections.abc import Iterable
from typing import Literal

from sqlalchemy import Connection, select, union

from eightoff.database.statements import batches
from eightoff.database.tables import game, tournament
from eightoff.site import clock, cursors
from eightoff.site.errors import NotFound
from eightoff.site.game_rows import PENDING
from eightoff.site.model import GRACE, ID, Status, Tournament

Lock = Literal["shared", "alone"] | None


def look_up(db: Connection, tournament_id: str, lock: Lock = None) -> Tournament | None:
    """While it is locked in either way, no one else edits it."""
    query = select(tournament).filter_by(id=tournament_id, deleted=False)
    if lock:
        query = query.with_for_update(read=lock == "shared", key_share=lock == "alone")
    row = ID.fullmatch(tournament_id) and db.execute(query).first()
    return Tournament(**row._asdict()) if row else None


def find(
    db: Connection, tournament_id: str, lock: Lock = None, field: str | None = None
) -> Tournament:
    """`field` is the request's that named it, if any did."""
    if found := look_up(db, tournament_id.strip(), lock):
        return found
    raise NotFound("There is no such tournament.", field)


def by_id(db: Connection, ids: Iterable[str | None]) -> dict[str, Tournament]:
    """Even those that were deleted."""
    return {
        row.id: Tournament(**row._asdict())
        for some in batches([each for each in set(ids) if each])
        for row in db.execute(select(tournament).where(tournament.c.id.in_(some)))
    }


def page(
    db: Connection, status: Status | None, of_player: str | None, limit: int, cursor: str | None
) -> tuple[list[Tournament], str | None]:
    """The public ones, or else those that a player made or entered. The last to end comes first."""
    query, now = select(tournament).filter_by(deleted=False), clock.now()
    if of_player:
        made = select(tournament.c.id).filter_by(maker_id=of_player)
        entered = select(game.c.tournament_id).filter_by(player_id=of_player)
        own = union(made, entered.where(game.c.tournament_id.is_not(None)))
        query = query.where(tournament.c.id.in_(own))
    else:
        query = query.filter_by(private=False)
    if status == "ended":
        query = query.where(tournament.c.ends_at <= now)
    elif status:
        started = tournament.c.starts_at <= now
        query = query.where(
            tournament.c.ends_at > now, started if status == "running" else ~started
        )
    order = tournament.c.ends_at, tournament.c.id
    rows, next_cursor = cursors.latest_first(db, "tournaments", query, order, limit, cursor)
    return [Tournament(**row._asdict()) for row in rows], next_cursor


def is_final(db: Connection, asked: Tournament) -> bool:
    """Whether only moderation can still change its standings."""
    if clock.now() < asked.ends_at + GRACE:
        return False
    unchecked = select(game.c.tournament_id).where(PENDING, game.c.ended_at <= asked.ends_at)
    return asked.id not in db.scalars(unchecked).all()
