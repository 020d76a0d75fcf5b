"""Example replies for openapi.yaml, for the routes that cannot run without stored data."""

from eightoff.api.state import deal_state
from eightoff.engine.game import Game

HISTORY = (
    "8e 8f 8g 8k c8 g2 a2 f3 1c 1g k1 3a 3f g3 6k 6g 6h 6h gh 1h 1h 1h 3h 3h 6g d6 3d f3 a3 c3 4f "
    "4a 4c 41 4h 2h 2h 2h e4 7e a7 b4 2a 2b f2 bh 5h 2f 2b g2 e4 7g 7e k7 65 26v2 27 12v2 a1 12 "
    "b1 f1 5k 5a 5b 5f d5 51 5h 7h 7h 7h 5h 7h 3h 8h 3h 8h 3h fh 8h 3h 2h kh ah bh 3h 2h 1h 3h 2h "
    "1h gh eh ch 7h 2h 1h 7h 4h 1h 4h 4h 4h 6h 6h"
)

PLAYER_NAME = {"id": "5f1d7c0b9e2a48d3c6b1", "name": "Player one"}
PLAYER = PLAYER_NAME | {"kind": "human"}
PLAYER_WITH_TOKEN = PLAYER | {"token": f"{PLAYER['id']}.0.signature"}

_SCORE_ID = "a83e41f07b5c92d6e0f4"
_AT = "2026-12-25T09:03:04.250Z"
_MOVES = len(HISTORY.split())
_TIME_MS = 184_250
_ACHIEVEMENTS = ["king_to_empty_column"]

TICKET = f"{PLAYER['id']}.{_SCORE_ID}.eight-off.1.1798189200000000.0..signature"
OPEN_GAME = deal_state(Game(1)) | {
    "ticket": TICKET,
    "started_at": "2026-12-25T09:00:00.000Z",
    "expires_at": "2026-12-26T09:00:00.000Z",
    "for_streak": False,
}
RECORDS = PLAYER | {
    "variant": "eight-off",
    "games": 12,
    "wins": 9,
    "streak": 2,
    "best_streak": 5,
    "best_time_ms": _TIME_MS,
    "fewest_moves": _MOVES,
    "achievements": _ACHIEVEMENTS,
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
    "player": PLAYER,
}
RANKED_SCORE = _SCORE | {"ranks": {"moves": 1, "time": 1}, "flag_reason": None}
FULL_SCORE = RANKED_SCORE | {"history": HISTORY.split()}
PAGE = {
    "entries": [
        {"rank": 1, "player": PLAYER_NAME, "value": _MOVES, "at": _AT, "score_id": _SCORE_ID}
    ],
    "total": 1,
    "next_cursor": None,
}
FEED = {
    "events": [
        {
            "id": "000000000001",
            "type": "score.created",
            "timestamp": _AT,
            "data": _SCORE | {"player": PLAYER | {"external_id": "account-42"}},
        }
    ],
    "next_cursor": "000000000001",
}
