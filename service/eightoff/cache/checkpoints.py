"""Replay through the cache: resume from a game's latest checkpoint, and replay only the rest."""

from collections.abc import Sequence

import orjson

from eightoff.cache.cache import Cache, seal, unseal
from eightoff.cache.keys import checkpoint_key, digest
from eightoff.engine.board import Board
from eightoff.engine.dialects import has_two_readings
from eightoff.engine.errors import MoveError
from eightoff.engine.game import Game, Notation, resume

SPACING = 32
"""Moves between checkpoints. docs/benchmarks.md shows why closer ones do not pay."""

WINDOW = 16
"""How many of a game's last checkpoints a request reads or writes."""


def replay(
    cache: Cache, game: Game, moves: Sequence[str], notation: Notation, spacing: int = SPACING
) -> int:
    """Play `moves` in a new game, just as `Game.replay` would. Return how many were skipped."""
    keys = _keys(game, moves, notation, spacing)
    done = skipped = _skip_ahead(cache, game, moves, keys)
    passed = {}
    try:
        for length, key in keys.items():
            if length > done:
                game.replay(moves[done:length], notation)
                done = length
                # Clients mostly send canonical moves back, and those need not be stored.
                history = None if game.history == moves[:length] else game.history
                board = game.board
                passed[key] = seal(key, (board.columns, board.cells, board.foundations, history))
        game.replay(moves[done:], notation)
    except MoveError as error:
        error.index = done + (error.index or 0)
        raise
    if passed:
        cache.put(passed)
    return skipped


def _keys(game: Game, moves: Sequence[str], notation: Notation, spacing: int) -> dict[int, str]:
    """The last checkpoints' keys by history length, shortest first.

    A line with two readings has none, since its later moves decide what its earlier ones mean.
    """
    if len(moves) < spacing or has_two_readings(game.variant, notation):
        return {}
    start = game.deal or game.opening().as_json()
    running = digest(game.variant.cache_key, start, notation, moves[:spacing])
    # Grouping by the first moves, not the deal, spreads a daily's players over a cluster.
    group = running.hexdigest()[:8]
    keys = {}
    for length in range(spacing, len(moves) + 1, spacing):
        if length > spacing:
            running.update(orjson.dumps(moves[length - spacing : length]))
        if length > len(moves) - WINDOW * spacing:
            keys[length] = checkpoint_key(group, running.hexdigest())
    return keys


def _skip_ahead(cache: Cache, game: Game, moves: Sequence[str], keys: dict[int, str]) -> int:
    if not keys:
        return 0
    entries = cache.get(list(keys.values()))
    for length, entry in zip(reversed(keys), reversed(entries), strict=True):
        if checkpoint := unseal(keys[length], entry):
            columns, cells, foundations, history = checkpoint
            board = Board(game.variant, columns, cells, foundations)
            resume(game, board, history or list(moves[:length]))
            return length
    return 0
