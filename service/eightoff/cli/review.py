"""`eightoff review`."""

import textwrap
from collections.abc import Iterator
from typing import Any, BinaryIO

import click
import orjson

from eightoff.cli import options
from eightoff.cli.move_files import read_moves
from eightoff.cli.positions import game_of_position
from eightoff.coach import reviewing
from eightoff.coach.analysis import ANALYSIS_NODES
from eightoff.coach.wording.reviews import judgement, stretch_judgement
from eightoff.engine.errors import MoveError
from eightoff.engine.game import Notation
from eightoff.engine.user_text import quote
from eightoff.engine.variants import Variant
from eightoff.puzzles.mistakes import with_puzzle
from eightoff.solver.solving import MAX_NODES

_WIDTH = 80


@click.command()
@click.argument("position", metavar="N|BOARD")
@click.argument("file", type=click.File("rb"))
@options.variant
@options.house_rules
@options.notation
@click.option("--all", "every_slip", is_flag=True, help="Show every slip, not only the key moves.")
@click.option(
    "--max-nodes",
    type=click.IntRange(1, MAX_NODES),
    default=ANALYSIS_NODES,
    show_default=True,
    help="The most work that the whole review may do, in positions.",
)
@options.as_json
def review(
    position: str,
    file: BinaryIO,
    variant: Variant,
    notation: Notation,
    every_slip: bool,
    max_nodes: int,
    as_json: bool,
    **rules: Any,
) -> None:
    """Review the moves in FILE (- for standard input), played on deal N or the board in BOARD.

    It says how the game went, and what to play instead of the moves that cost most. FILE is read
    as by `eightoff verify`.
    """
    game = game_of_position(position, variant, rules)
    try:
        game.replay(read_moves(file), notation)
    except MoveError as error:
        place = (error.index or 0) + 1
        raise click.ClickException(f"Move {place}, {quote(error.move)}, is bad. {error}") from None
    found = reviewing.review(game, max_nodes)
    if as_json:
        click.echo(orjson.dumps(with_puzzle(game, found)))
    else:
        click.echo("\n\n".join(_paragraphs(found, every_slip)))


def _paragraphs(found: reviewing.Review, every_slip: bool) -> Iterator[str]:
    opening = [found.summary.text, found.why_lost if found.losing_move is None else None]
    yield textwrap.fill(" ".join(filter(None, opening)), _WIDTH)
    slips = [index for index, move in enumerate(found.moves) if move.better]
    shown = slips if every_slip else sorted(found.summary.key_moves)
    for index in shown:
        move = found.moves[index]
        rows = {
            "Played": f"{move.text} ({move.move})",
            "Result": found.why_lost if index == found.losing_move else None,
        }
        yield _paragraph(judgement(index, move.at_least, move.at_most), rows | _better_way(move))
    for stretch in found.stretches:
        start = found.moves[stretch.first]
        rows = {"Played": f"{start.text} ({start.move})", **_better_way(stretch)}
        rows["Win"] = " ".join(stretch.line)
        yield _paragraph(stretch_judgement(stretch.first, stretch.last, stretch.at_least), rows)
    if len(shown) < len(slips):
        yield f"--all shows the other slips: {len(slips) - len(shown):,} more."


def _better_way(slip: reviewing.ReviewedMove | reviewing.Stretch) -> dict[str, str | None]:
    return {
        "Better": f"{slip.better_text} ({slip.better})",
        "Plan": slip.plan.text if slip.plan else None,
    }


def _paragraph(title: str, rows: dict[str, str | None]) -> str:
    lines = [_row(label, words) for label, words in rows.items() if words]
    return "\n".join([textwrap.fill(title, _WIDTH), *lines])


def _row(label: str, words: str) -> str:
    start = f"  {label:8}"
    return textwrap.fill(words, _WIDTH, initial_indent=start, subsequent_indent=" " * len(start))
