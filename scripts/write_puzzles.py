"""Mines the shipped tables of puzzles, carrying on from where each ends.

A released table must not change, since its ids and its dailies would. A full one is left alone.
"""

from functools import partial

import click

from eightoff.cli import options
from eightoff.engine.variants import EIGHT_OFF, VARIANTS
from eightoff.puzzles import shipped
from eightoff.puzzles.mining import mine
from eightoff.solver.batches import in_batches

_DEALS_A_SAVE = 200


@click.command(help=__doc__)
@options.jobs
def main(jobs: int) -> None:
    for name, variant in VARIANTS.items():
        path, wanted = shipped.table_path(name), 5_000 if variant is EIGHT_OFF else 2_000
        entries = list(shipped.table(name).values()) if path.exists() else []
        first = entries[-1].deal + 1 if entries else shipped.SPANS[name].start
        while len(entries) < wanted:
            deals, first = range(first, first + _DEALS_A_SAVE), first + _DEALS_A_SAVE
            for found in in_batches(partial(mine, variant), deals, jobs):
                entries += found
            path.write_bytes(shipped.packed(entries[:wanted]))
            click.echo(f"{name}: {len(entries):,} from the deals before {first:,}")


if __name__ == "__main__":
    main()
