"""Reading a board: a page, the window around a player, and a player's own rank."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, func, select, tuple_

from eightoff.database.tables import entry, game, player, tally
from eightoff.site import cursors
from eightoff.site.boards import boards, tallies
from eightoff.site.boards.boards import Board, Result
from eightoff.site.jobs import later
from eightoff.site.model import Signal


class Place(NamedTuple):
    rank: int
    player_id: str
    name: str
    result: Result
    signals: list[Signal]


class Page(NamedTuple):
    places: list[Place]
    total: int
    next_cursor: str | None


class Standings:
    """A board in order. `among` narrows it to some players, ranked among themselves."""

    def __init__(
        self, db: Connection, board: Board, fair: bool, among: Collection[str] | None = None
    ) -> None:
        self._db, self._fair, self._name = db, fair, f"{board} {fair}"
        self._id, tallied = boards.find(db, [board]).get(board, (0, False))
        self._tallied, self._whole = tallied and among is None, among is None
        value, at, game_id = (entry.c["fair_" * fair + name] for name in Result._fields)
        query = select(
            value.label("value"), at.label("at"), entry.c.player_id, game_id.label("game_id")
        )
        query = query.where(entry.c.board_id == self._id)
        if among is not None:
            # The limit makes the database look these few up, and not search the board for them.
            few = query.where(entry.c.player_id.in_(among)).limit(len(among))
            query = select(few.subquery())
        self._entries = query.where(query.selected_columns.value.is_not(None)).subquery()
        self._order = tuple(self._entries.c)[:3]

    def page(self, limit: int, cursor: str | None = None) -> Page:
        query = select(self._entries)
        if cursor:
            query = query.where(tuple_(*self._order) > cursors.place_of(self._name, cursor, 3))
        return self._page(self._first(query, limit + 1), limit)

    def around(self, limit: int, player_id: str) -> Page:
        """A page with the player as near its middle as can be; empty if they have no entry."""
        if (own := self._entry_of(player_id)) is None:
            return self._page([], limit)
        every, place = select(self._entries), tuple_(*self._order)
        after = self._first(every.where(place >= own[:3]), limit + 1)
        room = max(limit // 2, limit - len(after))
        before = self._first(every.where(place < own[:3]), room, backwards=True)
        return self._page([*reversed(before), *after], limit)

    def rank_of(self, player_id: str) -> int | None:
        own = self._entry_of(player_id)
        return None if own is None else self._better_than(own.value) + 1

    def _entry_of(self, player_id: str) -> Row[Any] | None:
        own = select(self._entries).where(self._entries.c.player_id == player_id)
        return self._db.execute(own).first()

    def _first(self, query: Select[Any], limit: int, backwards: bool = False) -> list[Row[Any]]:
        order = [column.desc() if backwards else column for column in self._order]
        some = query.order_by(*order).limit(limit).subquery()
        named = select(some, player.c.name, game.c.signals).select_from(some)
        named = named.join(player, player.c.id == some.c.player_id)
        rows = self._db.execute(named.outerjoin(game, game.c.id == some.c.game_id))
        return sorted(rows, key=lambda row: row[:3], reverse=backwards)

    def _page(self, rows: list[Row[Any]], limit: int) -> Page:
        """A rank is one more than the number of better results, so equals share it."""
        places: list[Place] = []
        rank, ahead = 0, None
        for index, row in enumerate(rows[:limit]):
            if index == 0:
                rank = self._better_than(row.value) + 1
            elif row.value != rows[index - 1].value:
                # The page may begin among equals, so only now is its place on the board known.
                ahead = self._better_than(row.value) - index if ahead is None else ahead
                rank = ahead + index + 1
            result = Result(row.value, row.at, row.game_id)
            places.append(Place(rank, row.player_id, row.name, result, row.signals or []))
        more = len(rows) > limit
        cursor = cursors.cursor_after(self._name, rows[limit - 1][:3]) if more else None
        return Page(places, self._better_than(None), cursor)

    def _better_than(self, value: int | None) -> int:
        """Than None, all of them."""
        values, counted = self._entries.c.value, select(func.count()).select_from(self._entries)
        if not self._tallied:
            query = counted if value is None else counted.where(values < value)
            better = self._db.execute(query).scalar_one()
            if self._whole and better > tallies.LARGE:
                later(self._db, tallies.start, self._id)
            return better
        loose = func.count() - func.count(tally.c.bucket.distinct())
        total = func.coalesce(func.sum(tally.c.entries), 0)
        sums = select(total, loose).where(tally.c.board_id == self._id, tally.c.fair == self._fair)
        if value is not None:
            # In one statement, so that no other writer comes between the two parts.
            least = tallies.bucket(value)
            in_bucket = counted.where(values >= least, values < value).scalar_subquery()
            sums = sums.with_only_columns(total + in_bucket, loose).where(tally.c.bucket < least)
        better, loose_rows = self._db.execute(sums).one()
        if loose_rows > tallies.LOOSE_ROWS:
            later(self._db, tallies.add_up, self._id)
        return int(better)
