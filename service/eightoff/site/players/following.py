"""Whom each player follows. Those who are deleted drop out, and so do the banned while they are."""

from sqlalchemy import Connection, select

from eightoff.database.statements import add_new
from eightoff.database.tables import following, player
from eightoff.site.errors import BadField, Conflict, NotFound
from eightoff.site.model import ID, Player

MAX_FOLLOWED = 200


def followed(db: Connection, player_id: str) -> list[Player]:
    """By name."""
    # Not a join, which PostgreSQL may plan as a scan of every player if a few are much followed.
    ids = db.scalars(select(following.c.followed_id).filter_by(player_id=player_id)).all()
    rows = db.execute(select(player).where(player.c.id.in_(ids), ~player.c.banned))
    found = [Player(**row._asdict()) for row in rows]
    return sorted(found, key=lambda each: (each.name.casefold(), each.id))


def follow(db: Connection, follower: Player, followed_id: str) -> None:
    """Following someone twice changes nothing."""
    if followed_id == follower.id:
        raise BadField("id", "You cannot follow yourself. You are on your own boards already.")
    # The lock keeps them from being deleted meanwhile.
    other = select(player.c.id).filter_by(id=followed_id, banned=False)
    if not (
        ID.fullmatch(followed_id) and db.scalar(other.with_for_update(read=True, key_share=True))
    ):
        raise NotFound("There is no such player.")
    already = [each.id for each in followed(db, follower.id)]
    if followed_id not in already and len(already) >= MAX_FOLLOWED:
        raise Conflict(f"You may follow {MAX_FOLLOWED} players at most. Stop following one first.")
    add_new(db, following, [{"player_id": follower.id, "followed_id": followed_id}])


def unfollow(db: Connection, follower: Player, followed_id: str) -> None:
    if not ID.fullmatch(followed_id):
        raise NotFound("There is no such player.")
    db.execute(following.delete().filter_by(player_id=follower.id, followed_id=followed_id))
