"""`eightoff solve`."""

import re
import textwrap
from pathlib import Path
from typing import Any

import click
import orjson

from eightoff import jsontext
from eightoff.cli import options
from eightoff.engine.errors import BadBoard, TooLarge
from eightoff.engine.game import Game
from eightoff.engine.layouts import MAX_BOARD_TEXT
from eightoff.engine.variants import Variant, find_variant
from eightoff.solver import solving

_MOST_BYTES = 4 * MAX_BOARD_TEXT


@click.command()
@click.argument("position", metavar="N|FILE")
@options.variant
@options.goal
@options.max_nodes
@options.as_json
def solve(
    position: str, variant: Variant, goal: solving.Goal, max_nodes: int, as_json: bool
) -> None:
    """Solve deal N, or the board in FILE (board text or JSON; - for standard input).

    The moves go to standard output and the verdict to standard error, so the moves can be piped.
    """
    if position != "-" and re.fullmatch(r"[#\d\s,._+-]*", position):
        game = Game(position, variant)
    else:
        layout = _read_layout(position)
        if isinstance(layout, dict) and layout.keys() >= {"variant", "board", "legal_moves"}:
            # A whole state, as /deal or `eightoff deal --json` gives it.
            variant, layout = find_variant(str(layout["variant"])), layout["board"]
        game = Game(variant=variant, board=layout)
    solution = solving.solve(game.board, goal, max_nodes)
    if as_json:
        click.echo(orjson.dumps(solution._asdict()))
    elif solution.verdict == "winnable":
        proof = "the fewest" if solution.shortest else f"at least {solution.lower_bound} are needed"
        click.echo(f"winnable in {len(solution.line)} moves ({proof})", err=True)
        click.echo(textwrap.fill(" ".join(solution.line), width=80))
    else:
        cause = "no line wins" if solution.verdict == "lost" else "the node budget ran out"
        click.echo(f"{solution.verdict}: {cause}", err=True)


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
