"""A player's records in one variant, as of now."""

from typing import NamedTuple

from sqlalchemy import Connection

from eightoff.site import clock, dailies, game_rows, ratings
from eightoff.site.boards import records


class Career(NamedTuple):
    games: int
    wins: int
    streak: int
    best_streak: int
    best_time_ms: int | None
    fewest_moves: int | None
    achievements: list[str]
    day_streak: int
    best_day_streak: int
    games_won: int
    mean_moves: float | None
    mean_time_ms: int | None
    mean_over_par: float | None
    puzzle_rating: int | None


def read(db: Connection, player_id: str, variant: str) -> Career:
    now, held = clock.now(), records.read(db, player_id, variant)
    every, fair = held[False], held[True]
    playing = game_rows.still_open(db, player_id, variant, now)
    runs = dailies.runs(db, player_id, variant, fair=True)
    day_streak, best_day_streak = dailies.day_streaks(runs, playing, now)
    rating = ratings.of_player(db, player_id, variant)
    return Career(
        games=every.games - sum(not each.tournament_id for each in playing),
        wins=every.deals_won,
        streak=every.streak_after(records.last_loss(db, player_id, variant, every.streak_at, now)),
        best_streak=every.best_streak,
        best_time_ms=every.best_time_ms,
        fewest_moves=every.fewest_moves,
        achievements=every.achievements,
        day_streak=day_streak,
        best_day_streak=best_day_streak,
        games_won=fair.games_won,
        mean_moves=_mean(fair.total_moves, fair.games_won),
        mean_time_ms=round(fair.total_time_ms / fair.timed) if fair.timed else None,
        mean_over_par=_mean(fair.total_over_par, fair.with_par),
        puzzle_rating=round(rating.rating) if rating else None,
    )


def _mean(total: int, count: int) -> float | None:
    return round(total / count, 2) if count else None
