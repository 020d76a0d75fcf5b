"""How everyone has done on a deal or a daily. It is worked out from the games each time."""

import datetime as dt
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, func, select

from eightoff.database.tables import game, player
from eightoff.site import clock
from eightoff.site.model import Kind

SECONDS = 15.0
"""For each statement, since it reads every game of the deal."""


class Figures(NamedTuple):
    best: int | None = None
    median: float | None = None


class Statistics(NamedTuple):
    players: int
    games: int
    wins: int
    moves: Figures
    time_ms: Figures


def read(
    db: Connection, variant: str, deal: int, date: dt.date | None, kind: Kind, fair: bool
) -> Statistics:
    """With `fair`, a win that has a signal is left out altogether. A flagged one is only a game."""
    games = select(game).filter_by(variant=variant, deal=deal, tournament_id=None)
    games = games.filter_by(date=date, late=False) if date else games
    expired = (game.c.outcome == "open") & (game.c.ended_at < clock.now())
    games = games.where(game.c.outcome.in_(["resigned", "won"]) | expired)
    games = games.join(player).filter_by(kind=kind, banned=False)
    won = (game.c.outcome == "won") & ~game.c.flagged
    if fair:
        games = games.where(game.c.fair | ~won)
    counts = func.count(game.c.player_id.distinct()), func.count(), func.count().filter(won)
    bests = func.min(game.c.moves).filter(won), func.min(game.c.time_ms).filter(won)
    query = games.with_only_columns(*counts, func.count(game.c.time_ms).filter(won), *bests)
    players, finished, wins, timed, fewest, fastest = db.execute(query).one()
    moves = Figures(fewest, _median(db, games.where(won), game.c.moves, wins))
    time_ms = Figures(fastest, _median(db, games.where(won), game.c.time_ms, timed))
    return Statistics(players, finished, wins, moves, time_ms)


def _median(
    db: Connection, wins: Select[Any], column: ColumnElement[int], count: int
) -> float | None:
    if not count:
        return None
    values = wins.with_only_columns(column).where(column.is_not(None)).order_by(column)
    middle = db.scalars(values.offset((count - 1) // 2).limit(2 - count % 2)).all()
    median = sum(middle) / len(middle)
    return int(median) if median.is_integer() else median
