"""Tickets: which game a player opened, and when its win first arrived."""

import hashlib
from collections.abc import Sequence

from sqlalchemy import Connection

from eightoff.site import game_rows
from eightoff.site.clock import Instant
from eightoff.site.errors import BadTicket
from eightoff.site.model import ID_BYTES, RankedGame
from eightoff.site.signing import Signer, Ticket


def issue(signer: Signer, game: RankedGame) -> str:
    """The same for a game each time that it is asked for."""
    return signer.sign(Ticket(game.player_id, game.id, game.variant, game.deal, game.started_at))


def read(signer: Signer, player_id: str, text: str) -> Ticket:
    ticket = signer.read_ticket(text)
    if ticket.player_id != player_id:
        raise BadTicket("This ticket belongs to another player.")
    return ticket


def game_of(db: Connection, ticket: Ticket) -> RankedGame:
    game = game_rows.look_up(db, ticket.game_id)
    if game is None or game.outcome == "deleted" or game.player_id != ticket.player_id:
        raise BadTicket("This ticket's game has been deleted.")
    return game


def stamp(ticket: Ticket, history: Sequence[str], now: Instant) -> Ticket:
    """Stop the clock for these moves. That is worth nothing unless they prove to be a win."""
    win = digest(ticket.player_id, ticket.variant, ticket.deal, history)
    return ticket if ticket.win == win else ticket._replace(won_at=now, win=win)


def digest(player_id: str, of: str, number: int, history: Sequence[str]) -> str:
    """It is also the id of a game that a bot sent whole, so it never changes."""
    text = f"{player_id}:{of}:{number}:{' '.join(history).replace('*', '')}"
    return hashlib.blake2b(text.encode(), digest_size=ID_BYTES).hexdigest()
