"""A client for the leaderboard routes, in-process or over HTTP, and games for it to play."""

import json
from functools import cache
from typing import NamedTuple

from eightoff import Game
from eightoff.site import clock as instants
from eightoff.solver.solving import solve
from tests.honest import noisy_line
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
        self.call, self.clock, self.seeds, self.filter = call, clock, {}, ""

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

    def count_every_win(self):
        """For tests that win with the solver's line, since they can choose its length."""
        self.filter = "&fair=false"

    def sign_up(self, name="Player one", token=None, **fields):
        player = ok(self.call("/players", {"name": name, **fields}, token=token))
        return Account(player["id"], player["token"])

    def open(self, who, deal=1, **fields):
        return self.call("/games", {"deal": deal, **fields}, token=who.token)

    def submit(self, who, game, extra=0, history=None, **fields):
        history = history or line(game["deal"], extra, game["variant"])
        body = {"ticket": game["ticket"], "history": history, **fields}
        return self.call("/scores", body, token=who.token)

    def submit_untimed(self, who, deal=1, extra=0):
        return self.call("/scores", {"deal": deal, "history": line(deal, extra)}, token=who.token)

    def win(self, who, deal=1, extra=0, seconds=60, history=None, **fields):
        game = ok(self.open(who, deal, **fields))
        if self.clock:
            self.clock.advance(seconds)
        return ok(self.submit(who, game, extra, history))

    def win_fairly(self, who, deal=1, seconds=60, seed=None, assisted=False, **fields):
        """With a line of the player's own, unless another's `seed` is given."""
        game = ok(self.open(who, deal, **fields))
        self.clock.advance(seconds)
        history = noisy_line(game["deal"], seed or self.seed_of(who), game["variant"])
        return ok(self.submit(who, game, history=history, assisted=assisted))

    def seed_of(self, who):
        return self.seeds.setdefault(who.id, len(self.seeds) + 1)

    def resign(self, who, game):
        return self.call("/games/resign", {"ticket": game["ticket"]}, token=who.token)

    def ban(self, who, method="PUT", token=KEY):
        return self.call(f"/players/{who.id}/ban", method=method, token=token)

    def history(self, who, token=None):
        return ok(self.call(f"/players/{who.id}/games?limit=1000", token=token))["games"]

    def stats(self, query="deal=1"):
        return ok(self.call(f"/stats?{query}{self.filter}"))

    def tournament(self, hours=48, token=KEY, **fields):
        now = instants.now()
        body = {"name": "Cup", "ends_at": instants.as_text(now + hours * instants.HOUR)}
        body |= {} if "rounds" in fields else {"deals": [1, 2, 3]}
        return self.call("/tournaments", body | fields, token=token)

    def lose(self, who, deal, **fields):
        ok(self.resign(who, ok(self.open(who, deal, **fields))))

    def save(self, who, game, history, revision=None):
        body = {"history": history, "revision": game["revision"] if revision is None else revision}
        return self.call(f"/games/{game['id']}", body, method="PUT", token=who.token)

    def follow(self, who, other, method="PUT"):
        return self.call(f"/players/me/following/{other.id}", method=method, token=who.token)

    def followed(self, who):
        return ok(self.call("/players/me/following", token=who.token))["players"]

    def delete(self, path, token=KEY):
        return self.call(path, method="DELETE", token=token)

    def records(self, who, *names):
        records = ok(self.call(f"/players/{who.id}"))
        return tuple(records[name] for name in names) if names else records

    def page(self, query):
        return ok(self.call(f"/leaderboard?{query}{self.filter}"))

    def standings(self, query):
        return [(e["rank"], e["player"]["id"], e["value"]) for e in self.page(query)["entries"]]

    def feed(self):
        return ok(self.call("/scores?limit=1000", token=KEY))["events"]


def ok(answer):
    assert answer.status in (200, 201), answer.body
    return answer.json


def refusal(answer):
    return answer.status, answer.json["code"]


def refused_fields(answer):
    return answer.status, list(answer.json["errors"])
