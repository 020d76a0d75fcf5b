"""Random play, checked against a model that keeps a list of games and recounts it every time."""

import datetime as dt
import random
import statistics
from dataclasses import dataclass, field

import pytest

from eightoff import deal_info
from eightoff.site import clock
from tests.commands import run
from tests.honest import noisy_line
from tests.ranked import Account, line, ok

BOARDS = [("moves", 1), ("moves", 2), ("time", 1), ("time", 2)]
BOARDS += [("wins", None), ("streak", None), ("day_streak", None)]
PERIODS = {
    "day": lambda day: day,
    "week": lambda day: day - dt.timedelta(day.weekday()),
    "month": lambda day: day.month,
}
DAY = dt.timedelta(1)


@dataclass(eq=False)
class Played:
    player: Account
    deal: int
    for_streak: bool = False
    date: dt.date | None = None
    late: bool = False
    moves: int | None = None
    time: int | None = None
    id: str | None = None
    signals: list = field(default_factory=list)
    day: dt.date | None = None


@dataclass
class Model:
    players: list
    games: list = field(default_factory=list)
    """In the order in which they ended, without those of races."""
    banned: set = field(default_factory=set)
    following: set = field(default_factory=set)
    helped: set = field(default_factory=set)
    tried: set = field(default_factory=set)

    @property
    def shown(self):
        return [game for game in self.games if game.player not in self.banned]


def fair(games):
    return [game for game in games if not game.signals]


def date_somewhere(hours_from_utc):
    return clock.as_date(clock.now() + hours_from_utc * clock.HOUR)


def days_to(last, dates):
    return 1 + days_to(last - DAY, dates) if last in dates else 0


def progress(games):
    """After each game: the game, and its player's totals by name."""
    deals, dates, streak, best = set(), set(), 0, 0
    for game in games:
        if game.id:
            deals.add(game.deal)
            dates |= {game.date} if game.date and not game.late else set()
        if game.for_streak:
            streak = streak + 1 if game.id else 0
        best = max(best, streak)
        best_days = max((days_to(date, dates) for date in dates), default=0)
        totals = {"wins": len(deals), "streak": best, "day_streak": best_days}
        yield game, totals | {"now": streak, "dates": dates}


def totals_of(games):
    none = {"wins": 0, "streak": 0, "day_streak": 0, "now": 0, "dates": set()}
    return [(None, none), *progress(games)][-1][1]


def expected_board(games, by, deal):
    bests = []
    for player in {game.player for game in games}:
        results = [
            (getattr(game, by) if deal else -totals[by], games.index(game))
            for game, totals in progress(g for g in games if g.player == player)
            if game.id and deal in (None, game.deal)
        ]
        if results and min(results)[0]:
            bests.append((*min(results), player.id))
    return [
        (1 + sum(other < value for other, _, _ in bests), player_id, abs(value))
        for value, _, player_id in sorted(bests)
    ]


def play(site, rng, model, player):
    wanted = rng.choice([1, 2, "random", "random", "daily", "daily", "daily"])
    date = date_somewhere(14) - rng.choice([0, 1, 1, 2, 4]) * DAY if wanted == "daily" else None
    opened = ok(site.open(player, wanted, date=date and str(date)))
    late = bool(date and date < date_somewhere(-12))
    first_daily = date and not late and (player, date) not in model.tried
    game = Played(player, opened["deal"], wanted == "random" or bool(first_daily), date, late)
    retry, roll = (player, game.deal) in model.tried, rng.random()
    model.tried |= {(player, game.deal), (player, date)}
    model.games.append(game)
    history = noisy_line(game.deal, rng.randint(1, 9)) if rng.random() < 0.9 else line(game.deal)
    saved = ok(site.save(player, opened, history[: rng.randint(1, 60)]))
    if roll < 0.1:
        site.clock.advance(seconds=2, hours=24)
    elif roll < 0.2:
        ok(site.resign(player, opened))
    if roll < 0.2:
        assert ok(site.call(f"/games/{saved['id']}", token=player.token))["board"] == saved["board"]
        return
    seconds = rng.choice([60, 61, 300])
    site.clock.advance(seconds)
    score = ok(site.submit(player, opened, history=history))
    game.moves, game.time, game.id = len(history), seconds * 1000, score["id"]
    game.signals, game.day = score["signals"], dt.date.fromisoformat(score["at"][:10])
    helped = (player, game.deal) in model.helped
    assert ("retry" in game.signals, "assisted" in game.signals) == (retry, helped)
    rivals = fair(model.shown)
    rivals = [g for g in rivals if g.date == date and not g.late] if date and not late else rivals
    for by in ("moves", "time"):
        ranks = {who: rank for rank, who, _ in expected_board(rivals, by, game.deal)}
        assert score["ranks"][by] == (None if game.signals else ranks[player.id])


