"""The few statements that SQLite and PostgreSQL spell differently."""

import operator
import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from sqlalchemy import Connection, Table, func, select

if TYPE_CHECKING:
    from sqlalchemy.dialects.postgresql import Insert

T = TypeVar("T")
Rows = Sequence[Mapping[str, Any]]

_BATCH = 2000
_COMPARE = {"earlier": operator.lt, "later": operator.gt}


def is_postgres(db: Connection) -> bool:
    return db.dialect.name == "postgresql"


def insert(db: Connection, table: Table) -> "Insert":
    """An INSERT that can take ON CONFLICT."""
    return _insert(db.dialect.name, table)


def add_new(db: Connection, table: Table, rows: Rows) -> None:
    """Insert the rows whose keys are not taken."""
    if rows:
        db.execute(insert(db, table).on_conflict_do_nothing(), rows)


def put(db: Connection, table: Table, rows: Rows) -> None:
    """Insert whole rows, in place of any that have their keys."""
    if rows:
        db.execute(_upsert(db.dialect.name, table), rows)


def put_if(db: Connection, table: Table, rows: Rows, when: Literal["earlier", "later"]) -> None:
    """The same, but a stored row gives way only to one whose `at` is earlier, or later."""
    if rows:
        db.execute(_upsert(db.dialect.name, table, when), rows)


def lock(db: Connection, name: str) -> None:
    """Take turns with other writers that ask for this name. SQLite's writers always take turns."""
    if is_postgres(db):
        db.execute(select(func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))


def _insert(dialect: str, table: Table) -> "Insert":
    statement: Insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    return statement


@cache
def _upsert(dialect: str, table: Table, when: str | None = None) -> "Insert":
    new = _insert(dialect, table)
    values = {
        column.name: new.excluded[column.name] for column in table.c if not column.primary_key
    }
    where = _COMPARE[when](new.excluded.at, table.c.at) if when else None
    key = list(table.primary_key)
    return new.on_conflict_do_update(index_elements=key, set_=values, where=where)


def batches(values: Sequence[T]) -> Iterator[Sequence[T]]:
    """Parts that are small enough for one IN, since a statement's parameters are limited."""
    return (values[start : start + _BATCH] for start in range(0, len(values), _BATCH))
