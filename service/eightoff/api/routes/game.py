"""/variants, /deal and /move."""

import datetime as dt
from dataclasses import replace

from eightoff.api.http.operations import NO_STORE, UNCHANGING, Area, Json, Operation, Reply
from eightoff.api.http.problems import bad_field
from eightoff.api.preview import preview
from eightoff.api.runtime import runtime
from eightoff.api.schemas import game as schemas
from eightoff.engine.errors import GameError, MoveError
from eightoff.engine.game import Game
from eightoff.engine.variants import VARIANTS
from eightoff.game_json import deal_state, game_state, house_rules, played_move
from eightoff.solver import catalog

area = Area("game", "Deal and play. No game is held on the server: deal plus history is all.")

# What a draw under house rules may search without a slot.
_FREE_NODES = 20_000


@area.operation(Operation("/variants", {"GET": "list_variants"}, {200: schemas.VariantList}))
def variants() -> Reply:
    """List the variants and their rules."""
    table = [
        {
            "name": variant.name,
            "title": variant.title,
            "columns": variant.columns,
            "dealt_cells": variant.dealt_cells,
            **house_rules(variant),
            "run_limit": "(c + 1) * 2^e" if variant.doubling else "c + 1",
        }
        for variant in VARIANTS.values()
    ]
    return Reply({"variants": table}, headers=UNCHANGING)


@area.operation(
    Operation(
        "/deal",
        {"GET": "get_deal", "POST": "deal"},
        {200: schemas.DealState},
        takes=schemas.DealRequestSchema(),
        errors=[503],
        example={"deal": 2026},
    )
)
def deal(asked: schemas.DealRequest) -> Reply:
    """Start, resume or rewind a game.

    Undo, redo, restart and resume are all this call with a slice of the history.
    `random` and `daily` draw only deals that can be won. Under house rules there is no daily,
    and the solver searches for a random deal.
    """
    wanted = None if asked.board is not None else asked.deal or "random"
    _check_draw(asked, wanted)
    headers, daily = UNCHANGING, {}
    if wanted == "random":
        asked = replace(asked, deal=_random_deal(asked))
        headers = NO_STORE
    elif wanted == "daily":
        daily = {"date": daily_date(asked.date)}
        asked = replace(asked, deal=catalog.daily_deal(asked.variant, daily["date"]))
        if asked.date is None:
            headers = {"Cache-Control": "no-cache"}
    game = runtime().replay(asked)
    if asked.auto:
        game.auto_move()
    return Reply(deal_state(game) | daily | _preview(game, asked.preview), headers=headers)


@area.operation(
    Operation(
        "/move",
        {"POST": "play_move"},
        {200: schemas.MoveState},
        takes=schemas.MoveRequestSchema(),
        example={"deal": 1, "history": ["8e"], "move": "1f", "auto": True},
    )
)
def move(asked: schemas.MoveRequest) -> Json:
    """Make a move.

    A refused move is a 422 whose `reason` names the rule and whose `detail` a player can read.
    """
    game = runtime().replay(asked)
    try:
        played = game.play(asked.move, auto=asked.auto, notation=asked.notation)
    except MoveError as error:
        # Count in the history as it was sent: catalog notation leaves moves out.
        error.index = len(asked.history)
        raise
    made = {"played": [played_move(entry) for entry in played]}
    return game_state(game) | made | _preview(game, asked.preview)


def check_date(date: dt.date | None, deal: int | str | None) -> None:
    if date and deal != "daily":
        raise bad_field("date", "A date goes only with deal=daily.")


def daily_date(date: dt.date | None) -> dt.date:
    """The `date` asked for, or today in UTC. Tomorrow is allowed, since it has begun somewhere."""
    today = dt.datetime.now(dt.UTC).date()
    date = date or today
    if date > today + dt.timedelta(days=1):
        raise bad_field("date", f"The daily for {date} is not out yet: today is {today} in UTC.")
    return date


def _preview(game: Game, wanted: str | None) -> Json:
    return {"preview": preview(game, auto=wanted == "with_auto")} if wanted else {}


def _random_deal(asked: schemas.DealRequest) -> int:
    if not asked.variant.has_house_rules:
        return catalog.random_deal(asked.variant, asked.difficulty)
    try:
        return runtime().search(lambda: catalog.random_deal(asked.variant), _FREE_NODES)
    except GameError as error:
        raise bad_field("deal", str(error)) from None


def _check_draw(asked: schemas.DealRequest, wanted: int | str | None) -> None:
    check_date(asked.date, wanted)
    if asked.variant.has_house_rules and wanted == "daily":
        raise bad_field("deal", catalog.NO_DAILY)
    if asked.variant.has_house_rules and asked.difficulty is not None:
        raise bad_field("difficulty", "Deals are not graded under house rules.")
    if asked.difficulty is not None and wanted != "random":
        raise bad_field("difficulty", "A difficulty goes only with a random deal.")
    if asked.history and isinstance(wanted, str):
        raise bad_field("history", f"A {wanted} deal takes no history: give the deal's number.")
