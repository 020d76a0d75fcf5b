"""The database, for the commands that work on it directly."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import click

from eightoff.cli.environment import settings_from_env
from eightoff.database.database import Database
from eightoff.database.errors import DatabaseDown
from eightoff.database.opening import SQLITE_FILE, open_database
from eightoff.settings import Settings, SettingsError
from eightoff.site import upgrading
from eightoff.site.secret import find_secret
from eightoff.site.signing import Signer

say = partial(click.echo, err=True)


@contextmanager
def database_from_env(must_exist: bool = False) -> Iterator[tuple[Database, Settings]]:
    with settings_from_env() as settings:
        path = settings.data_dir / SQLITE_FILE
        # Opening would create the file, and an empty export could then pass for a backup.
        if must_exist and not settings.scores_url and not os.access(path, os.F_OK):
            raise SettingsError(f"There are no scores at {path}: check EIGHTOFF_DATA_DIR.")
        database = open_database(settings)
        try:
            yield database, settings
        except DatabaseDown as error:
            message = f"The database is unavailable ({error}). It is safe to run this again."
            raise click.ClickException(message) from None
        finally:
            database.engine.dispose()


def migrated(database: Database, settings: Settings) -> Signer:
    """Migrate a database if it needs it, saying how that goes. Gives the signer that it took."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    signer = Signer(find_secret(settings))
    upgrading.prepare(database, signer)
    return signer
