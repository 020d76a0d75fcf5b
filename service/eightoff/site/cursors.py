"""A cursor names a row, not an offset, so that new rows never shift the pages."""

import re
import zlib
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, tuple_

from eightoff.site.errors import BadField
from eightoff.site.model import ID

_CURSOR = re.compile(rf"((?:-?[0-9]{{1,18}}_)+)({ID.pattern})_([0-9a-f]{{8}})")

Place = tuple[Any, ...]
"""What a list is sorted by: one or more numbers, and then an id."""


def cursor_after(list_name: str, place: Place) -> str:
    return "_".join(map(str, (*place, _mark(list_name))))


def place_of(list_name: str, cursor: str, length: int) -> Place:
    match = _CURSOR.fullmatch(cursor.strip())
    if not match or match[3] != _mark(list_name) or match[1].count("_") + 1 != length:
        raise BadField("cursor", "This is not a next_cursor that this list gave.")
    return *map(int, match[1].split("_")[:-1]), match[2]


def latest_first(
    db: Connection,
    list_name: str,
    query: Select[Any],
    order: tuple[ColumnElement[int], ColumnElement[str]],
    limit: int,
    cursor: str | None,
) -> tuple[list[Row[Any]], str | None]:
    """A page of a query's rows, by a time and an id, and the next cursor."""
    if cursor:
        query = query.where(tuple_(*order) < place_of(list_name, cursor, len(order)))
    rows = list(db.execute(query.order_by(*(each.desc() for each in order)).limit(limit + 1)))
    if len(rows) <= limit:
        return rows, None
    return rows[:limit], cursor_after(list_name, tuple(rows[limit - 1]._mapping[c] for c in order))


def _mark(list_name: str) -> str:
    return f"{zlib.crc32(list_name.encode()):08x}"
