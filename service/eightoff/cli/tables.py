"""`eightoff tables`."""

import zlib
from functools import partial

import click

from eightoff.cli import options
from eightoff.cli.progress import progress_bar
from eightoff.cli.words import count
from eightoff.engine.variants import VARIANTS, Variant, find_variant
from eightoff.solver import catalog, grading
from eightoff.solver.batches import in_batches


@click.command()
@click.argument("variants", nargs=-1)
@click.option("--check", is_flag=True, help="Compare with the shipped tables; write nothing.")
@click.option("--missing", is_flag=True, help="Only add the pars that a table lacks, one by one.")
@options.jobs
def tables(variants: tuple[str, ...], check: bool, missing: bool, jobs: int) -> None:
    """Regenerate the shipped tables of deals 1 to 100,000, for the VARIANTS named or all."""
    if check and missing:
        raise click.UsageError("--check writes nothing, so it cannot go with --missing.")
    for variant in [find_variant(name) for name in variants or VARIANTS]:
        outcome = _add_missing(variant, jobs) if missing else _afresh(variant, check, jobs)
        click.echo(f"{variant.name}: {outcome}")


def _afresh(variant: Variant, check: bool, jobs: int) -> str:
    pars: dict[int, int | None] = {}
    deals = catalog.deals_with_par(variant)
    with progress_bar(f"{variant.title}: par", len(deals)) as advance:
        for proved in in_batches(partial(grading.pars, variant), deals, jobs):
            pars |= proved
            advance(len(proved))
    grades: list[str | None] = []
    grade = partial(grading.difficulties, variant, pars)
    with progress_bar(f"{variant.title}: difficulty", catalog.DEALS) as advance:
        for graded in in_batches(grade, range(1, catalog.DEALS + 1), jobs):
            grades += graded
            advance(len(graded))
    table = catalog.packed_table(grades, pars)
    if not check:
        _write(variant, table)
    elif table != zlib.decompress(catalog.table_path(variant).read_bytes()):
        raise click.ClickException(f"The table for {variant.name} differs from a fresh search.")
    return f"{grades.count(None):,} lost; {'agrees' if check else 'written'}"


def _add_missing(variant: Variant, jobs: int) -> str:
    """The table is saved after each proof, so a run that is stopped loses only those under way."""
    facts = {deal: catalog.look_up(variant, deal) for deal in range(1, catalog.DEALS + 1)}
    grades = [fact.difficulty for fact in facts.values()]
    pars = {deal: fact.par for deal, fact in facts.items()}
    deals = [d for d in catalog.deals_with_par(variant) if facts[d].winnable and not pars[d]]
    with progress_bar(f"{variant.title}: par", len(deals)) as advance:
        for proved in in_batches(partial(grading.pars, variant), deals, jobs, largest=1):
            pars |= proved
            _write(variant, catalog.packed_table(grades, pars))
            advance(len(proved))
    return f"{count(len(deals), 'par')} added"


def _write(variant: Variant, table: bytes) -> None:
    path = catalog.table_path(variant)
    draft = path.with_suffix(".new")
    draft.write_bytes(zlib.compress(table, 9))
    draft.replace(path)
