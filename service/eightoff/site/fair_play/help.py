"""Who has had help on which deal."""

from contextlib import suppress
from dataclasses import replace

from sqlalchemy import Connection, select

from eightoff.database.statements import put_if
from eightoff.database.tables import game, help, puzzle_try
from eightoff.puzzles import shipped
from eightoff.site import clock, game_rows
from eightoff.site.boards import counting
from eightoff.site.errors import BadToken
from eightoff.site.fair_play import judging
from eightoff.site.model import Player
from eightoff.site.player_rows import sign_in
from eightoff.site.signing import Token
from eightoff.site.tournaments import schedule

ROW_BYTES = 60


def had(
    db: Connection, player_id: str, variant: str, deal: int, by: clock.Instant = clock.LATEST
) -> bool:
    """A rated try of a puzzle from the deal is help too."""
    times = [noted_at(db, player_id, variant, deal)]
    if deal in shipped.SPANS[variant]:
        tries = select(puzzle_try.c.at).filter_by(player_id=player_id, variant=variant)
        times += db.scalars(tries.where(puzzle_try.c.puzzle_id.in_(shipped.ids_of_deal(deal))))
    return any(at is not None and at <= by for at in times)


def noted_at(db: Connection, player_id: str, variant: str, deal: int) -> clock.Instant | None:
    key = {"player_id": player_id, "variant": variant, "deal": deal}
    at: clock.Instant | None = db.scalar(select(help.c.at).filter_by(**key))
    return at


def note(db: Connection, player: Player, variant: str, deal: int, at: clock.Instant) -> None:
    """Word of it may come late, so it also marks any win that has been stored since."""
    put_if(
        db, help, [{"player_id": player.id, "variant": variant, "deal": deal, "at": at}], "earlier"
    )
    same = game.c.player_id == player.id, game.c.variant == variant, game.c.deal == deal
    for score in game_rows.where(db, *same, game.c.outcome == "won", game.c.ended_at >= at):
        tournament = score.tournament_id and schedule.look_up(db, score.tournament_id)
        if "assisted" not in score.signals and not (
            tournament and schedule.is_final(db, tournament)
        ):
            marked = judging.with_signals(score, player.kind, ["assisted"])
            game_rows.put(db, replace(marked, achievements=[]))
            counting.recount(db, player, variant)


def note_for_token(
    db: Connection, token: Token, variant: str, deal: int, at: clock.Instant
) -> None:
    """A revoked token must not spoil its player's deals."""
    with suppress(BadToken):
        note(db, sign_in(db, token, lock=True), variant, deal, at)
