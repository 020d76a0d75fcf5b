"""Whom a player follows."""

from sqlalchemy import Connection

from eightoff.api import shown
from eightoff.api.http import credentials
from eightoff.api.http.operations import Json, Operation, Reply
from eightoff.api.routes.players.area import area
from eightoff.api.runtime import runtime
from eightoff.api.schemas import examples
from eightoff.api.schemas import players as schemas
from eightoff.site import player_rows
from eightoff.site.model import Player
from eightoff.site.players import following

_ONE = "/players/<id>/following/<followed>"
_OWNER = ("player", "operator")
_ERRORS = (401, 403, 404, 503)
_ROW_BYTES = 200


@area.operation(
    Operation(
        "/players/<id>/following",
        {"GET": "get_following"},
        {200: schemas.Followed},
        errors=_ERRORS,
        security=_OWNER,
        example_reply={"players": [examples.PLAYER]},
    )
)
def get_following(id: str) -> Json:
    """List those whom a player follows. Only they and an operator may."""
    with runtime().site.reading() as db:
        followed = following.followed(db, _follower(db, id).id)
    return {"players": [shown.player(each) for each in followed]}


@area.operation(
    Operation(_ONE, {"PUT": "follow"}, {204: None}, errors=(*_ERRORS, 409), security=_OWNER)
)
def follow(id: str, followed: str) -> Reply:
    """Follow a player. `/leaderboard?following=true` then narrows any board to those followed."""
    runtime().store_bytes(_ROW_BYTES)
    with runtime().site.writing() as db:
        following.follow(db, _follower(db, id, lock=True), credentials.player_id(db, followed))
    return Reply(None, 204)


@area.operation(
    Operation(_ONE, {"DELETE": "unfollow"}, {204: None}, errors=_ERRORS, security=_OWNER)
)
def unfollow(id: str, followed: str) -> Reply:
    """Stop following a player."""
    with runtime().site.writing(deleting=True) as db:
        following.unfollow(db, _follower(db, id, lock=True), credentials.player_id(db, followed))
    return Reply(None, 204)


def _follower(db: Connection, given: str, lock: bool = False) -> Player:
    return player_rows.find(db, credentials.own_id(db, given), lock=lock)
