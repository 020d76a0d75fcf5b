"""Deleted players: the little that is kept of them, and erasing the rest."""

from sqlalchemy import Connection, select

from eightoff.database import tables
from eightoff.database.statements import add_new, lock
from eightoff.database.tables import departure
from eightoff.site import clock, player_rows
from eightoff.site.boards import entries
from eightoff.site.errors import NotFound
from eightoff.site.feed import events
from eightoff.site.model import ID, Departure, Player
from eightoff.site.signing import Signer, Token

ORPHANED_RACE = "Race"


def look_up(db: Connection, player_id: str) -> Departure | None:
    row = ID.fullmatch(player_id) and db.execute(select(departure).filter_by(id=player_id)).first()
    return Departure(**row._asdict()) if row else None


def find(db: Connection, player_id: str) -> Departure:
    if found := look_up(db, player_id):
        return found
    raise NotFound("There is no such player.")


def of_player(signer: Signer, player: Player, at: clock.Instant) -> Departure:
    account = None if player.external_id is None else signer.hash_account(player.external_id)
    standing = player.managed, player.banned, player.moderated_at
    return Departure(player.id, at, player.generation, account, *standing)


def is_last_token(db: Connection, token: Token) -> bool:
    """Whether this is the token with which a deleted player could have deleted themselves."""
    gone = look_up(db, token.player_id)
    return gone is not None and not gone.managed and gone.generation == token.generation


def delete(db: Connection, signer: Signer, player: Player) -> None:
    """Remove a player with all that is theirs. Their `external_id` is free again."""
    events.announce(db, "player.deleted", player)
    depart(db, of_player(signer, player, clock.now()))


def depart(db: Connection, gone: Departure) -> None:
    # Two who follow each other would each delete one of those rows, and wait for the other.
    lock(db, "departures")
    entries.withdraw(db, gone.id)
    # Their friends may race on, but not under a name that they chose.
    races = tables.tournament.update().filter_by(maker_id=gone.id)
    db.execute(races.values(name=ORPHANED_RACE, edited_at=gone.at))
    db.execute(tables.player.delete().filter_by(id=gone.id))
    add_new(db, departure, [vars(gone)])


def set_banned(db: Connection, gone: Departure, banned: bool, at: clock.Instant) -> None:
    db.execute(departure.update().filter_by(id=gone.id).values(banned=banned, moderated_at=at))


def erase(db: Connection, player_id: str) -> None:
    """Forget a deleted player's names and `external_id`, and those their account had before."""
    last = find(db, player_id)
    before = player_rows.departures_of(db, last.account) if last.account else [last]
    ids = [each.id for each in before if each.at <= last.at]
    db.execute(departure.update().where(departure.c.id.in_(ids)).values(erased=True))
    events.anonymise(db, ids)
