"""Whether a site's size matters: python -m benchmarks.scale [sqlite] [postgres]

Each database is filled with 10,000 players and, apart, with 1,000,000. Each player has won one
game, of one daily, and is on four boards. Requests go to them all in turn through the app, with no
HTTP server between to hide the database's share. Filling takes about ten minutes and 6 GB of disk.
"""

import datetime as dt
import random
import secrets
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from eightoff import daily
from eightoff.api import create_app
from eightoff.database.database import PATIENT_SECONDS
from eightoff.settings import Settings
from eightoff.site import clock
from eightoff.site.boards import boards, tallies
from eightoff.site.signing import Token
from tests.honest import noisy_line
from tests.postgres import PostgresServer

SIZES = 10_000, 1_000_000
ROUNDS = 60
KEY = secrets.token_hex(32)
TODAY = clock.as_date(clock.now())
DEAL = daily(TODAY).deal
HISTORY = noisy_line(DEAL, 1)

# Moves and streaks are heavily tied, and times hardly at all. None follows the order of the ids.
MOVES, TIME_MS, STREAK = "80 + n * 7919 % 51", "n * 48271 % 1800001", "-(1 + n * 7919 % 40)"
BOARDS = {
    ("moves", str(TODAY)): (MOVES, "id"),
    ("time", str(TODAY)): (TIME_MS, "id"),
    ("wins", "all"): (STREAK, "NULL"),
    ("day_streak", "all"): (STREAK, "NULL"),
}


def id_of(number):
    return f"{number:020}"


