"""Who first won with each line."""

from sqlalchemy import Connection, select

from eightoff.database.statements import put_if
from eightoff.database.tables import line
from eightoff.engine.game import Game
from eightoff.site.clock import Instant
from eightoff.site.fair_play.steps import fingerprint, steps_of

SOLVER = "solver"
"""Stands first in place of a player, for a line that the service has handed out."""


def of(won: Game) -> str:
    return fingerprint(won, steps_of(won))


def note_solvers(db: Connection, mark: str) -> None:
    first_to_play(db, mark, SOLVER, 0)


def first_to_play(db: Connection, mark: str, player_id: str, at: Instant) -> str:
    """Note that a player won with a line, and give the id of the first who is known to have."""
    put_if(db, line, [{"fingerprint": mark, "player_id": player_id, "at": at}], "earlier")
    return str(db.scalar(select(line.c.player_id).where(line.c.fingerprint == mark)))
