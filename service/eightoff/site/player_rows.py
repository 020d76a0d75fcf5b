"""Finding players, and signing them in."""

from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, bindparam, select

from eightoff.database.database import Database
from eightoff.database.tables import departure, player
from eightoff.site.errors import BadToken, Forbidden, NotFound
from eightoff.site.jobs import later
from eightoff.site.model import ID, Departure, Player
from eightoff.site.signing import Token

REVOKED = "This token has been revoked, or its player deleted."

_BY_ID = select(player).where(player.c.id == bindparam("id"))
# This lock does not keep others from following them.
_LOCKED = _BY_ID.with_for_update(key_share=True)


def look_up(db: Connection, player_id: str, *, lock: bool = False) -> Player | None:
    """With `lock`, no other request changes the player or their games until this one ends."""
    if not ID.fullmatch(player_id):
        return None
    row = db.execute(_LOCKED if lock else _BY_ID, {"id": player_id}).first()
    return Player(**row._asdict()) if row else None


def find(db: Connection, player_id: str, *, lock: bool = False) -> Player:
    if found := look_up(db, player_id, lock=lock):
        return found
    raise NotFound("There is no such player.")


def of_account(db: Connection, external_id: str, *, lock: bool = False) -> Player | None:
    query = select(player).where(player.c.external_id == external_id)
    row = db.execute(query.with_for_update(key_share=True) if lock else query).first()
    return Player(**row._asdict()) if row else None


def departures_of(db: Connection, account: str) -> list[Departure]:
    """Every deleted player that a host's account has been, oldest first."""
    rows = db.execute(select(departure).filter_by(account=account).order_by(departure.c.at))
    return [Departure(**row._asdict()) for row in rows]


def sign_in(db: Connection, token: Token, *, lock: bool = False) -> Player:
    found = look_up(db, token.player_id, lock=lock)
    if found is None or found.generation != token.generation:
        raise BadToken(REVOKED)
    if found.replaced_generation is not None:
        later(db, note_token_given, token)
    return found


def note_token_given(database: Database, token: Token) -> None:
    """The token that this one replaced may no longer ask for another."""
    holder = player.update().filter_by(id=token.player_id, generation=token.generation)
    with database.writing() as db:
        db.execute(holder.values(replaced_generation=None))


def change(db: Connection, who: Player, **values: Any) -> Player:
    if (changed := replace(who, **values)) != who:
        db.execute(player.update().where(player.c.id == who.id).values(values))
    return changed


def unless_banned(who: Player) -> Player:
    if who.banned:
        raise Forbidden(
            "This player is banned from ranked play. The site's operator can lift that."
        )
    return who
