"""Format 3: the first tables, and the views that operators query."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = None

Id = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Words = sa.JSON(none_as_null=True)


def upgrade() -> None:
    _tables()
    op.execute("INSERT INTO site (id, delivered, secrets) VALUES (1, 0, '[]')")
    if op.get_bind().dialect.name == "postgresql":
        _postgres()
    else:
        _sqlite()


def _sqlite() -> None:
    time = "strftime('%Y-%m-%d %H:%M:%f', {} / 1000 / 1000.0, 'unixepoch')"
    for name, query in _views(time, "strftime('%s', 'now') * 1000000", "{}", "{}").items():
        op.execute(f"DROP VIEW IF EXISTS {name}")
        op.get_bind().exec_driver_sql(f"CREATE VIEW {name} AS {query}")
    # Releases before Alembic look here, and refuse a number that they do not know.
    op.execute("PRAGMA user_version = 3")


def _postgres() -> None:
    # Replacing format 2's views keeps what operators granted on them, and built on them.
    migrating = sa.inspect(op.get_bind()).has_table("eightoff_format")
    create = "CREATE OR REPLACE" if migrating else "CREATE"
    time = "timestamptz 'epoch' + {} * interval '1 microsecond'"
    now = "extract(epoch FROM now()) * 1000000"
    for name, query in _views(time, now, "{}::jsonb", '{} COLLATE "default"').items():
        op.execute(f"{create} VIEW {name} AS {query}")
    # Or ANALYZE would keep samples of names, which no erasure reaches.
    for table in ("player", "mention"):
        op.execute(f"ALTER TABLE {table} ALTER external_id SET STATISTICS 0")
    for table in ("player", "mention", "tournament"):
        op.execute(f"ALTER TABLE {table} ALTER name SET STATISTICS 0")
    # Releases before Alembic look here, and refuse a number that they do not know.
    op.execute("CREATE TABLE IF NOT EXISTS eightoff_format AS SELECT 3 AS version")
    op.execute("UPDATE eightoff_format SET version = 3")


def _views(time: str, now: str, words: str, plain: str) -> dict[str, str]:
    about = f"""id, player_id, variant, deal, draw, CASE WHEN NOT late THEN date END AS date,
        {plain.format("tournament_id")} AS tournament, CAST(round AS BIGINT) AS round,
        {time.format("started_at")} AS started_at, {time.format("ended_at")} AS ended_at"""
    return {
        "players": f"""SELECT id, name, kind, external_id,
            {time.format("created_at")} AS created_at, managed, banned FROM player""",
        "games": f"""SELECT {about},
            CASE WHEN outcome = 'open' AND ended_at < {now} THEN 'expired' ELSE outcome END
            AS outcome FROM game WHERE outcome <> 'deleted'""",
        "scores": f"""SELECT {about}, moves, time_ms, flagged, pending,
            {words.format("signals")} AS signals, {words.format("achievements")} AS achievements,
            history, fair FROM game WHERE outcome = 'won'""",
    }


def _partial(name: str, table: str, columns: list[str], where: str, unique: bool = False) -> None:
    only = sa.text(where)
    op.create_index(name, table, columns, unique=unique, sqlite_where=only, postgresql_where=only)


def _tables() -> None:
    op.create_table(
        "board",
        sa.Column("id", Serial, nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("measure", sa.Text(), nullable=False),
        sa.Column("scope", Id, nullable=False),
        sa.Column("tallied", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("board_key")),
    )
    op.create_index("board_name", "board", ["scope", "variant", "kind", "measure"], unique=True)
    op.create_table(
        "departure",
        sa.Column("id", Id, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("generation", sa.BigInteger(), nullable=False),
        sa.Column("account", Id, nullable=True),
        sa.Column("managed", sa.Boolean(), nullable=False),
        sa.Column("banned", sa.Boolean(), nullable=False),
        sa.Column("moderated_at", sa.BigInteger(), nullable=True),
        sa.Column("erased", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("departure_key")),
        sqlite_with_rowid=False,
    )
    _partial("departure_account", "departure", ["account"], "account IS NOT NULL")
    op.create_table(
        "line",
        sa.Column("fingerprint", Id, nullable=False),
        sa.Column("player_id", Id, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("fingerprint", name=op.f("line_key")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "mention",
        sa.Column("id", Serial, nullable=False),
        sa.Column("player_id", Id, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("external_id", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("mention_key")),
    )
    op.create_index("mention_player", "mention", ["player_id"])
    op.create_table(
        "player",
        sa.Column("id", Id, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("generation", sa.BigInteger(), nullable=False),
        sa.Column("external_id", sa.Text(), nullable=True),
        sa.Column("managed", sa.Boolean(), nullable=False),
        sa.Column("banned", sa.Boolean(), nullable=False),
        sa.Column("moderated_at", sa.BigInteger(), nullable=True),
        sa.Column("replaced_generation", sa.BigInteger(), nullable=True),
        sa.CheckConstraint("\"kind\" IN ('human', 'bot')", name=op.f("player_kind")),
        sa.PrimaryKeyConstraint("id", name=op.f("player_key")),
        sqlite_with_rowid=False,
    )
    _partial("player_account", "player", ["external_id"], "external_id IS NOT NULL", unique=True)
    op.create_table(
        "puzzle_rating",
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("puzzle_id", Id, nullable=False),
        sa.Column("rating", sa.Double(), nullable=False),
        sa.Column("deviation", sa.Double(), nullable=False),
        sa.Column("volatility", sa.Double(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("variant", "puzzle_id", name=op.f("puzzle_rating_key")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "site",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("delivered", sa.BigInteger(), nullable=False),
        sa.Column("secrets", Words, nullable=False),
        sa.CheckConstraint("id = 1", name=op.f("site_one_row")),
        sa.PrimaryKeyConstraint("id", name=op.f("site_key")),
    )
    op.create_table(
        "entry",
        sa.Column("player_id", Id, nullable=False),
        sa.Column("board_id", sa.BigInteger(), nullable=False),
        sa.Column("value", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("game_id", Id, nullable=True),
        sa.Column("fair_value", sa.BigInteger(), nullable=True),
        sa.Column("fair_at", sa.BigInteger(), nullable=True),
        sa.Column("fair_game_id", Id, nullable=True),
        sa.ForeignKeyConstraint(["board_id"], ["board.id"], name=op.f("entry_board_id_known")),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.id"], name=op.f("entry_player_id_known"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "board_id", name=op.f("entry_key")),
        sqlite_with_rowid=False,
    )
    op.create_index("entry_fair_order", "entry", ["board_id", "fair_value", "fair_at", "player_id"])
    op.create_index("entry_order", "entry", ["board_id", "value", "at", "player_id"])
    op.create_table(
        "event",
        sa.Column("id", Serial, nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=True),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("timestamp", sa.BigInteger(), nullable=False),
        sa.Column("mention_id", sa.BigInteger(), nullable=False),
        sa.Column("subject_id", Id, nullable=False),
        sa.Column("variant", sa.Text(), nullable=True),
        sa.Column("deal", sa.BigInteger(), nullable=True),
        sa.Column("date", sa.Date(), nullable=True),
        sa.Column("moves", sa.Integer(), nullable=True),
        sa.Column("time_ms", sa.BigInteger(), nullable=True),
        sa.Column("achievements", Words, nullable=True),
        sa.Column("flagged", sa.Boolean(), nullable=True),
        sa.Column("at", sa.BigInteger(), nullable=True),
        sa.Column("signals", Words, nullable=True),
        sa.Column("pending", sa.Boolean(), nullable=True),
        sa.Column("tournament", Id, nullable=True),
        sa.Column("round", sa.Integer(), nullable=True),
        sa.CheckConstraint(
            "\"type\" IN ('score.created', 'score.deleted', 'player.deleted')",
            name=op.f("event_type"),
        ),
        sa.ForeignKeyConstraint(
            ["mention_id"], ["mention.id"], name=op.f("event_mention_id_known")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("event_key")),
    )
    _partial("event_position", "event", ["position"], "position IS NOT NULL", unique=True)
    _partial("event_unnumbered", "event", ["id"], "position IS NULL")
    op.create_table(
        "following",
        sa.Column("player_id", Id, nullable=False),
        sa.Column("followed_id", Id, nullable=False),
        sa.CheckConstraint("player_id <> followed_id", name=op.f("following_another")),
        sa.ForeignKeyConstraint(
            ["followed_id"],
            ["player.id"],
            name=op.f("following_followed_id_known"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.id"], name=op.f("following_player_id_known"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "followed_id", name=op.f("following_key")),
        sqlite_with_rowid=False,
    )
    op.create_index("following_followed", "following", ["followed_id"])
    op.create_table(
        "help",
        sa.Column("player_id", Id, nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("deal", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.id"], name=op.f("help_player_id_known"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "variant", "deal", name=op.f("help_key")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "player_rating",
        sa.Column("player_id", Id, nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("rating", sa.Double(), nullable=False),
        sa.Column("deviation", sa.Double(), nullable=False),
        sa.Column("volatility", sa.Double(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"],
            ["player.id"],
            name=op.f("player_rating_player_id_known"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("player_id", "variant", name=op.f("player_rating_key")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "puzzle_try",
        sa.Column("player_id", Id, nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("puzzle_id", Id, nullable=False),
        sa.Column("solved", sa.Boolean(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("before", sa.Double(), nullable=False),
        sa.Column("after", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"],
            ["player.id"],
            name=op.f("puzzle_try_player_id_known"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("player_id", "variant", "puzzle_id", name=op.f("puzzle_try_key")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "record",
        sa.Column("player_id", Id, nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("fair", sa.Boolean(), nullable=False),
        sa.Column("games", sa.BigInteger(), nullable=False),
        sa.Column("deals_won", sa.BigInteger(), nullable=False),
        sa.Column("games_won", sa.BigInteger(), nullable=False),
        sa.Column("total_moves", sa.BigInteger(), nullable=False),
        sa.Column("timed", sa.BigInteger(), nullable=False),
        sa.Column("total_time_ms", sa.BigInteger(), nullable=False),
        sa.Column("with_par", sa.BigInteger(), nullable=False),
        sa.Column("total_over_par", sa.BigInteger(), nullable=False),
        sa.Column("streak", sa.BigInteger(), nullable=False),
        sa.Column("best_streak", sa.BigInteger(), nullable=False),
        sa.Column("streak_at", sa.BigInteger(), nullable=False),
        sa.Column("fewest_moves", sa.Integer(), nullable=True),
        sa.Column("best_time_ms", sa.BigInteger(), nullable=True),
        sa.Column("achievements", Words, nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.id"], name=op.f("record_player_id_known"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "variant", "fair", name=op.f("record_key")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "tally",
        sa.Column("id", Serial, nullable=False),
        sa.Column("board_id", sa.BigInteger(), nullable=False),
        sa.Column("fair", sa.Boolean(), nullable=False),
        sa.Column("bucket", sa.BigInteger(), nullable=False),
        sa.Column("entries", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["board_id"], ["board.id"], name=op.f("tally_board_id_known")),
        sa.PrimaryKeyConstraint("id", name=op.f("tally_key")),
    )
    op.create_index("tally_board", "tally", ["board_id", "fair", "bucket", "entries"])
    op.create_table(
        "tournament",
        sa.Column("id", Id, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("deals", Words, nullable=False),
        sa.Column("starts_at", sa.BigInteger(), nullable=False),
        sa.Column("ends_at", sa.BigInteger(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("by", sa.Text(), nullable=False),
        sa.Column("deleted", sa.Boolean(), nullable=False),
        sa.Column("private", sa.Boolean(), nullable=False),
        sa.Column("maker_id", Id, nullable=True),
        sa.Column("max_players", sa.Integer(), nullable=True),
        sa.Column("edited_at", sa.BigInteger(), nullable=True),
        sa.Column("request", Id, nullable=True),
        sa.CheckConstraint("\"by\" IN ('moves', 'time')", name=op.f("tournament_by")),
        sa.CheckConstraint("starts_at < ends_at", name=op.f("tournament_times")),
        sa.ForeignKeyConstraint(
            ["maker_id"], ["player.id"], name=op.f("tournament_maker_id_known"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("tournament_key")),
    )
    op.create_index("tournament_list", "tournament", ["private", "deleted", "ends_at", "id"])
    _partial("tournament_maker", "tournament", ["maker_id"], "maker_id IS NOT NULL")
    _partial("tournament_request", "tournament", ["request"], "request IS NOT NULL")
    op.create_table(
        "game",
        sa.Column("id", Id, nullable=False),
        sa.Column("player_id", Id, nullable=False),
        sa.Column("variant", sa.Text(), nullable=False),
        sa.Column("deal", sa.BigInteger(), nullable=False),
        sa.Column("draw", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=False),
        sa.Column("for_streak", sa.Boolean(), nullable=False),
        sa.Column("date", sa.Date(), nullable=True),
        sa.Column("late", sa.Boolean(), nullable=False),
        sa.Column("tournament_id", Id, nullable=True),
        sa.Column("round", sa.Integer(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("home", sa.Integer(), nullable=False),
        sa.Column("moves", sa.Integer(), nullable=False),
        sa.Column("time_ms", sa.BigInteger(), nullable=True),
        sa.Column("par", sa.Integer(), nullable=True),
        sa.Column("flagged", sa.Boolean(), nullable=False),
        sa.Column("pending", sa.Boolean(), nullable=False),
        sa.Column("fair", sa.Boolean(), nullable=False),
        sa.Column("signals", Words, nullable=False),
        sa.Column("achievements", Words, nullable=False),
        sa.Column("history", sa.Text(), nullable=False),
        sa.CheckConstraint(
            "outcome = 'won' OR NOT (fair OR pending OR flagged)", name=op.f("game_score")
        ),
        sa.CheckConstraint("\"draw\" IN ('number', 'random', 'daily')", name=op.f("game_draw")),
        sa.CheckConstraint(
            "\"outcome\" IN ('open', 'resigned', 'won', 'deleted')", name=op.f("game_outcome")
        ),
        sa.CheckConstraint("(tournament_id IS NULL) = (round IS NULL)", name=op.f("game_round")),
        sa.ForeignKeyConstraint(
            ["player_id"], ["player.id"], name=op.f("game_player_id_known"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournament.id"], name=op.f("game_tournament_id_known")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("game_key")),
    )
    _partial("game_daily", "game", ["player_id", "variant", "date"], "date IS NOT NULL")
    op.create_index("game_deal", "game", ["deal", "variant", "player_id"])
    _partial("game_entered", "game", ["player_id", "tournament_id"], "tournament_id IS NOT NULL")
    _partial("game_entrant", "game", ["tournament_id", "player_id"], "tournament_id IS NOT NULL")
    op.create_index("game_history", "game", ["player_id", "started_at"])
    _partial("game_pending", "game", ["ended_at"], "pending = true")
    _partial("game_unwon", "game", ["player_id", "ended_at"], "outcome <> 'won'")
