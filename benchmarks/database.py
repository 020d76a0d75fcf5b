"""The database, beside another release: python -m benchmarks.database [ITS_PYTHON]

ITS_PYTHON is the interpreter of an environment that has the other release installed.
"""

import itertools
import secrets
import sqlite3
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from functools import cache
from pathlib import Path

import psycopg

from eightoff import Game, daily, solve
from tests.postgres import PostgresServer
from tests.ranked import Site, ok
from tests.servers import Service

SECONDS = 10
SLOW_FLUSH = {"commit_delay": 30_000, "commit_siblings": 0}
PLAYERS, DEALS = 20, 15


@cache
def line(deal):
    return solve(Game(deal).board).line


@contextmanager
def serving(python, postgres=None):
    """`postgres` is its settings, or None for SQLite. Gives the site and a way to run SQL."""
    with (
        tempfile.TemporaryDirectory() as folder,
        nullcontext() if postgres is None else PostgresServer(folder, **postgres) as server,
    ):
        place = {"EIGHTOFF_SCORES_URL": server.url if server else ""}
        place |= {"EIGHTOFF_SECRET": secrets.token_hex(32), "EIGHTOFF_LOG_REQUESTS": "off"}
        options = "--workers", 2, "--threads", 10
        with Service(folder, *options, command=[python, "-m", "eightoff"], **place) as service:

            def sql(statement):
                with closing(sqlite3.connect(Path(folder, "data/scores.sqlite3"))) as db:
                    return db.execute(statement).fetchall()

            yield Site(service.call), server or sql


def wins_a_second(site, writers, deals):
    """Each writer is a bot that sends one win after another, each of a deal that is new to it."""

    def write(bot):
        for wins, deal in enumerate(deals):
            if time.monotonic() > until:
                return wins
            ok(site.call("/scores", {"deal": deal, "history": line(deal)}, token=bot.token))
        raise AssertionError("too few deals")

    bots = [site.sign_up(kind="bot") for _ in range(writers)]
    started = time.monotonic()
    until = started + SECONDS
    with ThreadPoolExecutor(writers) as pool:
        return sum(pool.map(write, bots)) / (time.monotonic() - started)


def writers(python, deals):
    with serving(python, SLOW_FLUSH) as (site, _):
        one, many = (wins_a_second(site, count, deals) for count in (1, 16))
    return (
        f"slow flush: {one:.0f} wins a second from 1 writer, {many:.0f} from 16: {many / one:.1f}x"
    )


def long_read(python, deals):
    """The read stays open for three times as long as the writing is measured."""
    with serving(python, {}) as (site, server):
        without = wins_a_second(site, 4, deals)
        with psycopg.connect(server.url) as reader:
            reader.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
            reader.execute("SELECT count(*) FROM scores")
            *_, during = (wins_a_second(site, 4, deals) for _ in range(3))
    return (
        f"long read: {without:.0f} wins a second without, {during:.0f} with: {during / without:.0%}"
    )


def win(site, bot, deal):
    game = ok(site.open(bot, deal))
    score = ok(site.submit(bot, game, history=line(game["deal"])))
    assert not score["signals"]


def rows(python):
    def count(sql):
        tables = sql("SELECT name FROM sqlite_master WHERE type = 'table'")
        return sum(sql(f"SELECT count(*) FROM {name}")[0][0] for (name,) in tables)

    added = []
    with serving(python) as (site, sql):
        for _ in range(2):
            bot, before = site.sign_up(kind="bot"), count(sql)
            win(site, bot, "daily")
            added.append(count(sql) - before)
    return "rows of a first daily win: {} on an empty site, {} for the next player".format(*added)


def size(python, postgres):
    """Timed, fair first wins: of deals that all the players share, and of deals that none does."""

    def used(database):
        if postgres is None:
            database("VACUUM")
            pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return database(pages)[0][0]
        database.sql("VACUUM FULL")
        return database.sql("SELECT pg_database_size(current_database())")[0][0]

    winnable = (deal for deal in itertools.count(1000) if line(deal) and deal != daily().deal)
    shared, figures = list(itertools.islice(winnable, DEALS)), []
    with serving(python, postgres) as (site, database):
        bots = [site.sign_up(kind="bot") for _ in range(PLAYERS)]
        for bot in bots:
            win(site, bot, "daily")
        for deals in (lambda: shared, lambda: itertools.islice(winnable, DEALS)):
            before = used(database)
            for bot in bots:
                for deal in deals():
                    win(site, bot, deal)
            figures.append((used(database) - before) / (PLAYERS * DEALS))
    name = "SQLite" if postgres is None else "PostgreSQL"
    return "{}: {:,.0f} bytes a game of a shared deal, {:,.0f} of its own".format(name, *figures)


def main(pythons, parts=("counts", "times")):
    deals = [deal for deal in range(1, 1500) if line(deal)]
    measures = {
        "counts": [rows, lambda python: size(python, None), lambda python: size(python, {})],
        "times": [lambda python: writers(python, deals), lambda python: long_read(python, deals)],
    }
    for measure in (each for part in parts for each in measures[part]):
        for name, python in zip(("this", "other"), pythons, strict=False):
            print(f"{name:6}{measure(python)}", flush=True)


if __name__ == "__main__":
    main([sys.executable, *sys.argv[1:]])
