"""A starting position as the command line names it: a deal, or a file that holds a board."""

import datetime as dt
import re
from pathlib import Path
from typing import Any

import click

from eightoff import jsontext
from eightoff.engine.errors import BadBoard, TooLarge
from eightoff.engine.game import Game
from eightoff.engine.layouts import MAX_BOARD_TEXT
from eightoff.engine.variants import Variant, find_variant
from eightoff.solver import catalog

_DEAL = re.compile(r"[#\d\s,._+-]*|random|daily", re.IGNORECASE)
_MOST_BYTES = 4 * MAX_BOARD_TEXT


def game_of_deal(name: str, variant: Variant) -> Game:
    """A drawn deal's number goes to standard error, so that the output can still be piped."""
    if name.lower() == "random":
        drawn = catalog.random_deal(variant)
    elif name.lower() == "daily":
        drawn = catalog.daily_deal(variant, dt.datetime.now(dt.UTC).date())
    else:
        return Game(name, variant)
    click.echo(f"Deal {drawn}", err=True)
    return Game(drawn, variant)


def game_of_position(name: str, variant: Variant) -> Game:
    if name != "-" and _DEAL.fullmatch(name):
        return game_of_deal(name, variant)
    layout = _read_layout(name)
    if isinstance(layout, dict) and layout.keys() >= {"variant", "board", "legal_moves"}:
        # A whole state, as /deal or `eightoff deal --json` gives it.
        variant, layout = find_variant(str(layout["variant"])), layout["board"]
    return Game(variant=variant, board=layout)


def _read_layout(name: str) -> Any:
    try:
        with click.open_file(name if name == "-" else Path(name), "rb") as file:
            raw = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise click.ClickException(f"Cannot read {name!r}: {error.strerror}.") from None
    if len(raw) > _MOST_BYTES:
        raise TooLarge(f"A board file may have {_MOST_BYTES:,} bytes.", _MOST_BYTES)
    try:
        return jsontext.layout_in(jsontext.decode(raw))
    except jsontext.BadJson as error:
        raise BadBoard(str(error)) from None
