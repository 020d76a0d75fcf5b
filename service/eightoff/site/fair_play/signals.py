"""Which signals a new score has."""

from sqlalchemy import Connection, select

from eightoff.database.tables import game
from eightoff.engine.game import Game
from eightoff.site.fair_play import help, lines
from eightoff.site.model import Player, RankedGame, Signal


def of(
    db: Connection, player: Player, score: RankedGame, won: Game, assisted: bool, solvers: bool
) -> list[Signal]:
    """A bot may use any solver and any line, but its line is noted, so that no person copies it."""
    first = lines.first_to_play(db, lines.of(won), player.id, score.ended_at)
    human = player.kind == "human"
    found: dict[Signal, bool] = {
        "assisted": assisted or help.had(db, player.id, score.variant, score.deal, score.ended_at),
        "retry": _is_retry(db, score),
        "solver_line": human and (solvers or first == lines.SOLVER),
        "copied": human and first not in (player.id, lines.SOLVER),
    }
    return [signal for signal, present in found.items() if present]


def _is_retry(db: Connection, score: RankedGame) -> bool:
    same = {"player_id": score.player_id, "variant": score.variant, "deal": score.deal}
    games = db.execute(select(game.c.started_at, game.c.id).filter_by(**same))
    return any(tuple(other) < (score.started_at, score.id) for other in games)
