"""`eightoff puzzles`."""

import json
from functools import partial
from typing import Any

import click

from eightoff.cli import options
from eightoff.cli.progress import progress_bar
from eightoff.cli.words import count
from eightoff.engine.deals import check_dealable, read_span
from eightoff.engine.variants import Variant, title_in_play
from eightoff.puzzles.finding import from_entry
from eightoff.puzzles.links import Claim, write_id
from eightoff.puzzles.mining import mine
from eightoff.puzzles.shipped import Entry
from eightoff.solver.batches import in_batches


@click.command()
@click.argument("span", metavar="LO-HI")
@options.variant
@options.house_rules
@options.jobs
def puzzles(span: str, variant: Variant, jobs: int, **rules: Any) -> None:
    """Mine deals LO to HI for puzzles, and print each as a line of JSON."""
    variant = variant.with_rules(**rules)
    check_dealable(variant)
    deals, total = read_span(span), 0
    with progress_bar(variant.title, len(deals)) as advance:
        for done, lines in in_batches(partial(_mine, variant), deals, jobs):
            for line in lines:
                click.echo(line)
            total += len(lines)
            advance(done)
    found = f"{count(total, 'puzzle')} from {count(len(deals), 'deal')}"
    click.echo(f"{title_in_play(variant)}: {found}", err=True)


def _mine(variant: Variant, deals: range) -> tuple[int, list[str]]:
    return len(deals), [_line(variant, entry) for entry in mine(variant, deals)]


def _line(variant: Variant, entry: Entry) -> str:
    found = from_entry(variant, entry)
    shown = ("kind", "rating", "themes", "fewest", "max_moves", "solution")
    return json.dumps(
        {
            "id": write_id(Claim(found.kind, found.max_moves, found.game)),
            "deal": entry.deal,
            "history": found.game.history,
            **{name: getattr(found, name) for name in shown},
        }
    )
