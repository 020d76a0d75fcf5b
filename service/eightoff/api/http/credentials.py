"""Who is asking: an operator, a player, or anyone."""

import hashlib
import hmac
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from flask import request
from sqlalchemy import Connection

from eightoff.api.http.problems import status_problem
from eightoff.api.runtime import runtime
from eightoff.site import player_rows
from eightoff.site.errors import BadToken
from eightoff.site.model import Player
from eightoff.site.signing import Token

ME = "me"


def bearer() -> str | None:
    """The credentials sent, if any."""
    header = request.headers.get("Authorization", "")
    match header.split():
        case []:
            return None
        case [scheme, credentials] if scheme.lower() == "bearer":
            return credentials
    raise BadToken("Write the Authorization header as 'Bearer', a space, and the token or key.")


def operator_key() -> str | None:
    """A digest of the operator key that was sent, if one was."""
    if (sent := bearer()) is None:
        return None
    # Digests are all one length, so that not even a key's length shows in the time taken.
    digest = hashlib.sha256(sent.encode("latin-1", "replace")).digest()
    keys = (key.encode(errors="surrogateescape") for key in runtime().settings.api_keys)
    matches = sum(hmac.compare_digest(digest, hashlib.sha256(key).digest()) for key in keys)
    return digest.hex() if matches else None


def is_operator() -> bool:
    return operator_key() is not None


def player_token() -> Token:
    """It is this site's, but only the database knows whether it has been revoked."""
    if is_operator():
        raise status_problem(403, "An operator key cannot play: use a player's token.")
    if (token := bearer()) is None:
        raise BadToken("Sign in: send a player's token as 'Authorization: Bearer …'.")
    return runtime().site.signer.read_token(token)


def signed_in(db: Connection, *, lock: bool = False) -> Player:
    return player_rows.sign_in(db, player_token(), lock=lock)


@contextmanager
def playing() -> Iterator[tuple[Connection, Player]]:
    """A transaction to write in, for a player who is not banned. They are locked until it ends."""
    token = player_token()
    with runtime().site.writing() as db:
        yield db, player_rows.unless_banned(player_rows.sign_in(db, token, lock=True))


def player_id(db: Connection, given: str) -> str:
    """`me` stands for the token's player."""
    return signed_in(db).id if given == ME else given


def require_operator() -> None:
    if is_operator():
        return
    if bearer() is None:
        raise BadToken("This needs an operator key, sent as 'Authorization: Bearer …'.")
    player_token()
    raise status_problem(403, "Only an operator may do this.")


def own_id(db: Connection, given: str) -> str:
    """A player's id, on a route that is only for that player and an operator."""
    if is_operator() and given != ME:
        return given
    if given not in (ME, own := signed_in(db).id):
        raise status_problem(403, "Only this player or an operator may do this.")
    return own


class Viewer(NamedTuple):
    """Who is looking, on a route that anyone may call with any header."""

    id: str | None = None
    operator: bool = False

    def may_see(self, owner_id: str) -> bool:
        return self.operator or self.id == owner_id


def viewer(db: Connection) -> Viewer:
    with suppress(BadToken):
        if is_operator():
            return Viewer(operator=True)
        return Viewer(signed_in(db).id)
    return Viewer()


def note_help(variant: str, deal: int | None) -> bool:
    """Note that the token's player had help on a deal. False if no player's token was sent."""
    try:
        token = runtime().site.signer.read_token(bearer() or "")
    except BadToken:
        return False
    if deal:
        runtime().site.note_help(token, variant, deal, runtime().store_bytes)
    return True
