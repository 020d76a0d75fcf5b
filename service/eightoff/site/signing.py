"""Tokens and tickets: a few facts, signed."""

import hashlib
import hmac
from typing import NamedTuple

import itsdangerous

from eightoff.site.clock import Instant
from eightoff.site.errors import BadTicket, BadToken


class Token(NamedTuple):
    player_id: str
    generation: int


class Ticket(NamedTuple):
    player_id: str
    game_id: str
    variant: str
    deal: int
    started_at: Instant
    won_at: Instant = 0
    """When a win arrived that could not be stored; 0 on a ticket as first issued."""
    win: str = ""
    """That win's digest."""


class Signer:
    """Signs and reads both. Each has a key of its own, so that neither can pass for the other."""

    def __init__(self, secret: str) -> None:
        key = self._key = secret.encode(errors="surrogateescape")
        self._signers = {
            kind: itsdangerous.Signer(
                key, salt, key_derivation="hmac", digest_method=hashlib.sha256
            )
            for kind, salt in ((Token, "eightoff.token.1"), (Ticket, "eightoff.ticket.1"))
        }

    def sign(self, facts: Token | Ticket) -> str:
        return self._signers[type(facts)].sign(".".join(map(str, facts))).decode()

    @property
    def mark(self) -> str:
        """Tells one secret from another, and gives neither away."""
        return self._keyed_hash("eightoff.mark.1")

    def hash_account(self, external_id: str) -> str:
        """Stands for a host's account once its `external_id` may no longer be kept."""
        return self._keyed_hash(f"eightoff.account.1:{external_id}")

    def read_token(self, text: str) -> Token:
        match self._facts(Token, text):
            case [player_id, generation]:
                return Token(player_id, int(generation))
        raise BadToken("These credentials are neither a player's token nor an operator key.")

    def read_ticket(self, text: str) -> Ticket:
        match self._facts(Ticket, text.strip()):
            case [player_id, game_id, variant, deal, started_at, won_at, win]:
                numbers = int(deal), int(started_at), int(won_at)
                return Ticket(player_id, game_id, variant, *numbers, win)
        raise BadTicket("This ticket was not issued here, or has been altered.")

    def _keyed_hash(self, text: str) -> str:
        return hmac.digest(self._key, text.encode(), "sha256").hex()[:32]

    def _facts(self, kind: type[Token | Ticket], text: str) -> list[str] | None:
        # Signed afresh and compared whole, since `unsign` takes several spellings of a signature.
        facts = text.rpartition(".")[0]
        if text.isascii() and hmac.compare_digest(self._signers[kind].sign(facts), text.encode()):
            return facts.split(".")
        return None
