"""One player's entries: their best result on each board, and their best fair one."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select

from eightoff.database.statements import batches, put
from eightoff.database.tables import board, entry
from eightoff.site.boards import boards, tallies
from eightoff.site.boards.boards import Board, Result


class Entry(NamedTuple):
    best: Result
    fair: Result | None


Entries = Mapping[Board, Entry]


def on(db: Connection, player_id: str, wanted: Collection[Board]) -> dict[Board, Entry]:
    by_id = {stored.id: each for each, stored in boards.find(db, wanted).items()}
    query = select(entry).where(entry.c.player_id == player_id, entry.c.board_id.in_(by_id))
    return {by_id[row.board_id]: _entry(row) for row in db.execute(query)}


def by_variant(db: Connection, player_id: str) -> dict[str, dict[Board, Entry]]:
    named = board.c.variant, board.c.kind, board.c.measure, board.c.scope
    found: dict[str, dict[Board, Entry]] = {}
    for row in db.execute(select(entry, *named).join(board).where(entry.c.player_id == player_id)):
        each = Board(row.variant, row.kind, row.measure, row.scope)
        found.setdefault(row.variant, {})[each] = _entry(row)
    return found


def change(db: Connection, player_id: str, old: Entries, new: Entries) -> None:
    """Write the difference between the entries that a player has in a variant, and should have."""
    changed = boards.find_or_add(db, [b for b in old.keys() | new if old.get(b) != new.get(b)])
    put(db, entry, [_row(player_id, changed[b].id, new[b]) for b in changed if b in new])
    for ids in batches([changed[b].id for b in changed if b not in new]):
        db.execute(entry.delete().where(entry.c.player_id == player_id, entry.c.board_id.in_(ids)))
    tallies.add(
        db,
        (
            (stored.id, fair, value, sign)
            for each, stored in changed.items()
            if stored.tallied
            for sign, entries in ((-1, old), (1, new))
            for fair, value in _values(entries.get(each))
        ),
    )


def withdraw(db: Connection, player_id: str) -> None:
    for held in by_variant(db, player_id).values():
        change(db, player_id, held, {})


def _values(held: Entry | None) -> Iterator[tuple[bool, int]]:
    for fair, result in zip((False, True), held or (None, None), strict=True):
        if result:
            yield fair, result.value


def _entry(row: Row[Any]) -> Entry:
    fair = None if row.fair_at is None else Result(row.fair_value, row.fair_at, row.fair_game_id)
    return Entry(Result(row.value, row.at, row.game_id), fair)


def _row(player_id: str, board_id: int, held: Entry) -> dict[str, Any]:
    fair = zip(Result._fields, held.fair or (None, None, None), strict=True)
    key = {"player_id": player_id, "board_id": board_id}
    return key | held.best._asdict() | {f"fair_{name}": value for name, value in fair}
