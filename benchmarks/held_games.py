"""What saving a game and noting help cost: python -m benchmarks.held_games

One client plays ranked games on SQLite under gunicorn, over one connection. It makes each move with
/move and then saves it, so that the two take turns.
"""

import json
import statistics
import tempfile
import time
from collections import defaultdict
from http.client import HTTPConnection

from tests.ranked import Site, line, ok
from tests.servers import Service

DEALS = range(1, 11)


def main():
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, Service(folder, "--workers", 1) as service:
        site, connection = Site(service.call), HTTPConnection("127.0.0.1", service.port)

        def timed(name, method, path, body, token=None):
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            started = time.perf_counter()
            connection.request(method, path, json.dumps(body), headers)
            reply = connection.getresponse()
            content = reply.read()
            times[name].append(time.perf_counter() - started)
            assert reply.status == 200, content

        player = site.sign_up()
        for deal in DEALS:
            game, moves = ok(site.open(player, deal)), line(deal)
            for made, move in enumerate(moves):
                timed(
                    "move", "POST", "/move", {"deal": deal, "history": moves[:made], "move": move}
                )
                saved = {"history": moves[: made + 1], "revision": made}
                timed("save", "PUT", f"/games/{game['id']}", saved, player.token)
            ok(site.resign(player, game))
        for deal in range(1, 101):
            timed("hint, searched", "POST", "/hint", {"deal": deal})
            timed("hint, cached", "POST", "/hint", {"deal": deal})
            for name in ("hint, cached, noting help", "hint, cached, help noted"):
                timed(name, "POST", "/hint", {"deal": deal}, player.token)
    medians = {name: statistics.median(seconds) for name, seconds in times.items()}
    for name, median in medians.items():
        print(f"{name:28}{median * 1000:6.2f} ms {median / medians['move']:5.1f}x a move")


if __name__ == "__main__":
    main()
