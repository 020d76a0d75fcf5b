"""A client for the leaderboard routes, in-process or over HTTP, and games for it to play."""

import json
from functools import cache
from typing import NamedTuple

from eightoff import Game
from eightoff.solver.solving import solve
from tests.servers import Answer

KEY = "operator-key"


@cache
def line(deal, extra=0, variant="eight-off", goal="any"):
    """A winning history, made longer by `extra` moves from cell to cell."""
    moves = list(solve(Game(deal, variant).board, goal=goal).line)
    assert moves, f"{variant} deal {deal} cannot be won"
    there_and_back = {0: [], 1: ["ae", "ef", "fa"]}[extra % 2]
    return (*there_and_back, *["ae", "ea"] * ((extra - len(there_and_back)) // 2), *moves)


def environment(settings):
    """The variables that give a command these Settings' store."""
    return {
        "EIGHTOFF_DATA_DIR": str(settings.data_dir),
        "EIGHTOFF_SCORES_URL": settings.scores_url or "",
        "EIGHTOFF_SECRET": settings.secret,
        "EIGHTOFF_API_KEYS": KEY,
    }


class Account(NamedTuple):
    id: str
    token: str


class Site:
    """`call` is `Service.call`, or the like. With a `clock`, games take the time they are told."""

    def __init__(self, call, clock=None):
        self.call, self.clock = call, clock

    @classmethod
    def in_process(cls, client, clock=None):
        def call(path, body=None, *, method=None, token=None, headers=None):
            reply = client.open(
                path,
                method=method or ("GET" if body is None else "POST"),
                data=None if body is None else json.dumps(body),
                headers=headers or ({"Authorization": f"Bearer {token}"} if token else {}),
            )
            return Answer(reply.status_code, reply.headers, reply.data)

        return cls(call, clock)

    def sign_up(self, name="Player one", token=None, **fields):
        player = ok(self.call("/players", {"name": name, **fields}, token=token))
        return Account(player["id"], player["token"])

    def open(self, who, deal=1, **fields):
        return self.call("/games", {"deal": deal, **fields}, token=who.token)

    def submit(self, who, game, extra=0):
        history = line(game["deal"], extra, game["variant"])
        return self.call("/scores", {"ticket": game["ticket"], "history": history}, token=who.token)

    def submit_untimed(self, who, deal=1, extra=0):
        return self.call("/scores", {"deal": deal, "history": line(deal, extra)}, token=who.token)

    def win(self, who, deal=1, extra=0, seconds=60, **fields):
        game = ok(self.open(who, deal, **fields))
        if self.clock:
            self.clock.advance(seconds)
        return ok(self.submit(who, game, extra))

    def lose(self, who, deal):
        """Open a game and resign it, for a numbered game that is left open."""
        ticket = ok(self.open(who, deal, resign=True))["ticket"]
        ok(self.open(who, 2, resign=True, ticket=ticket))

    def delete(self, path, token=KEY):
        return self.call(path, method="DELETE", token=token)

    def records(self, who, *names):
        records = ok(self.call(f"/players/{who.id}"))
        return tuple(records[name] for name in names) if names else records

    def page(self, query):
        return ok(self.call(f"/leaderboard?{query}"))

    def standings(self, query):
        return [(e["rank"], e["player"]["id"], e["value"]) for e in self.page(query)["entries"]]

    def feed(self):
        return ok(self.call("/scores?limit=1000", token=KEY))["events"]


def ok(answer):
    assert answer.status in (200, 201), answer.body
    return answer.json


def refusal(answer):
    return answer.status, answer.json["code"]
