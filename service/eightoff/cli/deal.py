"""`eightoff deal`."""

import datetime as dt

import click
import orjson

from eightoff.api.state import deal_state
from eightoff.cli import options
from eightoff.engine.game import Game
from eightoff.engine.variants import Variant
from eightoff.solver import catalog


@click.command()
@click.argument("number", metavar="N")
@options.variant
@options.as_json
def deal(number: str, variant: Variant, as_json: bool) -> None:
    """Print deal N (a number, random or daily) as Freecell Solver board text."""
    drawn = None
    if number.lower() == "random":
        drawn = catalog.random_deal(variant)
    elif number.lower() == "daily":
        drawn = catalog.daily_deal(variant, dt.datetime.now(dt.UTC).date())
    game = Game(drawn or number, variant)
    if as_json:
        click.echo(orjson.dumps(deal_state(game)))
        return
    if drawn:
        # On standard error, so that the board can be piped to fc-solve.
        click.echo(f"Deal {drawn}", err=True)
    click.echo(str(game.board))
