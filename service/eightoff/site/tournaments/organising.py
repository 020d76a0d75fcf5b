"""Making, editing and deleting tournaments and races."""

import datetime as dt
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, func, select

from eightoff.database.statements import put
from eightoff.database.tables import game, tournament
from eightoff.engine.variants import Variant
from eightoff.site import clock
from eightoff.site.errors import BadField, Conflict
from eightoff.site.model import Tournament
from eightoff.solver import catalog

RACE_ROUNDS = 10
RACE_ATTEMPTS = 10
RACE_DAYS = 7
RACE_PLAYERS = 10
MAX_RACE_PLAYERS = 50
MAX_RACES = 5
"""That one player has made, and that have not ended."""


def draw_deals(variant: Variant, rounds: int, difficulty: str | None) -> list[int]:
    """Winnable, and all different."""
    deals: dict[int, None] = {}
    while len(deals) < rounds:
        deals[catalog.random_deal(variant, difficulty)] = None
    return list(deals)


def check_no_daily(variant: Variant, deals: list[int]) -> None:
    """A race's deals are hidden, so a friend could not see that it would make a daily a retry."""
    today = clock.as_date(clock.now())
    for date in (today + dt.timedelta(days) for days in range(-1, 366)):
        if (deal := catalog.daily_deal(variant, date)) in deals:
            raise BadField(
                "deals", f"Deal {deal} is the daily of {date}, which a race would spoil."
            )


def create(db: Connection, new: Tournament) -> Tournament:
    """If the database took its `request` before but did not say so, that one is the answer."""
    earlier = select(tournament).filter_by(request=new.request, deleted=False)
    if row := db.execute(earlier).first():
        return Tournament(**row._asdict())
    _check(new)
    if new.maker_id:
        made = select(func.count()).select_from(tournament).filter_by(maker_id=new.maker_id)
        running = made.filter_by(deleted=False).where(tournament.c.ends_at > clock.now())
        if db.execute(running).scalar_one() >= MAX_RACES:
            raise Conflict(
                f"You have {MAX_RACES} races that have not ended, which is the most that a player "
                "may have. Wait for one to end, or delete one."
            )
    put(db, tournament, [vars(new)])
    return new


def note_answered(db: Connection, made: Tournament) -> None:
    """From now on, the same request makes another."""
    db.execute(tournament.update().filter_by(id=made.id).values(request=None))


def edit(db: Connection, old: Tournament, changes: dict[str, Any]) -> Tournament:
    """The name at any time, anything before it starts, and a later end while it runs."""
    now, changes = (
        clock.now(),
        {k: v for k, v in changes.items() if not _same(k, v, getattr(old, k))},
    )
    status = old.status(now)
    for name in changes if status != "upcoming" else ():
        if name != "name" and status == "ended":
            raise Conflict("This tournament has ended, so only its name can change.")
        if name not in ("name", "ends_at"):
            raise Conflict(f"This tournament has started, so its {name} can no longer change.")
        if name == "ends_at" and changes[name] < old.ends_at:
            raise Conflict("This tournament has started, so it can only be made to end later.")
    if not changes:
        return old
    new = replace(old, **changes, edited_at=now)
    if changes.keys() != {"name"}:
        _check(new)
    put(db, tournament, [vars(new)])
    if "ends_at" in changes:
        _expire_rounds(db, new, new.ends_at)
    return new


def delete(db: Connection, old: Tournament) -> None:
    """Its games stay in their players' histories. Its row stays, so no import brings it back."""
    db.execute(tournament.update().filter_by(id=old.id).values(deleted=True))
    _expire_rounds(db, old, min(old.ends_at, clock.now()))


def _same(field: str, new: Any, old: Any) -> bool:
    """A time that is sent back as it was shown has lost its microseconds."""
    return bool(clock.as_text(new) == clock.as_text(old) if field.endswith("_at") else new == old)


def _expire_rounds(db: Connection, of: Tournament, at: clock.Instant) -> None:
    db.execute(game.update().filter_by(tournament_id=of.id, outcome="open").values(ended_at=at))


def _check(new: Tournament) -> None:
    if new.ends_at <= new.starts_at:
        starts = clock.as_text(new.starts_at)
        raise BadField("ends_at", f"It must end after it starts, at {starts}.")
    if not new.private:
        if new.max_players:
            raise BadField("max_players", "Only a race has a limit on players: add private.")
        return
    if len(new.deals) > RACE_ROUNDS:
        raise BadField("rounds", f"A race may have {RACE_ROUNDS} rounds, not {len(new.deals):,}.")
    if new.attempts > RACE_ATTEMPTS:
        raise BadField("attempts", f"A race may allow {RACE_ATTEMPTS} attempts at most.")
    if new.ends_at - new.starts_at > RACE_DAYS * clock.DAY:
        raise BadField("ends_at", f"A race may last {RACE_DAYS} days at most.")
    if new.ends_at <= (now := clock.now()):
        raise BadField("ends_at", f"A race must end after now, which is {clock.as_text(now)}.")
