"""200 players behind one address, at default limits: python -m benchmarks.classroom [VARIANT]"""

import random
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from eightoff import Game, solve
from eightoff.settings import Settings
from tests.deploy.nginx import Nginx
from tests.servers import Service, http

PLAYERS, SIGN_UP_SECONDS = 200, 15
# Long enough to hold a whole minute of the rate limit's.
MOVES, SECONDS_A_MOVE = 60, 2
HINTED, MOVES_A_SAVE = 0.05, 2


def play(url, variant, number, game):
    """One player's requests, each as its name and its reply."""
    chance, (deal, line) = random.Random(number), game
    time.sleep(chance.uniform(0, SIGN_UP_SECONDS))
    yield "sign-up", (signed_up := http(f"{url}/players", {"name": f"Pupil {number}"}))
    token, started = signed_up.json["token"], time.monotonic()
    start = {"variant": variant, "deal": deal}
    yield "open", (opened := http(f"{url}/games", start, token=token))
    held = opened.json
    for turn, move in enumerate(line[:MOVES]):
        time.sleep(max(0, started + turn * SECONDS_A_MOVE - time.monotonic()))
        position = start | {"history": line[:turn]}
        if chance.random() < HINTED:
            yield "hint", http(f"{url}/hint", position, token=token)
        moved = position | {"move": move, "preview": "with_auto"}
        yield "move", http(f"{url}/move", moved, token=token)
        if turn % MOVES_A_SAVE == 0:
            moves = {"history": line[: turn + 1], "revision": held.get("revision", 0)}
            yield (
                "save",
                (saved := http(f"{url}/games/{held['id']}", moves, method="PUT", token=token)),
            )
            held |= saved.json


def main(folder, variant="eight-off"):
    lines = ((deal, solve(Game(deal, variant).board).line) for deal in range(1, 3 * PLAYERS))
    games = [game for game in lines if game[1]][:PLAYERS]
    with (
        Service(folder, EIGHTOFF_RATE_LIMIT="") as service,
        Nginx(Path(folder, "nginx"), service.port) as nginx,
        ThreadPoolExecutor(PLAYERS) as pool,
    ):
        players = (play(nginx.url, variant, *seat) for seat in enumerate(games))
        replies = [reply for played in pool.map(list, players) for reply in played]
    for (name, status), count in sorted(Counter((n, r.status) for n, r in replies).items()):
        print(f"{name}: {count:,} × {status}")
    limit = Settings().rate_limit
    least = min(int(reply.headers.get("RateLimit-Remaining", limit)) for _, reply in replies)
    print(f"the dearest minute took {limit - least:,} of {limit:,} points")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch, *sys.argv[1:])
