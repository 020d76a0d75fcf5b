"""Signing up, and changing, banning and deleting a player."""

from contextlib import suppress

from sqlalchemy import Connection

from eightoff.api import shown
from eightoff.api.http import credentials
from eightoff.api.http.operations import Json, Operation, Reply
from eightoff.api.http.problems import status_problem
from eightoff.api.routes.players.area import area
from eightoff.api.runtime import runtime
from eightoff.api.schemas import examples
from eightoff.api.schemas import players as schemas
from eightoff.database.errors import DatabaseDown
from eightoff.site import player_rows
from eightoff.site.errors import NotFound
from eightoff.site.model import Player
from eightoff.site.players import accounts, departures
from eightoff.site.signing import Token
from eightoff.site.site import MODERATING_SECONDS

SIGN_UP_BYTES = 20_000
"""Far more than a player takes, so that one address can make only 5,000 a day."""

_OWNER = ("player", "operator")
_OWNER_ERRORS = (401, 403, 404, 503)


@area.operation(
    Operation(
        "/players",
        {"POST": "sign_up"},
        {201: schemas.PlayerWithToken, 200: schemas.PlayerWithToken},
        takes=schemas.SignUpRequestSchema(),
        errors=(401, 403, 503),
        security=("anyone", "operator"),
        example={"name": "Player one"},
        example_reply=examples.PLAYER_WITH_TOKEN,
    )
)
def sign_up(asked: schemas.SignUpRequest) -> Reply:
    """Sign up a player.

    With an operator key and an `external_id` that is already known, this returns that player (200)
    with a token, which is how a host site signs in its own accounts. A managed player takes the
    `name`. Nothing else changes, except that `managed` can be turned on.
    """
    site = runtime().site
    if asked.external_id is not None or asked.managed:
        credentials.require_operator()
    elif not credentials.is_operator():
        if credentials.bearer():
            # A mistyped operator key must not pass for no key at all.
            credentials.player_token()
        if not runtime().settings.signup_open:
            raise status_problem(403, "Sign-up is closed here: only an operator can add players.")
    runtime().store_bytes(SIGN_UP_BYTES)
    with site.writing() as db:
        if asked.external_id is None:
            player, new = accounts.sign_up(db, asked.name, asked.kind, bool(asked.managed)), True
        else:
            account = asked.external_id, asked.name, asked.kind, asked.managed
            player, new = accounts.sign_in_account(db, site.signer, *account)
    return Reply(_with_token(player), 201 if new else 200)


@area.operation(
    Operation(
        "/players",
        {"GET": "find_player"},
        {200: schemas.Account},
        takes=schemas.AccountRequestSchema(),
        errors=_OWNER_ERRORS,
        security=("operator",),
        example={"external_id": "account-42"},
        example_reply=examples.ACCOUNT,
    )
)
def find_player(asked: schemas.AccountRequest) -> Json:
    """Find the player of a host site's account, without creating one."""
    credentials.require_operator()
    with runtime().site.reading() as db:
        if (player := player_rows.of_account(db, asked.external_id)) is None:
            raise NotFound("No player has this external_id.")
    private = {name: getattr(player, name) for name in ("external_id", "managed", "banned")}
    return shown.player(player) | private


@area.operation(
    Operation(
        "/players/<id>",
        {"PATCH": "rename_player"},
        {200: schemas.Player},
        takes=schemas.RenameRequestSchema(),
        errors=(*_OWNER_ERRORS, 409),
        security=_OWNER,
        points=10,
        example={"name": "Player one"},
        example_reply=examples.PLAYER,
    )
)
def rename_player(asked: schemas.RenameRequest, id: str) -> Json:
    """Rename a player, or link a guest to an account.

    With `external_id`, which only an operator may send, the player becomes that account's with all
    their games. It is a 409 if the account has a player, or the player an account.
    """
    site = runtime().site
    if asked.external_id is not None:
        credentials.require_operator()
    with site.writing() as db:
        if asked.external_id is not None:
            accounts.link(
                db, site.signer, credentials.own_id(db, id), asked.external_id, asked.managed
            )
        player = _to_change(db, id)
        return shown.player(player_rows.change(db, player, name=asked.name or player.name))


@area.operation(
    Operation(
        "/players/<id>",
        {"DELETE": "delete_player"},
        {204: None},
        takes=schemas.DeleteRequestSchema(),
        errors=_OWNER_ERRORS,
        security=_OWNER,
        points=10,
    )
)
def delete_player(asked: schemas.DeleteRequest, id: str) -> Reply:
    """Delete a player, with their scores and every board entry.

    Their names and `external_id` go from the feed and from exports too, unless `erase` is false.
    Repeating it is safe, and is how to erase a player who was deleted without that.
    """
    site = runtime().site
    token = None if credentials.is_operator() else credentials.player_token()
    with site.writing(MODERATING_SECONDS, deleting=True) as db:
        # The token of a player who is gone may be retrying, or may have come back to erase them.
        if (
            token
            and id in (credentials.ME, token.player_id)
            and departures.is_last_token(db, token)
        ):
            id = token.player_id
        elif token or not (asked.erase and departures.look_up(db, id)):
            player = _to_change(db, id)
            departures.delete(db, site.signer, player)
            id = player.id
        if asked.erase:
            departures.erase(db, id)
    if asked.erase:
        site.database.scrub()
    return Reply(None, 204)


@area.operation(
    Operation(
        "/players/<id>/token",
        {"POST": "replace_token"},
        {200: schemas.PlayerWithToken},
        errors=_OWNER_ERRORS,
        security=_OWNER,
        points=10,
        example_reply=examples.PLAYER_WITH_TOKEN,
    )
)
def replace_token(id: str) -> Json:
    """Issue a new token, and revoke all the player's earlier ones."""
    site = runtime().site
    own = None if credentials.is_operator() else credentials.player_token()
    with site.writing() as db:
        # Its own token need not be current: see `accounts.replace_token`.
        is_own = own and id in (credentials.ME, own.player_id)
        player_id = own.player_id if own and is_own else credentials.own_id(db, id)
        player = accounts.replace_token(db, player_id, own)
    with suppress(DatabaseDown):
        player_rows.note_token_given(site.database, Token(player.id, player.generation))
    return _with_token(player)


def _ban_operation(method: str, name: str) -> Operation:
    path, errors = "/players/<id>/ban", _OWNER_ERRORS
    return Operation(path, {method: name}, {204: None}, errors=errors, security=("operator",))


@area.operation(_ban_operation("PUT", "ban_player"))
def ban_player(id: str) -> Reply:
    """Ban a player.

    They leave every board and statistic, and may not play ranked games. With an `external_id`, the
    ban outlasts deleting or erasing them.
    """
    return _set_banned(id, banned=True)


@area.operation(_ban_operation("DELETE", "lift_ban"))
def lift_ban(id: str) -> Reply:
    """Lift a ban, which puts all the player's results back."""
    return _set_banned(id, banned=False)


def _set_banned(player_id: str, banned: bool) -> Reply:
    credentials.require_operator()
    with runtime().site.writing(MODERATING_SECONDS, deleting=banned) as db:
        accounts.set_banned(db, player_id, banned)
    return Reply(None, 204)


def _to_change(db: Connection, given: str) -> Player:
    player = player_rows.find(db, credentials.own_id(db, given), lock=True)
    if player.managed and not credentials.is_operator():
        raise status_problem(403, "This player's site manages their account: change it there.")
    return player


def _with_token(player: Player) -> Json:
    token = runtime().site.signer.sign(Token(player.id, player.generation))
    return shown.player(player) | {"token": token}
