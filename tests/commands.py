"""The commands that work on a score store, and a store with a little of everything in it."""

from click.testing import CliRunner

from eightoff.cli import main
from eightoff.database.opening import open_database
from eightoff.site.feed import events
from tests.ranked import KEY, environment, line, ok
from tests.servers import wait_until


def run(settings, command, content=None):
    return CliRunner(env=environment(settings)).invoke(main, command.split(), input=content)


def delivered(settings, position=0):
    """The relay's cursor, once it has been moved on to `position`."""
    with open_database(settings).writing() as db:
        events.mark_delivered(db, position)
        return events.delivered(db)


def export(settings):
    result = run(settings, "export")
    assert result.exit_code == 0, result.output
    return result.stdout_bytes


def load(settings, content):
    result = run(settings, "import", content)
    assert result.exit_code == 0, result.output
    return result.stderr


def populate(site):
    """A little of everything that can be stored. Returns the players who remain."""
    human = site.sign_up("Player one 🂡", token=KEY, external_id="account-42")
    bot, gone = site.sign_up("Bot one", kind="bot"), site.sign_up("Player two")
    for deal in ("random", "daily", 1):
        site.win(human, deal, extra=2)
    site.delete(f"/scores/{site.win(human)['id']}")
    site.win(human, seconds=0)
    site.lose(human, "random")
    ok(site.open(human, 2))
    site.clock.advance(hours=25)
    ok(site.open(human, 3))
    ok(site.submit_untimed(bot))
    site.win(bot, variant="freecell")
    site.win(gone)
    site.delete(f"/players/{gone.id}")
    token = ok(site.call(f"/players/{bot.id}/token", {}, token=KEY))["token"]
    return human, bot._replace(token=token)


def populate_more(site):
    """All that format 2 added. Returns an honest player, a banned one, and a bot."""
    honest = site.sign_up("Player one", token=KEY, external_id="honest", managed=True)
    banned, erased = (
        site.sign_up(token=KEY, external_id=name) for name in ("banned", "banned and erased")
    )
    bot = site.sign_up("Bot one", kind="bot")
    cup, called_off = (ok(site.tournament(hours, attempts=2))["id"] for hours in (90, 80))
    bots = ok(site.tournament(70, kind="bot"))["id"]
    for player in (honest, banned, erased):
        site.win_fairly(player)
        site.win_fairly(player, "daily", assisted=player != honest)
        site.win_fairly(player, None, tournament=cup, round=2)
    site.win_fairly(honest, None, tournament=called_off, round=3)
    site.delete(f"/tournaments/{called_off}")
    games = [{"round": 1, "history": line(1)}, {"round": 2, "history": []}]
    ok(site.call(f"/tournaments/{bots}/games", {"games": games}, token=bot.token))
    ok(site.open(honest, None, tournament=cup, round=2))
    ok(site.open(honest, "daily"))
    site.ban(banned)
    site.ban(erased)
    site.delete(f"/players/{erased.id}?erase=true")
    return honest, banned, bot


def populate_most(site):
    """All that format 3 added, but puzzles. Returns a race's maker, and their friend."""
    maker, friend = site.sign_up("Player three"), site.sign_up("Player four")
    race = ok(site.tournament(token=maker.token, private=True, name="Race for two", max_players=2))
    site.follow(friend, maker)
    for date in ("2026-05-20", None):
        site.win_fairly(maker, "daily", date=date)
    site.win_fairly(maker, None, tournament=race["id"], round=1)
    ok(site.save(friend, ok(site.open(friend, None, tournament=race["id"], round=1)), line(1)[:40]))
    ok(site.resign(friend, ok(site.save(friend, ok(site.open(friend, 4)), line(4)[:9]))))
    ok(site.call("/hint?deal=5", token=friend.token))
    wait_until(lambda: site.call("/players/me/help?deal=5", token=friend.token).json["helped"])
    return maker, friend


def own_things_shown(site, *players):
    """What only each player is shown."""
    shown = {}
    for player in players:
        own = f"/players/{player.id}"
        paths = [f"{own}/{part}" for part in ("following", "help?deal=5", "dailies?month=2026-05")]
        paths += [f"/games/{game['id']}" for game in site.history(player, player.token)]
        races = ok(site.call("/tournaments?mine=true", token=player.token))["tournaments"]
        paths += [f"/tournaments/{race['id']}" for race in races]
        shown[player.id] = {path: ok(site.call(path, token=player.token)) for path in paths}
    return shown


def everything_shown(site, *players):
    boards = [
        "deal=1",
        "deal=1&by=time",
        "by=wins",
        "by=streak",
        "by=day_streak",
        "deal=daily&date=2026-06-01",
    ]
    paths = [f"/leaderboard?{board}&kind={kind}" for board in boards for kind in ("human", "bot")]
    paths += [f"{path}&fair=false" for path in paths]
    paths += [
        f"/leaderboard?period={period}&date=2026-06-01" for period in ("day", "week", "month")
    ]
    paths += ["/stats?deal=1", "/stats?deal=daily&date=2026-06-01", "/tournaments"]
    paths += [
        f"/leaderboard?tournament={t['id']}" for t in site.call("/tournaments").json["tournaments"]
    ]
    paths += [f"/players/{player.id}{part}" for player in players for part in ("", "/games")]
    paths += [f"/scores/{event['data']['id']}" for event in site.feed()]
    return {"/scores": site.feed()} | {path: site.call(path).json for path in paths}
