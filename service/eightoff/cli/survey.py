"""`eightoff survey`."""

import json
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click

from eightoff.cli import options, survey_file
from eightoff.cli.progress import progress_bar
from eightoff.cli.words import count
from eightoff.engine.deals import check_dealable, read_span
from eightoff.engine.variants import Variant, title_in_play
from eightoff.game_json import house_rules
from eightoff.solver.batches import in_batches
from eightoff.solver.solving import MAX_NODES, Goal
from eightoff.solver.surveying import Survey, Tally

_MOST_LISTED = 200
_LARGEST_BATCH = {"any": 5000, "shortest": 50}


@click.command()
@click.argument("span", metavar="LO-HI")
@options.variant
@options.house_rules
@options.goal
@options.jobs
@click.option(
    "--max-nodes", type=click.IntRange(1, MAX_NODES), default=MAX_NODES, show_default=True
)
@click.option("--check", is_flag=True, help="Replay each line in the engine.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a line of JSON for each deal. Run again, it carries on where it stopped.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, not on --jobs.")
@options.as_json
def survey(
    span: str,
    variant: Variant,
    goal: Goal,
    jobs: int,
    max_nodes: int,
    check: bool,
    out: Path | None,
    scheduler: str | None,
    as_json: bool,
    **rules: Any,
) -> None:
    """Solve deals LO to HI afresh, building every line."""
    variant = variant.with_rules(**rules)
    check_dealable(variant)
    deals, asked, started = read_span(span), Survey(variant, goal, max_nodes), time.perf_counter()
    work = partial(asked.of, check=check, rows=out is not None)
    solve = partial(in_batches, work, jobs=jobs, largest=_LARGEST_BATCH[goal], scheduler=scheduler)
    total: Counter[str] = Counter()
    listed: dict[str, list[int]] = {"lost": [], "unknown": []}
    with progress_bar(variant.title, len(deals)) as advance:
        for tally in _carried_on(out, asked, deals, solve) if out else solve(deals):
            total.update(winnable=tally.winnable, moves=tally.moves, shortest=tally.shortest)
            total.update(nodes=tally.nodes, lost=len(tally.lost), unknown=len(tally.unknown))
            for verdict, numbers in listed.items():
                if as_json or len(numbers) < _MOST_LISTED:
                    numbers += getattr(tally, verdict)
            advance(tally.deals)
    seconds = round(time.perf_counter() - started, 3)
    mean_moves = round(total["moves"] / total["winnable"], 3) if total["winnable"] else None
    if as_json:
        report = {
            "variant": variant.name,
            "rules": house_rules(variant),
            "goal": goal,
            "deals": len(deals),
            "winnable": total["winnable"],
            **listed,
            "mean_moves": mean_moves,
            "shortest": total["shortest"],
            "nodes": total["nodes"],
            "seconds": seconds,
        }
        click.echo(json.dumps(report))
        return
    click.echo(f"{title_in_play(variant)}: {count(len(deals), 'deal')} in {seconds:.2f} s")
    lengths = f", {mean_moves:.1f} moves on average" if mean_moves else ""
    click.echo(f"winnable: {total['winnable']:,} ({total['winnable'] / len(deals):.3%}){lengths}")
    if goal == "shortest":
        click.echo(f"proved shortest: {total['shortest']:,}")
    for verdict, numbers in listed.items():
        shown = ", ".join(map(str, numbers[:_MOST_LISTED]))
        more = ", …; --json lists them all" if total[verdict] > _MOST_LISTED else ""
        click.echo(f"{verdict}: {total[verdict]:,}" + (f" ({shown}{more})" if numbers else ""))


def _carried_on(
    path: Path, asked: Survey, deals: range, solve: Callable[[range], Iterator[Tally]]
) -> Iterator[Tally]:
    """Tallies of the deals that the file has, and then of the rest, as they are added to it."""
    with survey_file.opened(path) as file:
        done = 0
        for tally in survey_file.read_back(file, asked, deals):
            done += tally.deals
            yield tally
        for tally in solve(deals[done:]):
            file.write(tally.rows)
            file.flush()
            yield tally
