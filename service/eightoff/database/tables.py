"""Every table. Times are microseconds since 1970.

The names are singular, since `players`, `games` and `scores` are the views that operators query.
A change here needs a revision in `migrations/versions/`, and a test fails until it has one.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_key",
        "fk": "%(table_name)s_%(column_0_name)s_known",
        "ck": "%(table_name)s_%(constraint_name)s",
    }
)

Id = Text().with_variant(Text(collation="C"), "postgresql")
"""Sorts by its bytes, so that both databases list equal results alike."""
Serial = BigInteger().with_variant(Integer(), "sqlite")
Words = JSON(none_as_null=True)


def _required(name: str, *definition: Any) -> Column[Any]:
    return Column(name, *definition, nullable=False)


def _key(name: str, *definition: Any) -> Column[Any]:
    return Column(name, *definition, primary_key=True)


def _of_player() -> ForeignKey:
    return ForeignKey("player.id", ondelete="CASCADE")


def _one_of(column: str, *words: str) -> CheckConstraint:
    return CheckConstraint(f'"{column}" IN {words}', name=column)


def _partial(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    condition = text(where)
    return Index(name, *columns, unique=unique, sqlite_where=condition, postgresql_where=condition)


def _narrow(name: str, *parts: Any) -> Table:
    """A table of small rows, which SQLite can keep in its key's own index."""
    return Table(name, metadata, *parts, sqlite_with_rowid=False)


# People.

player = _narrow(
    "player",
    _key("id", Id),
    _required("name", Text),
    _required("kind", Text),
    _required("created_at", BigInteger),
    _required("generation", BigInteger),
    Column("external_id", Text),
    _required("managed", Boolean),
    _required("banned", Boolean),
    Column("moderated_at", BigInteger),
    Column("replaced_generation", BigInteger),
    _one_of("kind", "human", "bot"),
    _partial("player_account", "external_id", where="external_id IS NOT NULL", unique=True),
)

departure = _narrow(
    "departure",
    _key("id", Id),
    _required("at", BigInteger),
    _required("generation", BigInteger),
    Column("account", Id),
    _required("managed", Boolean),
    _required("banned", Boolean),
    Column("moderated_at", BigInteger),
    _required("erased", Boolean),
    _partial("departure_account", "account", where="account IS NOT NULL"),
)

following = _narrow(
    "following",
    _key("player_id", Id, _of_player()),
    _key("followed_id", Id, _of_player()),
    CheckConstraint("player_id <> followed_id", name="another"),
    Index("following_followed", "followed_id"),
)

# Play.

tournament = Table(
    "tournament",
    metadata,
    _key("id", Id),
    _required("name", Text),
    _required("variant", Text),
    _required("kind", Text),
    _required("deals", Words),
    _required("starts_at", BigInteger),
    _required("ends_at", BigInteger),
    _required("attempts", Integer),
    _required("by", Text),
    _required("deleted", Boolean),
    _required("private", Boolean),
    Column("maker_id", Id, ForeignKey("player.id", ondelete="SET NULL")),
    Column("max_players", Integer),
    Column("edited_at", BigInteger),
    Column("request", Id),
    _one_of("by", "moves", "time"),
    CheckConstraint("starts_at < ends_at", name="times"),
    Index("tournament_list", "private", "deleted", "ends_at", "id"),
    _partial("tournament_maker", "maker_id", where="maker_id IS NOT NULL"),
    _partial("tournament_request", "request", where="request IS NOT NULL"),
)

game = Table(
    "game",
    metadata,
    _key("id", Id),
    _required("player_id", Id, _of_player()),
    _required("variant", Text),
    _required("deal", BigInteger),
    _required("draw", Text),
    _required("outcome", Text),
    _required("started_at", BigInteger),
    _required("ended_at", BigInteger),
    _required("for_streak", Boolean),
    Column("date", Date),
    _required("late", Boolean),
    Column("tournament_id", Id, ForeignKey("tournament.id")),
    Column("round", Integer),
    _required("revision", Integer),
    _required("home", Integer),
    _required("moves", Integer),
    Column("time_ms", BigInteger),
    Column("par", Integer),
    _required("flagged", Boolean),
    _required("pending", Boolean),
    _required("fair", Boolean),
    _required("signals", Words),
    _required("achievements", Words),
    _required("history", Text),
    _one_of("draw", "number", "random", "daily"),
    _one_of("outcome", "open", "resigned", "won", "deleted"),
    CheckConstraint("(tournament_id IS NULL) = (round IS NULL)", name="round"),
    CheckConstraint("outcome = 'won' OR NOT (fair OR pending OR flagged)", name="score"),
    Index("game_history", "player_id", "started_at"),
    Index("game_deal", "deal", "variant", "player_id"),
    _partial("game_unwon", "player_id", "ended_at", where="outcome <> 'won'"),
    _partial("game_daily", "player_id", "variant", "date", where="date IS NOT NULL"),
    _partial("game_entrant", "tournament_id", "player_id", where="tournament_id IS NOT NULL"),
    _partial("game_entered", "player_id", "tournament_id", where="tournament_id IS NOT NULL"),
    _partial("game_pending", "ended_at", where="pending = true"),
)

