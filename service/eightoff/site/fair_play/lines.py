"""Who first won with each line."""

from collections.abc import Mapping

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


def note(db: Connection, player_id: str, won_at: Mapping[str, Instant]) -> None:
    """In one order for everyone, since two who send the same lines lock the same rows."""
    rows = [{"fingerprint": m, "player_id": player_id, "at": won_at[m]} for m in sorted(won_at)]
    put_if(db, line, rows, "earlier")


def note_solvers(db: Connection, mark: str) -> None:
    note(db, SOLVER, {mark: 0})


def first_to_play(db: Connection, mark: str, player_id: str, at: Instant) -> str:
    """Note that a player won with a line, and give the id of the first who is known to have."""
    note(db, player_id, {mark: at})
    return str(db.scalar(select(line.c.player_id).where(line.c.fingerprint == mark)))
