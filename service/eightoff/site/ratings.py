"""Puzzle ratings, of players and of puzzles, from each player's first ended try."""

import zlib
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, Table, select

from eightoff.database.statements import lock, put
from eightoff.database.tables import player_rating, puzzle_rating, puzzle_try
from eightoff.puzzles import glicko
from eightoff.puzzles.glicko import Rating
from eightoff.site import clock
from eightoff.site.boards import counting
from eightoff.site.model import Player

_NEAR = 50


class Change(NamedTuple):
    before: int
    after: int


def of_player(db: Connection, player_id: str, variant: str) -> Rating | None:
    """None until they have ended a try."""
    return _rating(db, player_rating, player_id=player_id, variant=variant)


def of_puzzle(db: Connection, variant: str, puzzle_id: str, first_rating: int) -> Rating:
    first = Rating(first_rating, glicko.FIRST_DEVIATION, glicko.NEW_PLAYER.volatility)
    return _rating(db, puzzle_rating, variant=variant, puzzle_id=puzzle_id) or first


def end_try(
    db: Connection, player: Player, variant: str, puzzle_id: str, first_rating: int, solved: bool
) -> Change | None:
    """Rate a try that has ended, if it is the player's first at this puzzle.

    A bot gets a rating, but moves no puzzle's. A banned player gets none.
    """
    key = {"player_id": player.id, "variant": variant}
    tried = select(puzzle_try.c.at).filter_by(**key, puzzle_id=puzzle_id)
    if player.banned or db.scalar(tried) is not None:
        return None
    lock(db, f"puzzle {puzzle_id}")
    before = of_player(db, player.id, variant) or glicko.NEW_PLAYER
    puzzle, at = of_puzzle(db, variant, puzzle_id, first_rating), clock.now()
    after = glicko.rated(before, [(puzzle, solved)])
    ended = {"solved": solved, "at": at, "before": before.rating, "after": after.rating}
    db.execute(puzzle_try.insert(), {**key, "puzzle_id": puzzle_id, **ended})
    put(db, player_rating, [{**key, **after._asdict(), "at": at}])
    if player.kind == "human":
        moved = glicko.rated(puzzle, [(before, not solved)])._asdict()
        put(db, puzzle_rating, [{"variant": variant, "puzzle_id": puzzle_id, **moved, "at": at}])
    counting.count_rating(db, player, variant)
    return Change(round(before.rating), round(after.rating))


def next_puzzle(
    db: Connection, player_id: str, variant: str, first_ratings: Mapping[str, int]
) -> str | None:
    """One near the player's rating that they have not tried. It is the same until they try it."""
    own = (of_player(db, player_id, variant) or glicko.NEW_PLAYER).rating
    tries = select(puzzle_try.c.puzzle_id).filter_by(player_id=player_id, variant=variant)
    rated = select(puzzle_rating.c.puzzle_id, puzzle_rating.c.rating).filter_by(variant=variant)
    now: dict[str, float] = dict(db.execute(rated).all())
    untried = first_ratings.keys() - set(db.scalars(tries))
    distances = {each: abs(now.get(each, first_ratings[each]) - own) for each in untried}
    reach = min(distances.values(), default=0) + _NEAR
    near = (each for each, distance in distances.items() if distance <= reach)
    return min(near, key=lambda each: zlib.crc32(f"{each}{player_id}".encode()), default=None)


def _rating(db: Connection, table: Table, **key: str) -> Rating | None:
    row = db.execute(select(*(table.c[name] for name in Rating._fields)).filter_by(**key)).first()
    return Rating(*row) if row else None