# Fair play: when a player first had help on a deal, and who first won with each line.

help = _narrow(
    "help",
    _key("player_id", Id, _of_player()),
    _key("variant", Text),
    _key("deal", BigInteger),
    _required("at", BigInteger),
)

line = _narrow(
    "line",
    _key("fingerprint", Id),
    _required("player_id", Id),
    _required("at", BigInteger),
)

# Puzzles. A puzzle has a row once it has been tried.

puzzle_try = _narrow(
    "puzzle_try",
    _key("player_id", Id, _of_player()),
    _key("variant", Text),
    _key("puzzle_id", Id),
    _required("solved", Boolean),
    _required("at", BigInteger),
    _required("before", Double),
    _required("after", Double),
)


def _glicko() -> list[Column[Any]]:
    numbers = [_required(name, Double) for name in ("rating", "deviation", "volatility")]
    return [*numbers, _required("at", BigInteger)]


player_rating = _narrow(
    "player_rating", _key("player_id", Id, _of_player()), _key("variant", Text), *_glicko()
)
puzzle_rating = _narrow("puzzle_rating", _key("variant", Text), _key("puzzle_id", Id), *_glicko())

# Counted from the games and ratings, and made afresh by `eightoff rebuild`.

record = _narrow(
    "record",
    _key("player_id", Id, _of_player()),
    _key("variant", Text),
    _key("fair", Boolean),
    *(
        _required(name, BigInteger)
        for name in (
            *("games", "deals_won", "games_won", "total_moves", "timed", "total_time_ms"),
            *("with_par", "total_over_par", "streak", "best_streak", "streak_at"),
        )
    ),
    Column("fewest_moves", Integer),
    Column("best_time_ms", BigInteger),
    _required("achievements", Words),
)

board = Table(
    "board",
    metadata,
    _key("id", Serial),
    _required("variant", Text),
    _required("kind", Text),
    _required("measure", Text),
    _required("scope", Id),
    _required("tallied", Boolean),
    Index("board_name", "scope", "variant", "kind", "measure", unique=True),
)

# A player's best result on a board, and their best fair one. The least value is the best.
entry = _narrow(
    "entry",
    _key("player_id", Id, _of_player()),
    _key("board_id", BigInteger, ForeignKey("board.id")),
    _required("value", BigInteger),
    _required("at", BigInteger),
    Column("game_id", Id),
    Column("fair_value", BigInteger),
    Column("fair_at", BigInteger),
    Column("fair_game_id", Id),
    Index("entry_order", "board_id", "value", "at", "player_id"),
    Index("entry_fair_order", "board_id", "fair_value", "fair_at", "player_id"),
)

# The rows of a bucket add up to how many of a large board's entries have a value in it.
tally = Table(
    "tally",
    metadata,
    _key("id", Serial),
    _required("board_id", BigInteger, ForeignKey("board.id")),
    _required("fair", Boolean),
    _required("bucket", BigInteger),
    _required("entries", Integer),
    Index("tally_board", "board_id", "fair", "bucket", "entries"),
)

# The feed. Names are kept apart from events, so that erasing one rewrites a small table.

mention = Table(
    "mention",
    metadata,
    _key("id", Serial),
    _required("player_id", Id),
    _required("kind", Text),
    _required("name", Text),
    Column("external_id", Text),
    Index("mention_player", "player_id"),
)

event = Table(
    "event",
    metadata,
    _key("id", Serial),
    Column("position", BigInteger),
    _required("type", Text),
    _required("timestamp", BigInteger),
    _required("mention_id", BigInteger, ForeignKey("mention.id")),
    _required("subject_id", Id),
    Column("variant", Text),
    Column("deal", BigInteger),
    Column("date", Date),
    Column("moves", Integer),
    Column("time_ms", BigInteger),
    Column("achievements", Words),
    Column("flagged", Boolean),
    Column("at", BigInteger),
    Column("signals", Words),
    Column("pending", Boolean),
    Column("tournament", Id),
    Column("round", Integer),
    _one_of("type", "score.created", "score.deleted", "player.deleted"),
    _partial("event_position", "position", where="position IS NOT NULL", unique=True),
    _partial("event_unnumbered", "id", where="position IS NULL"),
)

# One row: how many events the webhook has accepted, and a mark of each secret used, latest last.
site = Table(
    "site",
    metadata,
    _key("id", Integer),
    _required("delivered", BigInteger),
    _required("secrets", Words),
    CheckConstraint("id = 1", name="one_row"),
)

PERSONAL = (player, mention, tournament)
"""The tables that hold what people typed, and so those that an erasure must scrub."""
