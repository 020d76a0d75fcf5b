"""A site that brings its own accounts, and gives its players reasons to come back.

    EIGHTOFF_API_KEYS=your-key python examples/host_site.py [URL]

It needs only the standard library. The operator key must never reach a browser.
"""

import argparse
import datetime as dt
import json
import os
import sys
import time
import urllib.error
import urllib.request

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("url", nargs="?", default="http://127.0.0.1:8000")
URL = parser.parse_args().url.rstrip("/")
URL = URL if "://" in URL else f"http://{URL}"
KEYS = os.environ.get("EIGHTOFF_API_KEYS", "").replace(",", " ").split()
KEY = KEYS[0] if KEYS else sys.exit("Set EIGHTOFF_API_KEYS to one of the service's operator keys.")

# A win of deal 1 that is not the solver's. It stands in for what a person would play.
OWN_GAME = [
    "b8",
    "6b",
    "6e",
    "6h",
    "eh",
    "6h",
    "1e",
    "7f",
    "7g",
    "7k",
    "7h",
    "ch",
    "f8",
    "4c",
    "4f",
    "g4",
    "f4",
    "47",
    "1f",
    "1g",
    "1h",
    "fh",
    "41",
    "3f",
    "3h",
    "4h",
    "ah",
    "3a",
    "f3",
    "4f",
    "f6",
    "14v2",
    "2f",
    "21",
    "g2",
    "25",
    "c2",
    "86",
    "e8",
    "8c",
    "8e",
    "8h",
    "fh",
    "8h",
    "5h",
    "5h",
    "5h",
    "8h",
    "e3",
    "c3",
    "3c",
    "3e",
    "3f",
    "3g",
    "3h",
    "ah",
    "g1",
    "f1",
    "e1",
    "c1",
    "5a",
    "5h",
    "8h",
    "dh",
    "5h",
    "2h",
    "2h",
    "5h",
    "a3",
    "k5",
    "b5",
    "6a",
    "6b",
    "6c",
    "6d",
    "62",
    "6h",
    "3h",
    "3h",
    "7h",
    "7h",
    "7h",
    "7h",
    "7h",
    "ah",
    "bh",
    "ch",
    "dh",
    "2h",
    "2h",
    "2h",
    "5h",
    "5h",
    "5h",
    "1h",
    "1h",
    "1h",
    "1h",
    "1h",
    "1h",
    "4h",
    "4h",
]


def call(path, token, body=None, method=None):
    data = body and json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {token}"}
    request = urllib.request.Request(URL + path, data, headers, method=method)
    give_up_at = time.monotonic() + 120
    while True:
        try:
            with urllib.request.urlopen(request, timeout=60) as reply:
                return None if reply.status == 204 else json.load(reply)
        except urllib.error.HTTPError as refusal:
            problem = json.load(refusal)
            if refusal.code not in (429, 503) or time.monotonic() > give_up_at:
                sys.exit(f"{path}: {problem['detail']}")
            if "ticket" in problem:
                # It is stamped with the time of the win, so the wait costs the player nothing.
                request.data = json.dumps(body | {"ticket": problem["ticket"]}).encode()
            time.sleep(int(refusal.headers["Retry-After"]))
        except OSError as error:
            sys.exit(f"Cannot reach {URL}: {error}")


def sign_in(account, name):
    """On the site's server, at each login: the player, with a token to hand to the browser."""
    return call("/players", KEY, {"external_id": account, "name": name})


def in_days(days):
    return (dt.datetime.now(dt.UTC) + dt.timedelta(days=days)).isoformat()


def open_the_weekend():
    """On the site's server. For deals that no one can know beforehand, give `rounds` instead."""
    return call("/tournaments", KEY, {"name": "Weekend cup", "deals": [1], "ends_at": in_days(2)})


def play_round(player, cup, play):
    """In the browser. The clock starts when the game is opened."""
    token = player["token"]
    game = call("/games", token, {"tournament": cup["id"], "round": 1})
    history = play(token, game)
    # No person makes more than ten moves a second.
    time.sleep(sum(not move.endswith("h") for move in history) / 10)
    return call("/scores", token, {"ticket": game["ticket"], "history": history})


def think(token, game):
    return OWN_GAME


def paste_the_solver(token, game):
    """Always send the player's token to the solver, so that the help is noted."""
    return call("/solve", token, {"deal": game["deal"], "goal": "shortest"})["line"]


def save(player, game, history):
    """In the browser, every few moves. Any of the player's devices can then carry on."""
    moves = {"history": history, "revision": game["revision"]}
    return call(f"/games/{game['id']}", player["token"], moves, "PUT")


def try_the_daily(player):
    """In the browser, by the player's own date. Returns the day in their calendar."""
    token, today = player["token"], dt.datetime.now().astimezone().date()
    game = call("/games", token, {"deal": "daily", "date": str(today)})
    save(player, game, [*game["history"], game["legal_moves"][0]["move"]])
    call("/games/resign", token, {"ticket": game["ticket"]})
    return call(f"/players/me/dailies?month={today:%Y-%m}", token)["days"][today.day - 1]


def race(maker, friend):
    """In two browsers. The race's id is the invitation, so the maker sends it in a link."""
    wanted = {"name": "Lunch", "private": True, "deals": [1], "ends_at": in_days(1)}
    invitation = call("/tournaments", maker["token"], wanted)["id"]
    for player, moves in ((maker, 30), (friend, 60)):
        game = call("/games", player["token"], {"tournament": invitation, "round": 1})
        save(player, game, OWN_GAME[:moves])
    entrants = call(f"/tournaments/{invitation}", maker["token"])["entrants"]
    call(f"/tournaments/{invitation}", maker["token"], method="DELETE")
    return entrants


def catch_up(scores, cursor):
    """On the site's server, now and then: apply what is new, and return the cursor to keep."""
    while (page := call(f"/scores?after={cursor}", KEY))["events"]:
        for event in page["events"]:
            data = event["data"]
            own = scores.setdefault(data["player"]["external_id"], {})
            if event["type"] == "score.created" and not (data["flagged"] or data["signals"]):
                own[data["id"]] = data["moves"]
            elif event["type"] == "score.deleted":
                own.pop(data["id"], None)
            elif event["type"] == "player.deleted":
                own.clear()
        cursor = page["next_cursor"]
    return cursor


cup = open_the_weekend()
one, two = sign_in("account-42", "Player one"), sign_in("account-43", "Player two")
for player, play in ((one, think), (two, paste_the_solver)):
    score = play_round(player, cup, play)
    marks = ", ".join(score["signals"]) or "none"
    print(f"{player['name']} won in {score['moves']} moves. Signals: {marks}")

call(f"/players/me/following/{one['id']}", two["token"], method="PUT")
for entry in call(f"/leaderboard?tournament={cup['id']}&following=true", two["token"])["entries"]:
    print(f"{entry['rank']}. {entry['player']['name']}: {entry['value']} moves")

day, records = try_the_daily(one), call("/players/me", one["token"])
print(f"The daily of {day['date']}: {day['result']}. Day streak: {records['day_streak']}")

for entrant in race(one, two):
    print(f"In the race, {entrant['player']['name']} has {entrant['home']} cards home")

scores_by_account = {}
catch_up(scores_by_account, cursor=0)
print(f"The site's own table: account-42 has {len(scores_by_account['account-42'])} score(s)")
