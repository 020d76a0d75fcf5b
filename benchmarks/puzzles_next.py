"""/puzzles/next for a player with a long past: python -m benchmarks.puzzles_next

Nearly every puzzle then has a stored rating, for the new player too.
"""

import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from eightoff.api import create_app
from eightoff.database.tables import puzzle_rating, puzzle_try
from eightoff.puzzles import shipped
from eightoff.settings import Settings
from eightoff.site import player_rows, ratings
from tests.postgres import PostgresServer

VARIANT, CALLS = "eight-off", 40


def only_row(db, table):
    return db.execute(table.select()).mappings().one()


def player_with(app, tries):
    token = app.test_client().post("/players", json={"name": f"Player {tries}"}).json["token"]
    site, firsts = app.extensions["eightoff"].site, shipped.first_ratings(VARIANT)
    if ids := list(firsts)[:tries]:
        with site.writing(seconds=60) as db:
            player = player_rows.sign_in(db, site.signer.read_token(token), lock=True)
            ratings.end_try(db, player, VARIANT, ids[0], solved=True)
            # The other tries are copies of that one, since rating each would take a minute.
            tried, rated = only_row(db, puzzle_try), only_row(db, puzzle_rating)
            db.execute(puzzle_try.insert(), [{**tried, "puzzle_id": each} for each in ids[1:]])
            rows = [{**rated, "puzzle_id": each, "rating": firsts[each]} for each in ids[1:]]
            db.execute(puzzle_rating.insert(), rows)
    return {"Authorization": f"Bearer {token}"}


def milliseconds(client, path, headers):
    started = time.perf_counter()
    assert client.get(path, headers=headers).status_code == 200
    return (time.perf_counter() - started) * 1e3


def measure(title, **store):
    app = create_app(Settings(rate_limit=None, log_requests=False, secret="s" * 32, **store))
    new, veteran = player_with(app, 0), player_with(app, len(shipped.table(VARIANT)) - 100)
    calls = [("/puzzles/next", new), ("/puzzles/next", veteran), ("/puzzles/random", {})]
    client = app.test_client()
    rounds = [[milliseconds(client, *call) for call in calls] for _ in range(CALLS)]
    print(f"| {title} |", *(f"{median(ms):.1f} |" for ms in zip(*rounds, strict=True)))


if __name__ == "__main__":
    print("| database | next, no tries | next, all but 100 tried | random |")
    with TemporaryDirectory() as scratch, PostgresServer(Path(scratch) / "postgres") as postgres:
        measure("SQLite", data_dir=Path(scratch))
        measure("PostgreSQL", data_dir=Path(scratch) / "unused", scores_url=postgres.url)
