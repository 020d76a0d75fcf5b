"""From a history to a score. Nothing that a client claims is used, not even its `*` marks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import get_args

from eightoff.engine.cards import DECK, KING, RANK
from eightoff.engine.game import Game, Notation
from eightoff.engine.variants import VARIANTS
from eightoff.site.errors import NotWon
from eightoff.site.fair_play.steps import retrace
from eightoff.site.model import ACHIEVEMENTS, Kind, RankedGame, Signal
from eightoff.solver import catalog

FASTEST_HUMAN_MOVE_MS = 100
"""Ten moves a second for a whole game. Moves home are free, since a client may make them."""

FLAG_REASON = (
    f"This game took under {FASTEST_HUMAN_MOVE_MS} ms a move, which no person can do. "
    "It is stored, but is on no board and in no record. A program should sign up as a bot."
)


def replay_win(
    variant: str, deal: int, history: Sequence[str], notation: Notation = "standard"
) -> Game:
    """The won game. Raises the engine's error at a bad move, or NotWon."""
    game = Game(deal, variant).replay(history, notation)
    if not game.board.won:
        home = sum(game.board.foundations.values())
        raise NotWon(f"This game is not won: {home} of {len(DECK)} cards are home.")
    return game


def is_too_fast(won: Game, kind: Kind, time_ms: int | None) -> bool:
    by_hand = len(won.history) - len(DECK)
    return kind == "human" and (time_ms or 0) < by_hand * FASTEST_HUMAN_MOVE_MS


def as_assisted(score: RankedGame, kind: Kind) -> RankedGame:
    """A judged score, once its player is known to have had help."""
    return replace(with_signals(score, kind, ["assisted"]), achievements=[])


def with_signals(score: RankedGame, kind: Kind, more: Iterable[Signal] = ()) -> RankedGame:
    """The score with any more signals, and with what follows from them and from its deal."""
    found = {*score.signals, *more}
    signals = [signal for signal in get_args(Signal) if signal in found]
    # A bot is expected to try a deal many times.
    against = found - {"retry"} if kind == "bot" else found
    fair = not (against or score.flagged or score.pending)
    par = catalog.look_up(VARIANTS[score.variant], score.deal).par
    return replace(score, signals=signals, fair=fair, par=par)


def judged(score: RankedGame, won: Game, kind: Kind, signals: Iterable[Signal]) -> RankedGame:
    score = with_signals(score, kind, signals)
    return replace(score, achievements=achievements(won, score.par) if score.unaided else [])


def achievements(won: Game, par: int | None) -> list[str]:
    moved = retrace(won)
    most_cells = max(move.cells_used for move in moved)
    king_moved = any(RANK[move.card] == KING for move in moved if move.onto == "empty column")
    earned = {
        "under_100_moves": len(won.history) < 100,
        "six_cells": won.variant.cells == 8 and most_cells <= 6,
        "king_to_empty_column": king_moved,
        "par": len(won.history) == par,
    }
    return [name for name in ACHIEVEMENTS if earned[name]]
