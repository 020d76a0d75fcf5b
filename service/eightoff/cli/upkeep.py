"""`eightoff migrate` and `eightoff rebuild`."""

import click
from sqlalchemy import select

from eightoff.cli.databases import database_from_env, migrated, say
from eightoff.cli.words import count
from eightoff.database import tables
from eightoff.database.database import PATIENT_SECONDS
from eightoff.database.migrations import FORMAT
from eightoff.site import player_rows
from eightoff.site.boards import counting, tallies
from eightoff.site.progress import Progress


@click.command()
def migrate() -> None:
    """Bring the database to this release's format, as `serve` does by itself.

    It is safe to stop and to run again. Replicas of an older release get 503 from then on.
    """
    with database_from_env() as (database, settings):
        migrated(database, settings)
    say(f"The scores in {database.place} are in format {FORMAT}.")


@click.command()
def rebuild() -> None:
    """Recount every board and record from the games.

    It is safe while the service runs.
    """
    progress = Progress(say)
    with database_from_env(must_exist=True) as (database, settings):
        migrated(database, settings)
        with database.reading(PATIENT_SECONDS) as db:
            ids = db.scalars(select(tables.player.c.id)).all()
        for done, player_id in enumerate(ids, 1):
            with database.writing(PATIENT_SECONDS) as db:
                if player := player_rows.look_up(db, player_id, lock=True):
                    counting.refresh(db, player)
            progress(f"Recounted {count(done, 'player')}...")
        with database.writing(PATIENT_SECONDS, alone=True) as db:
            tallies.forget(db)
    say(f"Rebuilt {database.place}: {count(len(ids), 'player')} recounted.")