def race(site, rng, model, player):
    """It must change nothing that anyone else sees, but it makes a later game a retry."""
    made = ok(site.tournament(0.1, player.token, private=True, deals=[deal := rng.randint(1, 3)]))
    site.win_fairly(player, None, seconds=300, tournament=made["id"], round=1)
    model.tried.add((player, deal))


def narrowed(rng, model, by):
    """More of a query, chosen at random, who asks it, and the games that it leaves."""
    query, asker, games = "", rng.choice(model.players), model.shown
    if rng.random() < 0.5:
        query = "&fair=false"
    else:
        games = fair(games)
    if by == "wins" and (days := [game.day for game in games if game.id]):
        period, day = rng.choice(list(PERIODS)), rng.choice(days)
        query += f"&period={period}&date={day}"
        games = [g for g in games if g.id and PERIODS[period](g.day) == PERIODS[period](day)]
    if rng.random() < 0.3:
        friends = {game.player.id for game in games if rng.random() < 0.1}
        query += f"&players={','.join(friends)}"
        games = [game for game in games if game.player.id in friends]
    if rng.random() < 0.4:
        query += "&following=true"
        games = [g for g in games if g.player == asker or (asker, g.player) in model.following]
    return query, asker.token, games


def check_statistics(site, games, deal, query):
    games = [game for game in games if game.deal == deal]
    wins, shown = [game for game in games if game.id], site.stats(f"deal={deal}{query}")
    counts = len({game.player for game in games}), len(games), len(wins)
    assert (shown["players"], shown["games"], shown["wins"]) == counts
    for name, by in (("moves", "moves"), ("time_ms", "time")) if wins else ():
        values = [getattr(game, by) for game in wins]
        assert shown[name] == {"best": min(values), "median": statistics.median(values)}


