"""How long /verify takes for a batch of 1,000 full games: python -m benchmarks.verify"""

import json
import statistics
import tempfile
import time

from eightoff import Game
from eightoff.solver.solving import solve
from tests.servers import Service

GAMES = 1000
ROUNDS = 9


def winning_games():
    deal = 0
    while True:
        deal += 1
        if line := solve(Game(deal).board, goal="any").line:
            yield {"deal": deal, "history": list(line)}


def main():
    games = [game for game, _ in zip(winning_games(), range(GAMES), strict=False)]
    body = json.dumps({"games": games}).encode()
    served, replayed = [], []
    with tempfile.TemporaryDirectory() as folder, Service(folder, "--workers", 1) as service:
        for _ in range(ROUNDS):
            started = time.perf_counter()
            answer = service.call("/verify", body)
            served.append(time.perf_counter() - started)
            assert sum(result["won"] for result in answer.json["results"]) == GAMES

            started = time.perf_counter()
            for game in games:
                Game(game["deal"]).replay(game["history"])
            replayed.append(time.perf_counter() - started)
    batch, engine = statistics.median(served), statistics.median(replayed)
    moves = sum(len(game["history"]) for game in games)
    print(f"{GAMES:,} games, {moves:,} moves; the median of {ROUNDS} rounds")
    print(f"POST /verify      {batch * 1000:5.0f} ms (must be under 1,000)")
    print(
        f"the engine alone  {engine * 1000:5.0f} ms; the request is {batch / engine:.2f} times that"
    )
    return batch >= 1


if __name__ == "__main__":
    raise SystemExit(main())
