"""The dearest request known for each operation. Any other sends its documented example."""

import datetime as dt
import json
from functools import cache
from typing import NamedTuple
from urllib.parse import urlencode

from eightoff import Game, solve
from eightoff.api.http.inputs import BODY_METHODS
from eightoff.api.http.operations import Area
from eightoff.server.turns import LARGE_BYTES

TO_AND_FRO = ["ae", "ea"]
LONGEST = TO_AND_FRO * 4999
LONGEST_FREECELL = {"variant": "freecell", "history": ["1a", *["ab", "ba"] * 4999]}
HARD_FREECELL_DEALS = (1, 4, 5, 12)
PLAYERS = 200
# These are also sent with the longest history that escapes the rule for large requests.
SHORTENED, SMALL = ("play_move", "hint", "review", "submit_score"), ":small"
MOST_SMALL_MOVES = (LARGE_BYTES - 100) // 6 * 2


class Request(NamedTuple):
    method: str
    path: str
    body: bytes | None
    token: str


@cache
def long_win(deal):
    line = solve(Game(deal).board).line
    return TO_AND_FRO * ((10_000 - len(line)) // 2) + line


class Dearest:
    """Fills a service's boards, and then makes requests. Each turn's misses the cache."""

    def __init__(self, service, app, operator_key):
        self._service, self._key = service, operator_key
        areas = [area for area in app.blueprints.values() if isinstance(area, Area)]
        operations = {
            name: (method, operation)
            for area in areas
            for operation, _ in area.operations
            # A POST can carry all that the GET beside it can, and more.
            for method, name in [max(operation.ids.items())]
        }
        for name in SHORTENED:
            operations[name + SMALL] = operations[name]
        # Deletions last, so that the other operations have something to work on.
        self.operations = dict(sorted(operations.items(), key=lambda item: item[1][0] == "DELETE"))
        self._bots = [self._sign_up() for _ in range(PLAYERS)]
        win = {"deal": 1, "history": solve(Game(1).board).line}
        for bot in self._bots:
            self._call("/scores", win, bot["token"])
        self._score = self._call("/scores", {"deal": 2, "history": long_win(2)}, bot["token"])["id"]
        self._game = self._call("/games", {"deal": 3}, bot["token"])
        self._puzzle = service.call("/puzzles/daily").json["id"]
        self._spare = self._sign_up()
        tomorrow = dt.datetime.now(dt.UTC) + dt.timedelta(days=1)
        self._cup = {"name": "Cup", "kind": "bot", "attempts": 100, "ends_at": tomorrow.isoformat()}
        rounds = {"deals": list(range(1, 1001))}
        self._tournament = self._call("/tournaments", self._cup | rounds, self._key)["id"]

    def request(self, name, turn):
        method, operation = self.operations[name]
        fields = self._fields(name.removesuffix(SMALL), turn) or operation.example
        if name.endswith(SMALL):
            moves = fields["history"]
            cut = (len(moves) - MOST_SMALL_MOVES + 1) // 2 * 2
            fields["history"] = " ".join(moves[:1] + moves[1 + cut :])
        path = operation.path.replace("<id>", self._subject(method, operation.path))
        path = path.replace("<followed>", self._bots[turn % PLAYERS]["id"])
        path = path.replace("<puzzle_id>", self._puzzle)
        by_player = "player" in operation.security or not operation.security
        changes_player = path.startswith("/players/") and method != "GET"
        changes_cup = name in ("create_tournament", "edit_tournament", "delete_tournament")
        by_operator = changes_player or changes_cup or not by_player
        token = self._key if by_operator else self._bots[-1]["token"]
        if method in BODY_METHODS:
            return Request(method, path, json.dumps(fields).encode(), token)
        return Request(method, f"{path}?{urlencode(fields)}".rstrip("?"), None, token)

    def _fields(self, name, turn):
        deal, board = turn + 3, {"deal": 1, "kind": "bot"}
        hard = HARD_FREECELL_DEALS[turn % len(HARD_FREECELL_DEALS)]
        search = {"variant": "freecell", "deal": hard, "max_nodes": 2_000_000 - turn}
        match name:
            case "hint" | "review" if turn % 2:
                return {"deal": deal, **LONGEST_FREECELL}
            case "deal" | "hint" | "review":
                return {"deal": deal, "history": LONGEST}
            case "play_move":
                return {"deal": deal, "history": LONGEST, "move": "ae"}
            case "solve":
                return search | {"goal": "shortest"}
            case "analyze":
                return search
            case "verify":
                return {"games": [{"deal": deal, "history": TO_AND_FRO * 100}] * 1000}
            case "submit_rounds":
                history = TO_AND_FRO * 99 + ["a" + "efgk"[turn % 4]]
                return {"games": [{"round": n, "history": history} for n in range(1, 1001)]}
            case "create_tournament":
                return self._cup | {"variant": "freecell", "rounds": 1000}
            case "open_game":
                return {"deal": 3}
            case "resign_game":
                return {"ticket": self._game["ticket"], "history": LONGEST}
            case "try_puzzle":
                return {"give_up": True}
            case "save_game":
                return {"history": LONGEST, "revision": 0}
            case "submit_score":
                return {"deal": deal, "history": long_win(deal)}
            case "get_feed":
                return {"limit": 1000}
            case "get_statistics":
                return board
            case "get_leaderboard" if turn % 2:
                return board | {"limit": 100, "players": ",".join(bot["id"] for bot in self._bots)}
            case "get_leaderboard":
                return board | {"limit": 100, "around": self._bots[PLAYERS // 2]["id"]}
        return None

    def _subject(self, method, path):
        """The id in a path."""
        if path.startswith("/players"):
            return (self._bots[-1] if method == "GET" else self._spare)["id"]
        if path.startswith("/games"):
            return self._game["id"]
        return self._tournament if path.startswith("/tournaments/") else self._score

    def _sign_up(self):
        return self._call("/players", {"name": "Bot", "kind": "bot"}, self._key)

    def _call(self, path, body, token):
        reply = self._service.call(path, body, token=token)
        assert reply.status == 201, reply.body
        return reply.json
