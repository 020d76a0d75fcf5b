"""Alembic's revisions. Each one's id is the number of the format that it makes."""

import logging
import threading

from sqlalchemy import Connection, inspect

from eightoff.database.errors import DatabaseDown
from eightoff.database.statements import is_postgres

FORMAT = 3
VERSION_TABLE = "eightoff_version"

# Alembic keeps the running migration in a global.
_running = threading.Lock()


def stored_format(db: Connection) -> int:
    """0 for an empty database."""
    has_table = inspect(db).has_table
    if has_table(VERSION_TABLE):
        return _revision(db)
    if not is_postgres(db):
        return int(db.exec_driver_sql("PRAGMA user_version").scalar_one())
    if has_table("eightoff_format"):
        return int(db.exec_driver_sql("SELECT version FROM eightoff_format").scalar_one())
    return 0


def check_format(db: Connection) -> None:
    """So that a replica stops writing once a later release has migrated the database."""
    if (found := _revision(db)) != FORMAT:
        raise DatabaseDown(f"the scores are in format {found}")


def _revision(db: Connection) -> int:
    return int(db.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar_one())


def upgrade(db: Connection) -> None:
    """Run the revisions that are due, within the connection's transaction."""
    logging.getLogger("alembic").setLevel(logging.WARNING)
    # Alembic is slow to import, and most starts have nothing for it to do.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "eightoff.database:migrations")
    with _running:
        command.upgrade(config, "head")
