"""Puzzle ratings, of players and of puzzles, from each player's first ended try."""

import zlib
from typing import NamedTuple

from sqlalchemy import Connection, Table, select

from eightoff.database.statements import lock, put
from eightoff.database.tables import player_rating, puzzle_rating, puzzle_try
from eightoff.puzzles import glicko, shipped
from eightoff.puzzles.glicko import Rating
from eightoff.site import clock
from eightoff.site.boards import counting
from eightoff.site.fair_play import help
from eightoff.site.model import Player

_NEAR = 50


class Change(NamedTuple):
    before: int
    after: int
    helped: bool


def of_player(db: Connection, player_id: str, variant: str) -> Rating | None:
    """None until they have ended a try."""
    return _rating(db, player_rating, player_id=player_id, variant=variant)


def of_puzzle(db: Connection, variant: str, puzzle_id: str) -> Rating:
    first_rating = shipped.first_ratings(variant)[puzzle_id]
    first = Rating(first_rating, glicko.FIRST_DEVIATION, glicko.NEW_PLAYER.volatility)
    return _rating(db, puzzle_rating, variant=variant, puzzle_id=puzzle_id) or first


def end_try(
    db: Connection, player: Player, variant: str, puzzle_id: str, solved: bool
) -> Change | None:
    """Rate a try that has ended, if it is the player's first at this puzzle.

    After help on its deal it is a miss. Such a try moves no puzzle's rating, and nor does a bot's.
    A banned player gets no rating, but has seen the solution.
    """
    key, entry = {"player_id": player.id, "variant": variant}, shipped.table(variant)[puzzle_id]
    if db.scalar(select(puzzle_try.c.at).filter_by(**key, puzzle_id=puzzle_id)) is not None:
        return None
    if player.banned:
        help.note(db, player, variant, entry.deal, clock.now())
        return None
    # Not `help.had`, since a try of the deal's other puzzle gives nothing away about this one.
    helped = help.noted_at(db, player.id, variant, entry.deal) is not None
    solved = solved and not helped
    lock(db, f"puzzle {puzzle_id}")
    before = of_player(db, player.id, variant) or glicko.NEW_PLAYER
    puzzle, at = of_puzzle(db, variant, puzzle_id), clock.now()
    after = glicko.rated(before, [(puzzle, solved)])
    ended = {"solved": solved, "at": at, "before": before.rating, "after": after.rating}
    db.execute(puzzle_try.insert(), {**key, "puzzle_id": puzzle_id, **ended})
    put(db, player_rating, [{**key, **after._asdict(), "at": at}])
    if player.kind == "human" and not helped:
        moved = glicko.rated(puzzle, [(before, not solved)])._asdict()
        put(db, puzzle_rating, [{"variant": variant, "puzzle_id": puzzle_id, **moved, "at": at}])
    counting.count_rating(db, player, variant)
    return Change(round(before.rating), round(after.rating), helped)


def next_puzzle(db: Connection, player_id: str, variant: str) -> str | None:
    """One near the player's rating that they have not tried. Asking again draws no other."""
    own = (of_player(db, player_id, variant) or glicko.NEW_PLAYER).rating
    tries = select(puzzle_try.c.puzzle_id).filter_by(player_id=player_id, variant=variant)
    rated = select(puzzle_rating.c.puzzle_id, puzzle_rating.c.rating).filter_by(variant=variant)
    first, now = shipped.first_ratings(variant), dict[str, float](db.execute(rated).all())
    untried = first.keys() - set(db.scalars(tries))
    distances = {each: abs(now.get(each, first[each]) - own) for each in untried}
    reach = min(distances.values(), default=0) + _NEAR
    near = (each for each, distance in distances.items() if distance <= reach)
    return min(near, key=lambda each: zlib.crc32(f"{each}{player_id}".encode()), default=None)


def _rating(db: Connection, table: Table, **key: str) -> Rating | None:
    row = db.execute(select(*(table.c[name] for name in Rating._fields)).filter_by(**key)).first()
    return Rating(*row) if row else None
