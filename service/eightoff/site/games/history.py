"""A player's games, newest first."""

from sqlalchemy import Connection, select

from eightoff.database.tables import game, tournament
from eightoff.site import clock, cursors
from eightoff.site.model import RankedGame


def page(
    db: Connection, player_id: str, limit: int, cursor: str | None, *, everything: bool
) -> tuple[list[RankedGame], str | None]:
    """Without `everything`, only what anyone may know of: no open game, and none of a race."""
    query = select(game).where(game.c.player_id == player_id, game.c.outcome != "deleted")
    if not everything:
        in_race = select(tournament).where(
            tournament.c.id == game.c.tournament_id, tournament.c.private
        )
        finished = (game.c.outcome != "open") | (game.c.ended_at < clock.now())
        query = query.where(finished, ~in_race.exists())
    order = game.c.started_at, game.c.id
    rows, next_cursor = cursors.latest_first(db, player_id, query, order, limit, cursor)
    return [RankedGame(**row._asdict()) for row in rows], next_cursor
