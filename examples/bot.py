"""A bot that plays deals and submits its wins: python examples/bot.py [URL] [DEAL ...]

It needs only the standard library. Put your own strategy in `play`.
"""

import json
import sys
import time
import urllib.error
import urllib.request

URL = sys.argv[1].rstrip("/") if sys.argv[1:] else "http://127.0.0.1:8000"
DEALS = sys.argv[2:] or [1, 2, 3]


def call(path, body=None, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    request = urllib.request.Request(URL + path, body and json.dumps(body).encode(), headers)
    give_up_at = time.monotonic() + 120
    while True:
        try:
            with urllib.request.urlopen(request, timeout=60) as reply:
                return json.load(reply)
        except urllib.error.HTTPError as refusal:
            if refusal.code not in (429, 503) or time.monotonic() > give_up_at:
                sys.exit(f"{path}: {json.load(refusal)['detail']}")
            time.sleep(int(refusal.headers["Retry-After"]))


def play(deal):
    """The moves that this bot makes: it borrows the service's solver."""
    return call("/solve", {"deal": deal})["line"]


bot = call("/players", {"name": "Example bot", "kind": "bot"})
games = [{"deal": deal, "history": play(deal)} for deal in DEALS]

for game, result in zip(games, call("/verify", {"games": games})["results"], strict=True):
    if result["won"]:
        score = call("/scores", game, bot["token"])
        print(f"Deal {game['deal']}: {score['moves']} moves, rank {score['ranks']['moves']}")
    else:
        print(f"Deal {game['deal']}: not won")

for entry in call(f"/leaderboard?kind=bot&by=wins&limit=5&around={bot['id']}")["entries"]:
    print(f"{entry['rank']}. {entry['player']['name']}: {entry['value']} wins")
