"""Asking the solver about a win, and asking again about those that found it busy."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sqlalchemy import select

from eightoff.database import tables
from eightoff.database.database import Database
from eightoff.engine.game import Game
from eightoff.site import game_rows, player_rows
from eightoff.site.boards import counting
from eightoff.site.fair_play import judging
from eightoff.site.fair_play.endings import is_solver_ending
from eightoff.site.model import RankedGame, Signal

Answer = dict[str, Any]
Ask = Callable[[object, Callable[[], Answer]], Answer | None]
"""Given a question and the search that answers it: the answer, or None if the solver is busy."""

BUSY_SECONDS = 0.5
REASON = (
    "This win is stored, and is waiting for a check against the solver's lines. "
    "It will be ranked once that is done, which usually takes a few seconds."
)

_RECOUNTING_SECONDS = 60


def ask_directly(question: object, search: Callable[[], Answer]) -> Answer:
    return search()


def is_solvers(ask: Ask, won: Game) -> bool | None:
    """None if the solver is too busy to say."""
    question = ["solver ending", won.variant.name, won.deal, won.history]
    answer = ask(question, lambda: {"found": is_solver_ending(won)})
    return None if answer is None else bool(answer["found"])


def check_all(database: Database, ask: Ask) -> None:
    """The oldest first, until none is left."""
    oldest = select(tables.game).where(game_rows.PENDING).order_by(tables.game.c.ended_at).limit(1)
    while True:
        with database.reading() as db:
            if (row := db.execute(oldest).first()) is None:
                return
        score = RankedGame(**row._asdict())
        won = judging.replay_win(score.variant, score.deal, score.history.split())
        if (solvers := is_solvers(ask, won)) is None:
            time.sleep(BUSY_SECONDS)
        else:
            _settle(database, score, won, ["solver_line"] if solvers else [])


def _settle(database: Database, score: RankedGame, won: Game, signals: list[Signal]) -> None:
    with database.writing(_RECOUNTING_SECONDS) as db:
        player = player_rows.look_up(db, score.player_id, lock=True)
        latest = game_rows.look_up(db, score.id)
        if player and latest and latest.pending:
            game_rows.put(
                db, judging.judged(replace(latest, pending=False), won, player.kind, signals)
            )
            counting.recount(db, player, score.variant)
