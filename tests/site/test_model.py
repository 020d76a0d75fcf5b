"""Random play, checked against a model that keeps a list of games and recounts it every time."""

import datetime as dt
import random
import statistics
from dataclasses import dataclass

import pytest

from tests.honest import noisy_line
from tests.ranked import Account, line, ok

BOARDS = [("moves", 1), ("moves", 2), ("time", 1), ("time", 2), ("wins", None), ("streak", None)]
PERIODS = {
    "day": lambda day: day,
    "week": lambda day: day - dt.timedelta(day.weekday()),
    "month": lambda day: day.month,
}


@dataclass
class Played:
    player: Account
    deal: int
    drawn: bool
    moves: int | None = None
    time: int | None = None
    id: str | None = None
    fair: bool = False
    day: dt.date | None = None


def progress(games):
    """After each game: the game, distinct wins, the streak, and the best streak."""
    deals, streak, best = set(), 0, 0
    for game in games:
        if game.id:
            deals.add(game.deal)
        if game.drawn:
            streak = streak + 1 if game.id else 0
        best = max(best, streak)
        yield game, len(deals), streak, best


def expected_board(games, by, deal):
    bests = []
    for player in {game.player for game in games}:
        results = [
            (getattr(game, by) if deal else -(wins if by == "wins" else best), games.index(game))
            for game, wins, _, best in progress(g for g in games if g.player == player)
            if game.id and deal in (None, game.deal)
        ]
        if results and min(results)[0]:
            bests.append((*min(results), player.id))
    return [
        (1 + sum(other < value for other, _, _ in bests), player_id, abs(value))
        for value, _, player_id in sorted(bests)
    ]


def play(site, rng, player, games, banned):
    wanted = rng.choice([1, 1, 2, "random", "random"])
    opened = ok(site.open(player, wanted))
    game = Played(player, opened["deal"], wanted == "random")
    games.append(game)
    if rng.random() < 0.25:
        site.clock.advance(seconds=2, hours=24)
        return
    own_line, seconds = rng.random() < 0.8, rng.choice([60, 61, 300])
    site.clock.advance(seconds)
    history = noisy_line(game.deal, rng.randint(1, 9)) if own_line else line(game.deal)
    score = ok(site.submit(player, opened, history=history))
    game.moves, game.time, game.id = len(history), seconds * 1000, score["id"]
    game.fair, game.day = not score["signals"], dt.date.fromisoformat(score["at"][:10])
    games = [game for game in games if game.player not in banned]
    for by in ("moves", "time"):
        ranks = {who: rank for rank, who, _ in expected_board(games, by, game.deal)}
        assert score["ranks"][by] == ranks[player.id]


def narrowed(rng, games, by):
    """More of a query, chosen at random, and the games that it leaves."""
    query = ""
    if rng.random() < 0.5:
        query, games = "&fair=true", [game for game in games if game.fair or not game.id]
    if by == "wins" and (days := [game.day for game in games if game.id]):
        period, day = rng.choice(list(PERIODS)), rng.choice(days)
        query += f"&period={period}&date={day}"
        games = [g for g in games if g.id and PERIODS[period](g.day) == PERIODS[period](day)]
    if rng.random() < 0.5:
        friends = {game.player.id for game in games if rng.random() < 0.1}
        query += f"&players={','.join(friends)}"
        games = [game for game in games if game.player.id in friends]
    return query, games


def check_statistics(site, games, deal):
    games = [game for game in games if game.deal == deal]
    wins, shown = [game for game in games if game.id], site.stats(f"deal={deal}")
    counts = len({game.player for game in games}), len(games), len(wins)
    assert (shown["players"], shown["games"], shown["wins"]) == counts
    for name, by in (("moves", "moves"), ("time_ms", "time")) if wins else ():
        values = [getattr(game, by) for game in wins]
        assert shown[name] == {"best": min(values), "median": statistics.median(values)}


def check_board(site, rng, by, deal, narrowing, games):
    expected, limit = expected_board(games, by, deal), rng.randint(1, 5)
    query = f"by={by}&limit={limit}{narrowing}" + (f"&deal={deal}" if deal else "")

    def from_here_on(start):
        page = site.page(f"{query}&{start}")
        assert page["total"] == len(expected)
        places = [(e["rank"], e["player"]["id"], e["value"]) for e in page["entries"]]
        if page["next_cursor"] is None:
            return places
        assert len(places) == limit
        return places + from_here_on(f"cursor={page['next_cursor']}")

    assert from_here_on("") == expected
    for index, (_, player_id, _) in enumerate(expected):
        first = max(0, min(index - limit // 2, len(expected) - limit))
        assert from_here_on(f"around={player_id}") == expected[first:]


def check_records(site, player, games):
    own = [game for game in games if game.player == player]
    _, *counts = [(None, 0, 0, 0), *progress(own)][-1]
    bests = [min((getattr(g, by) for g in own if g.id), default=None) for by in ("moves", "time")]
    names = ("games", "wins", "streak", "best_streak", "fewest_moves", "best_time_ms")
    assert site.records(player, *names) == (len(own), *counts, *bests)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_boards_and_records_match_the_model(site, seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr("eightoff.solver.catalog.random_deal", lambda *asked: rng.randint(1, 6))
    players, games, banned = [site.sign_up() for _ in range(9)], [], set()
    for step in range(1, 161):
        player, roll = rng.choice(players), rng.random()
        scores = [game for game in games if game.id]
        if roll < 0.02:
            assert site.delete(f"/players/{player.id}").status == 204
            players[players.index(player)] = site.sign_up()
            games = [game for game in games if game.player != player]
        elif roll < 0.06 or (player in banned and roll > 0.2):
            assert site.ban(player, "DELETE" if player in banned else "PUT").status == 204
            banned ^= {player}
        elif roll < 0.2 and scores:
            game = rng.choice(scores)
            assert site.delete(f"/scores/{game.id}").status == 204
            games.remove(game)
        elif player not in banned:
            play(site, rng, player, games, banned)
        if step % 20 == 0:
            shown = [game for game in games if game.player not in banned]
            for by, deal in BOARDS:
                check_board(site, rng, by, deal, "", shown)
                check_board(site, rng, by, deal, *narrowed(rng, shown, by))
            check_statistics(site, shown, rng.randint(1, 3))
            for player in players:
                check_records(site, player, games)
