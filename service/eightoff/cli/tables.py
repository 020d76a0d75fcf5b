"""`eightoff tables`."""

import zlib
from functools import partial

import click

from eightoff.cli import options
from eightoff.cli.progress import progress_bar
from eightoff.engine.variants import VARIANTS, find_variant
from eightoff.solver import catalog, grading, surveying


@click.command()
@click.argument("variants", nargs=-1)
@click.option("--check", is_flag=True, help="Compare with the shipped tables; write nothing.")
@options.jobs
def tables(variants: tuple[str, ...], check: bool, jobs: int) -> None:
    """Regenerate the shipped tables of deals 1 to 100,000, for the VARIANTS named or all."""
    deals = range(1, catalog.DEALS + 1)
    for variant in [find_variant(name) for name in variants or VARIANTS]:
        table, path = bytearray(), catalog.table_path(variant)
        with progress_bar(variant.title, len(deals)) as advance:
            for rows in surveying.in_batches(partial(grading.table_rows, variant), deals, jobs):
                table += rows
                advance(len(rows))
        if not check:
            path.write_bytes(zlib.compress(table, 9))
        elif table != zlib.decompress(path.read_bytes()):
            raise click.ClickException(f"The table for {variant.name} differs from a fresh search.")
        click.echo(f"{variant.name}: {table.count(0):,} lost; {'agrees' if check else 'written'}")
