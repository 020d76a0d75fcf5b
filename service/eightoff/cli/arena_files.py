"""What the arena exchanges with the service: a tournament's deals, and the games played."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import click
import orjson

from eightoff import jsontext
from eightoff.bots.referee import Result
from eightoff.decoding import decode
from eightoff.engine.deals import read_deal
from eightoff.engine.errors import GameError
from eightoff.engine.variants import Variant, find_variant
from eightoff.game_json import house_rules


def read_tournament(file: BinaryIO) -> tuple[Variant, list[int]]:
    try:
        tournament = jsontext.parse(decode(file.read()))
    except jsontext.BadJson as error:
        raise GameError(str(error)) from None
    match tournament:
        case {"variant": str(variant), "deals": [_, *_] as deals}:
            return find_variant(variant), [read_deal(deal) for deal in deals]
        case {"deals": None}:
            raise GameError("This tournament's deals are not shown yet.")
        case {"detail": str(detail)}:
            raise GameError(f"This is an error from the service, not a tournament: {detail}")
    raise GameError('A tournament has a "variant" and "deals", as GET /tournaments/ID gives them.')


def save_games(path: Path, variant: Variant, results: Sequence[Result], *, as_rounds: bool) -> None:
    """One request body a line. There are several only if the games are too many for one."""
    rules = {"variant": variant.name} | (house_rules(variant) if variant.has_house_rules else {})
    games = (
        ({"round": number} if as_rounds else {**rules, "deal": result.deal})
        | {"history": result.history.split()}
        for number, result in enumerate(results, 1)
    )
    try:
        with path.open("wb") as file:
            file.writelines(orjson.dumps({"games": batch}) + b"\n" for batch in _batches(games))
    except OSError as error:
        raise click.FileError(str(path), error.strerror) from None


def _batches(games: Iterator[dict[str, Any]]) -> Iterator[list[dict[str, Any]]]:
    # Imported here because it loads Flask, which a run that saves nothing need not wait for.
    from eightoff.api.schemas.verify import MAX_GAMES, MAX_MOVES

    batch: list[dict[str, Any]] = []
    moves = 0
    for game in games:
        if len(batch) == MAX_GAMES or moves + len(game["history"]) > MAX_MOVES:
            yield batch
            batch, moves = [], 0
        batch.append(game)
        moves += len(game["history"])
    yield batch
