"""What a player's games in one variant add up to, tournaments aside."""

from dataclasses import dataclass, field, fields

from sqlalchemy import Connection, select

from eightoff.database.statements import insert, put
from eightoff.database.tables import game, record
from eightoff.site import game_rows
from eightoff.site.clock import Instant
from eightoff.site.model import ACHIEVEMENTS, RankedGame


@dataclass
class Record:
    """A player has two: one of all their wins, and one of the fair wins."""

    games: int = 0
    """Begun, and so with any that are still open. It is kept only with all their wins."""
    deals_won: int = 0
    games_won: int = 0
    total_moves: int = 0
    timed: int = 0
    total_time_ms: int = 0
    with_par: int = 0
    total_over_par: int = 0
    streak: int = 0
    """As of its last win. Nothing is written when a game expires, so a loss is looked for."""
    best_streak: int = 0
    streak_at: Instant = 0
    fewest_moves: int | None = None
    best_time_ms: int | None = None
    achievements: list[str] = field(default_factory=list)

    def add(self, win: RankedGame, lost_at: Instant) -> None:
        """`lost_at` is when a game for the streak was last lost, before this one."""
        self.games_won += 1
        self.total_moves += win.moves
        if win.time_ms is not None:
            self.timed += 1
            self.total_time_ms += win.time_ms
        if win.par is not None:
            self.with_par += 1
            self.total_over_par += win.moves - win.par
        if win.for_streak:
            self.streak, self.streak_at = self.streak_after(lost_at) + 1, win.ended_at
            self.best_streak = max(self.best_streak, self.streak)
        if win.unaided:
            self.fewest_moves = _least(self.fewest_moves, win.moves)
            self.best_time_ms = _least(self.best_time_ms, win.time_ms)
            earned = {*self.achievements, *win.achievements}
            self.achievements = [name for name in ACHIEVEMENTS if name in earned]

    def streak_after(self, lost_at: Instant) -> int:
        return 0 if lost_at > self.streak_at else self.streak


Records = dict[bool, Record]
"""By whether it counts only fair wins."""


def read(db: Connection, player_id: str, variant: str) -> Records:
    query = select(record.c.fair, *(record.c[each.name] for each in fields(Record)))
    rows = db.execute(query.filter_by(player_id=player_id, variant=variant))
    return {False: Record(), True: Record()} | {fair: Record(*rest) for fair, *rest in rows}


def write(db: Connection, player_id: str, variant: str, records: Records) -> None:
    key = {"player_id": player_id, "variant": variant}
    put(db, record, [key | vars(each) | {"fair": fair} for fair, each in records.items()])


def count_game(db: Connection, begun: RankedGame) -> None:
    if not begun.tournament_id:
        key = {"player_id": begun.player_id, "variant": begun.variant, "fair": False}
        one_more = insert(db, record).on_conflict_do_update(
            index_elements=list(key), set_={"games": record.c.games + 1}
        )
        db.execute(one_more, key | vars(Record(games=1)))


def last_loss(
    db: Connection, player_id: str, variant: str, after: Instant, before: Instant
) -> Instant:
    """When a game for the streak was last lost between these times, or else 0."""
    query = select(game.c.ended_at).filter_by(player_id=player_id, variant=variant, for_streak=True)
    between = game.c.ended_at > after, game.c.ended_at < before
    query = query.where(game_rows.UNWON, game.c.outcome != "deleted", *between)
    return db.scalar(query.order_by(game.c.ended_at.desc()).limit(1)) or 0


def _least(*values: int | None) -> int | None:
    return min((value for value in values if value is not None), default=None)