class Bench:
    def __init__(self, size, folder, url):
        settings = {"secret": KEY, "api_keys": (KEY,), "rate_limit": None, "log_requests": False}
        app = create_app(Settings(data_dir=folder, scores_url=url, **settings))
        self.client, self.site = app.test_client(), app.extensions["eightoff"].site
        self.size, self.rng = size, random.Random(0)
        self._fill()
        self._add_a_regular()

    def _fill(self):
        """By SQL, since a million real games would take hours."""
        now, database = clock.now(), self.site.database
        numbers = f"""WITH RECURSIVE counted (n) AS (SELECT CAST(1 AS BIGINT)
            UNION ALL SELECT n + 1 FROM counted WHERE n < {self.size}),
            numbers AS (SELECT n, substr('{id_of(0)}' || n, length('' || n) + 1) AS id
            FROM counted)"""
        with database.writing(PATIENT_SECONDS) as db:

            def add(table, where="true", **columns):
                names = ", ".join(f'"{name}"' for name in columns)
                values = ", ".join(map(str, columns.values()))
                rows = f"{numbers} SELECT {values} FROM numbers WHERE {where}"
                db.connection.cursor().execute(f"INSERT INTO {table} ({names}) {rows}")

            add(
                "player",
                **{"id": "id", "name": "'Bot'", "kind": "'bot'", "created_at": now},
                **{"generation": 0, "managed": False, "banned": False},
            )
            add(
                "game",
                **{"id": "id", "player_id": "id", "variant": "'eight-off'", "deal": DEAL},
                **{"draw": "'daily'", "date": f"'{TODAY}'", "outcome": "'won'", "home": 52},
                **{"started_at": now, "ended_at": now, "moves": MOVES, "time_ms": TIME_MS},
                **dict.fromkeys(("for_streak", "late", "flagged", "pending"), False),
                **{"fair": True, "signals": "'[]'", "achievements": "'[]'", "revision": 1},
                history=f"'{' '.join(HISTORY)}'",
            )
            add(
                "tournament",
                "n % 10 = 0",
                **{"id": "id", "name": "'Cup'", "variant": "'eight-off'", "kind": "'bot'"},
                **{"deals": "'[1]'", "starts_at": 0, "ends_at": f"{now} - n", "attempts": 1},
                **{"by": "'moves'", "deleted": False, "private": "n % 20 = 0"},
            )
            add("following", "n > 1", player_id="id", followed_id=f"'{id_of(1)}'")
            found = boards.find_or_add(db, [boards.Board("eight-off", "bot", *b) for b in BOARDS])
            for board, (board_id, _) in found.items():
                value, game_id = BOARDS[board[2:]]
                result = {"value": value, "at": f"{now} - n", "game_id": game_id}
                fair = {f"fair_{name}": column for name, column in result.items()}
                add("entry", player_id="id", board_id=board_id, **result, **fair)
        for board_id, _ in found.values():
            tallies.start(database, board_id)
        if database.place == "PostgreSQL":
            with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as db:
                db.connection.driver_connection.patience = PATIENT_SECONDS
                db.exec_driver_sql("VACUUM ANALYZE")
        assert self.call("/leaderboard?kind=bot&deal=daily")[1]["total"] == self.size

    def _add_a_regular(self):
        """One who has played a month of dailies, follows 200, and is in a race of ten."""
        self.token = token = self.sign_up()
        for days in range(30):
            date = TODAY - dt.timedelta(days)
            self.game = self.call("/games", {"deal": "daily", "date": str(date)}, token)[1]
            self.call("/games/resign", {"ticket": self.game["ticket"]}, token)
        for _ in range(200):
            self.call(f"/players/me/following/{self.anyone()}", None, token, "PUT")
        ends_at = clock.as_text(clock.now() + clock.DAY)
        race = {"name": "Race", "private": True, "deals": [1], "ends_at": ends_at}
        self.race = self.call("/tournaments", race, token)[1]["id"]
        for number in range(1, 10):
            friend = self.site.signer.sign(Token(id_of(number), 0))
            self.call("/games", {"tournament": self.race, "round": 1}, friend)

    def anyone(self):
        return id_of(self.rng.randint(1, self.size))

    def sign_up(self):
        return self.call("/players", {"name": "Bot", "kind": "bot"})[1]["token"]

    def call(self, path, body=None, token=None, method=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        method, started = method or ("POST" if body else "GET"), time.perf_counter()
        reply = self.client.open(path, method=method, json=body, headers=headers)
        seconds = time.perf_counter() - started
        assert reply.status_code < 300, reply.text
        return seconds, reply.json if reply.data else None

    def round(self):
        seconds = {}
        for by in ("moves", "time"):
            board = f"/leaderboard?kind=bot&deal=daily&by={by}"
            seconds[f"top page by {by}"], _ = self.call(board)
            seconds[f"around me by {by}"], page = self.call(f"{board}&around={self.anyone()}")
            seconds[f"deep page by {by}"], _ = self.call(
                f"{board}&cursor={page['next_cursor'] or ''}"
            )
        for name, path in {
            "day streak board": f"/leaderboard?kind=bot&by=day_streak&around={self.anyone()}",
            "200 followed": "/leaderboard?kind=bot&deal=daily&following=true",
            "list of followed": "/players/me/following",
            "records": "/players/me",
            "calendar": "/players/me/dailies",
            "history": "/players/me/games",
            "help": f"/players/me/help?deal={DEAL}",
            "held game": f"/games/{self.game['id']}",
            "race": f"/tournaments/{self.race}",
            "my tournaments": "/tournaments?mine=true",
            "ended tournaments": "/tournaments?status=ended&limit=1",
        }.items():
            seconds[name], reply = self.call(path, token=self.token)
            assert all(reply.get(part, True) for part in ("entries", "tournaments")), name
        token = self.sign_up()
        win = {"ticket": self.call("/games", {"deal": "daily"}, token)[1]["ticket"]}
        seconds["submission"], score = self.call("/scores", win | {"history": HISTORY}, token)
        assert score["ranks"]["moves"] > 1
        return seconds

    def statistics_time(self):
        """It reads every game of the deal, so it is asked once, and may be too slow to answer."""
        with suppress(AssertionError):
            return f"{self.call('/stats?kind=bot&deal=daily')[0] * 1000:,.0f} ms"
        return "503"


def fill(names, scratch, servers):
    benches = {}
    for name in names:
        for size in SIZES:
            print(f"Filling {name} with {size:,}...", flush=True)
            folder = Path(scratch, f"{name}-{size}")
            server = name == "postgres" and PostgresServer(folder, max_wal_size="8GB")
            benches[name, size] = Bench(size, folder, server and servers.enter_context(server).url)
    return benches


def measure(benches):
    rounds = [{key: bench.round() for key, bench in benches.items()} for _ in range(ROUNDS)]
    for name in dict.fromkeys(name for name, _ in benches):
        print(f"\n{name + ', median ms':22} {SIZES[0]:>9,} {SIZES[1]:>9,}  ratio")
        for work in rounds[0][name, SIZES[0]]:
            small, large = (
                1000 * statistics.median(each[name, size][work] for each in rounds)
                for size in SIZES
            )
            print(f"{work:22} {small:9.2f} {large:9.2f} {large / small:6.2f}")
        print("statistics:", *(benches[name, size].statistics_time() for size in SIZES), sep="  ")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as servers:
        measure(fill(sys.argv[1:] or ["sqlite", "postgres"], scratch, servers))
