"""Who has had help on which deal."""

from collections.abc import Collection
from contextlib import suppress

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
    return bool(deals_among(db, player_id, variant, [deal], by))


def deals_among(
    db: Connection,
    player_id: str,
    variant: str,
    deals: Collection[int],
    by: clock.Instant = clock.LATEST,
) -> set[int]:
    """Those that they have had help on. A rated try of a puzzle from a deal is help too."""
    own = {"player_id": player_id, "variant": variant}
    noted = select(help.c.deal).filter_by(**own).where(help.c.deal.in_(deals), help.c.at <= by)
    helped = set(db.scalars(noted))
    mined = (deal for deal in deals if deal in shipped.SPANS[variant])
    if puzzles := {id: deal for deal in mined for id in shipped.ids_of_deal(deal)}:
        tries = select(puzzle_try.c.puzzle_id).filter_by(**own).where(puzzle_try.c.at <= by)
        tried = db.scalars(tries.where(puzzle_try.c.puzzle_id.in_(puzzles)))
        helped |= {puzzles[id] for id in tried}
    return helped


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
            game_rows.put(db, judging.as_assisted(score, player.kind))
            counting.recount(db, player, variant)


def note_for_token(
    db: Connection, token: Token, variant: str, deal: int, at: clock.Instant
) -> None:
    """A revoked token must not spoil its player's deals."""
    with suppress(BadToken):
        note(db, sign_in(db, token, lock=True), variant, deal, at)
