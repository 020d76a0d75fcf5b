"""A starting position as the command line names it: a deal, or a file that holds a board."""

import datetime as dt
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from eightoff import jsontext
from eightoff.decoding import decode
from eightoff.engine.board_text import MAX_BOARD_TEXT
from eightoff.engine.errors import BadBoard, TooLarge
from eightoff.engine.game import Game
from eightoff.engine.variants import Variant, find_variant
from eightoff.game_json import house_rules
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


def game_of_position(name: str, variant: Variant, rules: Mapping[str, Any]) -> Game:
    """The house `rules` override the variant's, and those of a saved state."""
    if name != "-" and _DEAL.fullmatch(name):
        return game_of_deal(name, variant.with_rules(**rules))
    layout = _read_layout(name)
    if isinstance(layout, dict) and layout.keys() >= {"variant", "board", "legal_moves"}:
        variant, layout = _variant_of(layout), layout["board"]
    return Game(variant=variant, board=layout, **rules)


def _variant_of(state: dict[str, Any]) -> Variant:
    """The rules of a whole state, as /deal or `eightoff deal --json` gives it."""
    variant, rules = find_variant(str(state["variant"])), state.get("rules") or {}
    if not isinstance(rules, dict) or rules.keys() - house_rules(variant).keys():
        raise BadBoard("A state's rules are an object of cells, builds_by and empty_column.")
    return variant.with_rules(**rules)


def _read_layout(name: str) -> Any:
    try:
        with click.open_file(name if name == "-" else Path(name), "rb") as file:
            raw = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise click.ClickException(f"Cannot read {name!r}: {error.strerror}.") from None
    if len(raw) > _MOST_BYTES:
        raise TooLarge(f"A board file may have {_MOST_BYTES:,} bytes.", _MOST_BYTES)
    return jsontext.layout_in(decode(raw))
