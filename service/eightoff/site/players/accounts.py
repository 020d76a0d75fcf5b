"""Signing up, linking an account, new tokens, and bans."""

from sqlalchemy import Connection

from eightoff.database import tables
from eightoff.database.statements import lock
from eightoff.site import clock, player_rows
from eightoff.site.boards import counting
from eightoff.site.errors import BadToken, Conflict
from eightoff.site.model import Kind, Player, new_id
from eightoff.site.players import departures
from eightoff.site.signing import Signer, Token


def sign_up(db: Connection, name: str, kind: Kind, managed: bool = False) -> Player:
    player = Player(new_id(), name, kind, clock.now(), managed=managed)
    db.execute(tables.player.insert(), vars(player))
    return player


def sign_in_account(
    db: Connection, signer: Signer, external_id: str, name: str, kind: Kind, managed: bool | None
) -> tuple[Player, bool]:
    """An account's player, and whether they are new. A managed one takes the name."""
    if known := _holder(db, external_id):
        if managed or known.managed:
            known = player_rows.change(db, known, name=name, managed=True)
        return known, False
    return _give(db, signer, sign_up(db, name, kind), external_id, managed), True


def link(
    db: Connection, signer: Signer, player_id: str, external_id: str, managed: bool | None
) -> Player:
    """Make a guest an account's player, with all their games. Linking twice changes nothing."""
    holder, guest = _holder(db, external_id), player_rows.find(db, player_id, lock=True)
    if guest.external_id == external_id:
        return guest
    if holder:
        raise Conflict("Another player has this external_id.")
    if guest.external_id is not None:
        raise Conflict("This player has another external_id already.")
    return _give(db, signer, guest, external_id, managed)


def replace_token(db: Connection, player_id: str, by: Token | None) -> Player:
    """Revoke all a player's tokens. `by` is their own, if it is they who ask.

    If the database takes the change but does not say so, that token must still be able to ask
    again. So it is spared for this alone, until `player_rows.note_token_given`.
    """
    if by is None:
        player = player_rows.find(db, player_id, lock=True)
    elif (found := player_rows.look_up(db, player_id, lock=True)) and by.generation in (
        found.generation,
        found.replaced_generation,
    ):
        player = found
    else:
        raise BadToken(player_rows.REVOKED)
    spared = by.generation if by else None
    return player_rows.change(
        db, player, generation=player.generation + 1, replaced_generation=spared
    )


def set_banned(db: Connection, player_id: str, banned: bool) -> None:
    """For a deleted player, it decides how their account's next player starts."""
    if (player := player_rows.look_up(db, player_id, lock=True)) is None:
        departures.set_banned(db, departures.find(db, player_id), banned, clock.now())
    elif player.banned != banned:
        counting.recount(
            db, player_rows.change(db, player, banned=banned, moderated_at=clock.now())
        )


def _holder(db: Connection, external_id: str) -> Player | None:
    """No one else can take the account until this transaction ends."""
    lock(db, f"account {external_id}")
    return player_rows.of_account(db, external_id, lock=True)


def _give(
    db: Connection, signer: Signer, player: Player, external_id: str, managed: bool | None
) -> Player:
    player = player_rows.change(db, player, external_id=external_id, managed=managed is not False)
    past = player_rows.departures_of(db, signer.hash_account(external_id))
    if past and past[-1].banned:
        set_banned(db, player.id, True)
        return player_rows.find(db, player.id)
    return player
