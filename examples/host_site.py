"""A site that brings its own accounts, and feeds its own table from the scores.

    EIGHTOFF_API_KEYS=your-key python examples/host_site.py [URL]

It needs only the standard library. The operator key must never reach a browser.
"""

import json
import os
import sys
import time
import urllib.error
import urllib.request

URL = sys.argv[1].rstrip("/") if sys.argv[1:] else "http://127.0.0.1:8000"
KEYS = os.environ.get("EIGHTOFF_API_KEYS", "").replace(",", " ").split()
KEY = KEYS[0] if KEYS else sys.exit("Set EIGHTOFF_API_KEYS to one of the service's operator keys.")


def call(path, token, body=None):
    data = body and json.dumps(body).encode()
    request = urllib.request.Request(URL + path, data, {"Authorization": f"Bearer {token}"})
    give_up_at = time.monotonic() + 120
    while True:
        try:
            with urllib.request.urlopen(request, timeout=60) as reply:
                return json.load(reply)
        except urllib.error.HTTPError as refusal:
            if refusal.code not in (429, 503) or time.monotonic() > give_up_at:
                sys.exit(f"{path}: {json.load(refusal)['detail']}")
            time.sleep(int(refusal.headers["Retry-After"]))


def sign_in(account, name):
    """On the site's server, at each login: get the token to hand to the browser."""
    return call("/players", KEY, {"external_id": account, "name": name})["token"]


def play_the_daily(token):
    """In the browser. The solver stands in for a person, at ten moves a second."""
    game = call("/games", token, {"deal": "daily"})
    history = call("/solve", token, {"deal": game["deal"]})["line"]
    time.sleep(sum(not move.endswith("h") for move in history) / 10)
    return call("/scores", token, {"ticket": game["ticket"], "history": history})


def catch_up(scores, cursor):
    """On the site's server, now and then: apply what is new, and return the cursor to keep."""
    while (page := call(f"/scores?after={cursor}", KEY))["events"]:
        for event in page["events"]:
            data = event["data"]
            own = scores.setdefault(data["player"]["external_id"], {})
            if event["type"] == "score.created" and not data["flagged"]:
                own[data["id"]] = data["moves"]
            elif event["type"] == "score.deleted":
                own.pop(data["id"], None)
            elif event["type"] == "player.deleted":
                own.clear()
        cursor = page["next_cursor"]
    return cursor


score = play_the_daily(sign_in("account-42", "Player one"))
print(f"Won the daily in {score['moves']} moves: rank {score['ranks']['moves']}")

scores_by_account = {}
catch_up(scores_by_account, cursor=0)
print(f"The site's own table: account-42 has {len(scores_by_account['account-42'])} score(s)")
