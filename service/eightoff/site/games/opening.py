"""Opening ranked games. Asking for one that is open gives that one."""

import datetime as dt
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from sqlalchemy import Connection

from eightoff.engine.variants import VARIANTS, Variant
from eightoff.site import clock, dailies, game_rows
from eightoff.site.boards import records
from eightoff.site.errors import GameConflict
from eightoff.site.model import Player, RankedGame, Tournament, new_id
from eightoff.site.signing import Signer
from eightoff.site.tournaments import entering
from eightoff.solver import catalog

TICKET_LIFE = clock.DAY

Wanted = int | Literal["random", "daily"]
Opened = tuple[RankedGame, bool]
"""The game, and whether it is new."""


def open_deal(
    db: Connection,
    player: Player,
    variant: Variant,
    wanted: int | Literal["random"],
    difficulty: str | None = None,
) -> Opened:
    def is_wanted(game: RankedGame) -> bool:
        graded = difficulty in (None, catalog.look_up(variant, game.deal).difficulty)
        return wanted in (game.draw, game.deal) and graded and not game.tournament_id

    if wanted == "random":
        new = _new(player, variant.name, catalog.random_deal(variant, difficulty))
        return _open(db, replace(new, draw="random", for_streak=True), is_wanted)
    return _open(db, _new(player, variant.name, wanted), is_wanted)


def open_daily(db: Connection, player: Player, variant: Variant, date: dt.date | None) -> Opened:
    now = clock.now()
    date = date or clock.as_date(now)
    dailies.check_begun(date, now)
    late, tried = (
        dailies.is_over(date, now),
        dailies.played(db, player.id, variant.name, date, date),
    )
    new = _new(player, variant.name, catalog.daily_deal(variant, date))
    new = replace(new, draw="daily", date=date, late=late, for_streak=not (late or tried))
    return _open(db, new, lambda game: game.date == date)


def open_round(
    db: Connection, signer: Signer, player: Player, tournament: Tournament, number: int
) -> Opened:
    new = entering.new_game(player, tournament, number, new_id(), "round")
    entering.check_kind(tournament, player)
    entering.check_running(tournament, new.started_at)
    return _open(
        db,
        replace(new, ended_at=tournament.ends_at),
        lambda game: (game.tournament_id, game.round) == (tournament.id, number),
        lambda: entering.check_entry(db, signer, player, tournament, [number]),
    )


def _new(player: Player, variant: str, deal: int) -> RankedGame:
    now = clock.now()
    return RankedGame(new_id(), player.id, variant, deal, "number", "open", now, now + TICKET_LIFE)


def _open(
    db: Connection,
    new: RankedGame,
    is_wanted: Callable[[RankedGame], bool],
    check: Callable[[], None] = lambda: None,
) -> Opened:
    games = game_rows.still_open(db, new.player_id, new.variant, new.started_at)
    if wanted := next(filter(is_wanted, games), None):
        return wanted, False
    check()
    if in_the_way := next((game for game in games if _sort(game) == _sort(new)), None):
        raise _in_the_way(in_the_way)
    records.count_game(db, new)
    return game_rows.put(db, new), True


def _sort(game: RankedGame) -> str:
    """In each variant, a player may have one game of each sort open."""
    return game.tournament_id or ("make-up" if game.late else "daily" if game.date else "other")


def _in_the_way(game: RankedGame) -> GameConflict:
    what, ask_for = f"{VARIANTS[game.variant].title} deal {game.deal}", "that deal"
    if game.tournament_id:
        what, ask_for = f"round {game.round} of tournament {game.tournament_id}", "it"
    advice = f"Ask for {ask_for} to carry on, or resign it, which is a loss."
    return GameConflict(f"You have {what} open. {advice}", game)
