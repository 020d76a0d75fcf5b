"""Example replies for openapi.yaml, for the routes that cannot run without stored data."""

from eightoff.engine.game import Game
from eightoff.game_json import deal_state

HISTORY = (
    "2e 2f 25 42 b8 78 47 74 6b 6g 6h gh 6h 7g 7h ch 47 1c 1k 15 1h kh 41 3k 3h 4h ah 46 14v2 f1 "
    "86 8a 8h eh 8h 5h 5h 5h 8h 3e 31 3h eh 53 5h 8h dh 5h 2h 2h 5h 78v4 7h 6h 6h 6h 6h 6h 2h 2h "
    "bh gh 5h ch ah kh 1h 1h 1h 4h 4h 6h 3h 3h 8h 8h 8h 8h"
)

PLAYER_NAME = {"id": "5f1d7c0b9e2a48d3c6b1", "name": "Player one"}
PLAYER = PLAYER_NAME | {"kind": "human"}
PLAYER_WITH_TOKEN = PLAYER | {"token": f"{PLAYER['id']}.0.signature"}

_SCORE_ID = "a83e41f07b5c92d6e0f4"
_AT = "2026-12-25T09:03:04.250Z"
_MOVES = len(HISTORY.split())
_TIME_MS = 184_250
_ACHIEVEMENTS = ["under_100_moves", "king_to_empty_column", "par"]

TICKET = f"{PLAYER['id']}.{_SCORE_ID}.eight-off.1.1798189200000000.0..signature"
OPEN_GAME = deal_state(Game(1)) | {
    "id": _SCORE_ID,
    "outcome": "open",
    "revision": 0,
    "assisted": False,
    "late": False,
    "ticket": TICKET,
    "started_at": "2026-12-25T09:00:00.000Z",
    "expires_at": "2026-12-26T09:00:00.000Z",
    "for_streak": False,
}
SAVE = {"history": HISTORY.split()[:2], "revision": 0}
SAVED_GAME = OPEN_GAME | deal_state(Game(1).replay(HISTORY.split()[:2])) | {"revision": 1}
ACCOUNT = PLAYER | {"external_id": "account-42", "managed": True, "banned": False}
RECORDS = PLAYER | {
    "managed": False,
    "variant": "eight-off",
    "games": 12,
    "wins": 9,
    "streak": 2,
    "best_streak": 5,
    "best_time_ms": _TIME_MS,
    "fewest_moves": _MOVES,
    "achievements": _ACHIEVEMENTS,
    "day_streak": 3,
    "best_day_streak": 4,
    "games_won": 8,
    "mean_moves": 96.5,
    "mean_time_ms": 402_000,
    "mean_over_par": 18.25,
    "puzzle_rating": 1480,
}
CALENDAR = {
    "days": [
        {"date": "2026-12-01", "result": "won", "score_id": _SCORE_ID},
        {"date": "2026-12-02", "result": None, "score_id": None},
    ]
}
_SCORE = {
    "id": _SCORE_ID,
    "variant": "eight-off",
    "deal": 1,
    "date": None,
    "moves": _MOVES,
    "time_ms": _TIME_MS,
    "achievements": _ACHIEVEMENTS,
    "flagged": False,
    "at": _AT,
    "signals": [],
    "pending": False,
    "player": PLAYER,
}
RANKED_SCORE = _SCORE | {
    "ranks": {"moves": 1, "time": 1},
    "flag_reason": None,
    "pending_reason": None,
}
FULL_SCORE = RANKED_SCORE | {"history": HISTORY.split()}
PAGE = {
    "entries": [
        {
            "rank": 1,
            "player": PLAYER_NAME,
            "value": _MOVES,
            "at": _AT,
            "score_id": _SCORE_ID,
            "signals": [],
        }
    ],
    "total": 1,
    "next_cursor": None,
}
FEED = {
    "events": [
        {
            "id": "0000000000012890471356",
            "type": "score.created",
            "timestamp": _AT,
            "data": _SCORE | {"player": PLAYER | {"external_id": "account-42"}},
        }
    ],
    "next_cursor": "0000000000012890471356",
}
_GAME = {name: OPEN_GAME[name] for name in ("variant", "deal", "started_at", "for_streak")} | {
    "date": None,
    "id": _SCORE_ID,
    "ended_at": _AT,
    "par": None,
    "flagged": False,
    "pending": False,
    "signals": [],
}
RESIGNED_GAME = _GAME | {"outcome": "resigned", "moves": None, "time_ms": None, "score_id": None}
GAME_PAGE = {
    "games": [
        _GAME
        | {
            "outcome": "won",
            "moves": _MOVES,
            "par": _MOVES,
            "time_ms": _TIME_MS,
            "score_id": _SCORE_ID,
        }
    ],
    "next_cursor": None,
}
STATISTICS = {
    "variant": "eight-off",
    "deal": 1,
    "date": None,
    "players": 40,
    "games": 52,
    "wins": 31,
    "par": OPEN_GAME["par"],
    "moves": {"best": _MOVES, "median": 97},
    "time_ms": {"best": _TIME_MS, "median": 412_000},
}
TOURNAMENT = {
    "id": "c41b7e9d03f6a2581e7d",
    "name": "Weekend cup",
    "variant": "eight-off",
    "kind": "human",
    "status": "running",
    "rounds": 2,
    "deals": [1, 2],
    "starts_at": "2026-12-25T09:00:00.000Z",
    "ends_at": "2036-12-28T00:00:00.000Z",
    "attempts": 1,
    "by": "moves",
    "final": False,
    "private": False,
    "max_players": None,
    "maker_id": None,
}
ROUND_RESULTS = {"results": [{"round": 1, "won": True, "moves": _MOVES, "score_id": _SCORE_ID}]}