def check_board(site, rng, by, deal, narrowing, token, games):
    expected, limit = expected_board(games, by, deal), rng.randint(2, 5)
    query = f"by={by}&limit={limit}{narrowing}" + (f"&deal={deal}" if deal else "")

    def from_here_on(start):
        page = ok(site.call(f"/leaderboard?{query}&{start}", token=token))
        assert page["total"] == len(expected)
        places = [(e["rank"], e["player"]["id"], e["value"]) for e in page["entries"]]
        if page["next_cursor"] is None:
            return places
        assert len(places) == limit
        return places + from_here_on(f"cursor={page['next_cursor']}")

    assert from_here_on("") == expected
    for index in rng.sample(range(len(expected)), min(2, len(expected))):
        first = max(0, min(index - limit // 2, len(expected) - limit))
        assert from_here_on(f"around={expected[index][1]}") == expected[first:]


def check_records(site, player, games):
    def mean(values):
        return pytest.approx(statistics.mean(values), abs=0.51) if values else None

    own = [game for game in games if game.player == player]
    unaided = [game for game in own if game.id and not set(game.signals) - {"retry"}]
    every, fairly, wins = totals_of(own), totals_of(fair(own)), fair(unaided)
    going = [date for date in fairly["dates"] if date + DAY >= date_somewhere(-12)]
    expected = {
        "games": len(own),
        "wins": every["wins"],
        "streak": every["now"],
        "best_streak": every["streak"],
        "fewest_moves": min((game.moves for game in unaided), default=None),
        "best_time_ms": min((game.time for game in unaided), default=None),
        "day_streak": max((days_to(date, fairly["dates"]) for date in going), default=0),
        "best_day_streak": fairly["day_streak"],
        "games_won": len(wins),
        "mean_moves": mean([game.moves for game in wins]),
        "mean_time_ms": mean([game.time for game in wins]),
        "mean_over_par": mean([game.moves - deal_info(game.deal).par for game in wins]),
    }
    assert dict(zip(expected, site.records(player, *expected), strict=True)) == expected
    assert len(site.history(player)) == len(own)
    for day in ok(site.call(f"/players/{player.id}/dailies?month=2026-06"))["days"]:
        of_day = [game for game in own if str(game.date) == day["date"]]
        found = {"tried" if not g.id else "won_late" if g.late else "won" for g in of_day}
        assert day["result"] == next((r for r in ("won", "won_late", "tried") if r in found), None)


def check(site, rng, model):
    for by, deal in BOARDS:
        check_board(site, rng, by, deal, "", None, fair(model.shown))
        check_board(site, rng, by, deal, *narrowed(rng, model, by))
    check_statistics(site, fair(model.shown), rng.randint(1, 3), "")
    check_statistics(site, model.shown, rng.randint(1, 3), "&fair=false")
    for player in model.players:
        check_records(site, player, model.games)
        followed = {other.id for one, other in model.following if one == player}
        expected = followed - {other.id for other in model.banned}
        assert {other["id"] for other in site.followed(player)} == expected


def take_a_step(site, rng, model):
    (player, other), roll = rng.sample(model.players, 2), rng.random()
    scores = [game for game in model.games if game.id]
    if roll < 0.02:
        assert site.delete(f"/players/{player.id}").status == 204
        model.players[model.players.index(player)] = site.sign_up()
        model.games = [game for game in model.games if game.player != player]
        model.following = {pair for pair in model.following if player not in pair}
    elif roll < 0.05 or (player in model.banned and roll > 0.3):
        assert site.ban(player, "DELETE" if player in model.banned else "PUT").status == 204
        model.banned ^= {player}
    elif roll < 0.13 and scores:
        model.games.remove(game := rng.choice(scores))
        assert site.delete(f"/scores/{game.id}").status == 204
    elif roll < 0.25 and other not in model.banned:
        method = "DELETE" if (player, other) in model.following else "PUT"
        assert site.follow(player, other, method).status == 204
        model.following ^= {(player, other)}
    elif roll < 0.28:
        ok(site.call(f"/hint?deal={(deal := rng.randint(1, 6))}", token=player.token))
        model.helped.add((player, deal))
    elif player not in model.banned:
        (race if roll < 0.32 else play)(site, rng, model, player)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "large_board"), [(0, 2000), (1, 1)], ids=["counted", "tallied"])
def test_everything_matches_the_model(site, store_settings, seed, large_board, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setattr("eightoff.solver.catalog.random_deal", lambda *asked: rng.randint(1, 6))
    monkeypatch.setattr("eightoff.site.boards.tallies.LARGE", large_board)
    monkeypatch.setattr("eightoff.site.boards.tallies.LOOSE_ROWS", 2)
    # The model cannot wait for work in the background, so no check is pending and no help late.
    monkeypatch.setattr("eightoff.api.runtime._FREE_FAIR_PLAY_NODES", 10**9)
    monkeypatch.setattr("eightoff.site.site._NOTING_SECONDS", 30)
    model = Model([site.sign_up() for _ in range(7)])
    for step in range(1, 201):
        take_a_step(site, rng, model)
        if step % 40 == 0:
            check(site, rng, model)
    assert site.standings("by=day_streak&fair=false")[0][2] > 1
    assert run(store_settings, "rebuild").exit_code == 0
    check(site, rng, model)
