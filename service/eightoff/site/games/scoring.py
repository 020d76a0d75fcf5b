"""Submitting and deleting scores."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection

from eightoff.engine.game import Game
from eightoff.site import clock, game_rows, player_rows
from eightoff.site.boards import counting, records
from eightoff.site.errors import BadTicket, Conflict
from eightoff.site.fair_play import judging, signals
from eightoff.site.feed import events
from eightoff.site.games import tickets
from eightoff.site.model import GRACE, Player, RankedGame
from eightoff.site.signing import Ticket
from eightoff.site.tournaments import schedule

Scored = tuple[RankedGame, bool]
"""The won game, and whether it is new."""


class Win(NamedTuple):
    game: Game
    assisted: bool = False
    """It was submitted as such."""
    solvers: bool | None = False
    """Whether it ends as the solver would. None if the solver was too busy to say."""


def submit(db: Connection, player: Player, ticket: Ticket, win: Win) -> Scored:
    """Score a stamped ticket. It scores once: after that, this returns the same score."""
    game = tickets.game_of(db, ticket)
    if game.won:
        return game, False
    _check_in_time(db, game, ticket)
    # Another replica's clock may be a little ahead of this one's.
    ended_at = max(ticket.won_at, ticket.started_at)
    time_ms = (ended_at - ticket.started_at) // clock.MILLISECOND
    score = _score(db, player, replace(game, ended_at=ended_at, time_ms=time_ms), win)
    counting.count_win(db, player, score)
    return score, True


def submit_untimed(db: Connection, bot: Player, win: Win) -> Scored:
    """Score a bot's game that had no ticket. The same moves are always the same score."""
    variant, deal = win.game.variant.name, win.game.deal or 0
    game_id, now = tickets.digest(bot.id, variant, deal, win.game.history), clock.now()
    if game := game_rows.look_up(db, game_id):
        if not game.won:
            raise Conflict("This very game was scored before, and an operator deleted it.")
        return game, False
    game = RankedGame(game_id, bot.id, variant, deal, "number", "open", now, now)
    records.count_game(db, game)
    score = _score(db, bot, game, win)
    counting.count_win(db, bot, score)
    return score, True


def delete(db: Connection, score_id: str) -> None:
    """Put boards and records as if the game had never been played. Its ticket stays spent."""
    player = player_rows.find(db, game_rows.find_score(db, score_id).player_id, lock=True)
    score = game_rows.find_score(db, score_id)
    events.announce(db, "score.deleted", player, score)
    unscored = {"history": "", "moves": 0, "home": 0, "time_ms": None, "par": None}
    unjudged = {
        "flagged": False,
        "pending": False,
        "fair": False,
        "signals": [],
        "achievements": [],
    }
    game_rows.change(db, score, outcome="deleted", **unscored, **unjudged)
    counting.recount(db, player, score.variant)


def _score(db: Connection, player: Player, game: RankedGame, win: Win) -> RankedGame:
    flagged = judging.is_too_fast(win.game, player.kind, game.time_ms)
    moves = game_rows.moves_of(game, win.game)
    score = replace(game, outcome="won", flagged=flagged, pending=win.solvers is None, **moves)
    found = signals.of(db, player, score, win.game, win.assisted, bool(win.solvers))
    score = game_rows.put(db, judging.judged(score, win.game, player.kind, found))
    events.announce(db, "score.created", player, score)
    return score


def _check_in_time(db: Connection, game: RankedGame, ticket: Ticket) -> None:
    """A win that came in time stands however late it is stored, but for a tournament's grace."""
    if game.tournament_id:
        if (tournament := schedule.look_up(db, game.tournament_id)) is None:
            raise BadTicket("This ticket's tournament has been deleted.")
        if ticket.won_at >= tournament.ends_at or clock.now() >= tournament.ends_at + GRACE:
            ended = clock.as_text(tournament.ends_at)
            raise BadTicket(f"This ticket's tournament ended at {ended}.")
    if ticket.won_at > game.ended_at:
        ending = "was resigned" if game.outcome == "resigned" else "expired"
        raise BadTicket(f"This ticket's game {ending} at {clock.as_text(game.ended_at)}.")
