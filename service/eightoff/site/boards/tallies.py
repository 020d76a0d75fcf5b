"""Counts by bucket of value, so that a rank on a large board is a sum and not a count.

A writer only ever adds rows, of +1 and -1, so no writer waits for another. A reader that finds a
board large, or its rows many, has them added up in the background.
"""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, func, select

from eightoff.database.database import Database
from eightoff.database.statements import batches, lock
from eightoff.database.tables import board, entry, tally
from eightoff.site.boards.boards import TOTAL_BITS

LARGE = 2000
"""Up to this many entries, counting them is as quick."""
LOOSE_ROWS = 300

_SIGNIFICANT_BITS = 8
_SECONDS = 60


def bucket(value: int) -> int:
    """The least value in its bucket, which is under 1% wide. A tournament's go by the total."""
    size = (abs(value) % 2**TOTAL_BITS).bit_length()
    dropped = max(0, size - _SIGNIFICANT_BITS)
    return value >> dropped << dropped


def value_column(fair: bool) -> ColumnElement[int]:
    return entry.c.fair_value if fair else entry.c.value


def add(db: Connection, counts: Iterable[tuple[int, bool, int, int]]) -> None:
    """Each is a board's id, whether it is the fair one, a value, and how many entries more."""
    sums: Counter[tuple[int, bool, int]] = Counter()
    for board_id, fair, value, entries in counts:
        sums[board_id, fair, bucket(value)] += entries
    names = "board_id", "fair", "bucket", "entries"
    if rows := [dict(zip(names, (*key, n), strict=True)) for key, n in sums.items() if n]:
        db.execute(tally.insert(), rows)


def start(database: Database, board_id: int) -> None:
    """Alone, so that each writer is either counted here or finds the board tallied."""
    with database.writing(_SECONDS, alone=True) as db:
        untallied = board.update().filter_by(id=board_id, tallied=False)
        if db.execute(untallied.values(tallied=True)).rowcount:
            for fair in (False, True):
                value = value_column(fair)
                query = select(value, func.count()).where(entry.c.board_id == board_id)
                counts = db.execute(query.where(value.is_not(None)).group_by(value))
                add(db, ((board_id, fair, each, entries) for each, entries in counts))


def add_up(database: Database, board_id: int) -> None:
    """Make one row of each bucket's."""
    with database.writing(_SECONDS) as db:
        lock(db, f"tally {board_id}")
        rows = db.execute(select(tally).where(tally.c.board_id == board_id)).all()
        sizes = Counter((row.fair, row.bucket) for row in rows)
        loose = [row for row in rows if sizes[row.fair, row.bucket] > 1]
        for ids in batches([row.id for row in loose]):
            db.execute(tally.delete().where(tally.c.id.in_(ids)))
        add(db, ((board_id, row.fair, row.bucket, row.entries) for row in loose))


def forget(db: Connection) -> None:
    """Call it alone. Each large board is tallied afresh when it is next read."""
    db.execute(tally.delete())
    db.execute(board.update().where(board.c.tallied).values(tallied=False))
