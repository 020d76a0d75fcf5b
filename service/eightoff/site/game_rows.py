"""Reading and writing the rows of games."""

from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, literal_column, select

from eightoff.database import statements
from eightoff.database.tables import game
from eightoff.engine.game import Game
from eightoff.site.clock import Instant
from eightoff.site.errors import NotFound
from eightoff.site.model import ID, RankedGame

# Spelt as the partial indexes spell them, or SQLite would not see that they apply.
UNWON = game.c.outcome != literal_column("'won'")
PENDING = game.c.pending == literal_column("true")

_BY_ID = select(game).where(game.c.id == bindparam("id"))
_CHANGE = game.update().where(game.c.id == bindparam("game_id"))


def where(db: Connection, *conditions: ColumnElement[bool]) -> list[RankedGame]:
    return [RankedGame(**row._asdict()) for row in db.execute(select(game).where(*conditions))]


def look_up(db: Connection, game_id: str) -> RankedGame | None:
    """Even if it was deleted."""
    row = ID.fullmatch(game_id) and db.execute(_BY_ID, {"id": game_id}).first()
    return RankedGame(**row._asdict()) if row else None


def find(db: Connection, game_id: str) -> RankedGame:
    if (found := look_up(db, game_id)) and found.outcome != "deleted":
        return found
    raise NotFound("There is no such game.")


def find_score(db: Connection, score_id: str) -> RankedGame:
    if (found := look_up(db, score_id)) and found.won:
        return found
    raise NotFound("There is no such score.")


def still_open(db: Connection, player_id: str, variant: str, now: Instant) -> list[RankedGame]:
    own = game.c.player_id == player_id
    recent = where(db, own, UNWON, game.c.ended_at >= now)
    return [each for each in recent if each.is_open(now) and each.variant == variant]


def put(db: Connection, whole: RankedGame) -> RankedGame:
    statements.put(db, game, [vars(whole)])
    return whole


def change(db: Connection, old: RankedGame, **values: Any) -> RankedGame:
    db.execute(_CHANGE, {"game_id": old.id, **values})
    return replace(old, **values)


def moves_of(old: RankedGame, played: Game) -> dict[str, Any]:
    """The fields that hold a game's moves, once they are these."""
    return {
        "history": " ".join(played.history),
        "moves": len(played.history),
        "home": sum(played.board.foundations.values()),
        "revision": old.revision + 1,
    }
