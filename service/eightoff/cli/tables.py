"""`eightoff tables`."""

import zlib
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import click

from eightoff.cli import options
from eightoff.cli.progress import progress_bar
from eightoff.engine.variants import VARIANTS, find_variant
from eightoff.solver import catalog, grading
from eightoff.solver.batches import in_batches

T = TypeVar("T")


@click.command()
@click.argument("variants", nargs=-1)
@click.option("--check", is_flag=True, help="Compare with the shipped tables; write nothing.")
@options.jobs
def tables(variants: tuple[str, ...], check: bool, jobs: int) -> None:
    """Regenerate the shipped tables of deals 1 to 100,000, for the VARIANTS named or all."""
    for variant in [find_variant(name) for name in variants or VARIANTS]:
        work, (last, _) = partial(grading.pars, variant), catalog.par_range(variant)
        pars = _column(f"{variant.title}: par", work, last, jobs)
        grade = partial(grading.difficulties, variant, pars)
        grades = _column(f"{variant.title}: difficulty", grade, catalog.DEALS, jobs)
        table, path = catalog.packed_table(grades, pars), catalog.table_path(variant)
        if not check:
            path.write_bytes(zlib.compress(table, 9))
        elif table != zlib.decompress(path.read_bytes()):
            raise click.ClickException(f"The table for {variant.name} differs from a fresh search.")
        lost = grades.count(None)
        click.echo(f"{variant.name}: {lost:,} lost; {'agrees' if check else 'written'}")


def _column(title: str, work: Callable[[range], list[T]], last: int, jobs: int) -> list[T]:
    column: list[T] = []
    with progress_bar(title, last) as advance:
        for rows in in_batches(work, range(1, last + 1), jobs):
            column += rows
            advance(len(rows))
    return column
