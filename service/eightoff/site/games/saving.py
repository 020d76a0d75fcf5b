"""The moves of a game that is not won: saving them, and giving up."""

from sqlalchemy import Connection

from eightoff.engine.game import Game
from eightoff.site import clock, game_rows
from eightoff.site.errors import Conflict, GameConflict
from eightoff.site.model import RankedGame

_ENDINGS = {"won": "been won", "resigned": "been resigned", "expired": "expired"}


def save(db: Connection, game: RankedGame, played: Game, revision: int) -> RankedGame:
    """Keep these moves, unless others were saved since `revision`. Saving twice changes nothing."""
    moves = game_rows.moves_of(game, played)
    if moves["history"].replace("*", "") == game.history.replace("*", ""):
        return game
    if (outcome := game.outcome_at(clock.now())) != "open":
        raise GameConflict(f"This game has {_ENDINGS[outcome]}, so its moves cannot change.", game)
    if revision != game.revision:
        raise GameConflict(
            f"This game is at revision {game.revision}, not {revision}: other moves were saved "
            "meanwhile. Carry on from those, or save again with their revision.",
            game,
        )
    return game_rows.change(db, game, **moves)


def resign(db: Connection, game: RankedGame, played: Game | None = None) -> RankedGame:
    """End an open game as a loss, keeping its moves. Resigning twice changes nothing."""
    now = clock.now()
    if game.won:
        raise Conflict("This ticket's game has been won.")
    if not game.is_open(now):
        return game
    moves = game_rows.moves_of(game, played) if played else {}
    return game_rows.change(db, game, outcome="resigned", ended_at=now, **moves)
