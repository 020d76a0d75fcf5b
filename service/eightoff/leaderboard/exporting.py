"""Everything in a store, as an export's items. The service may go on running meanwhile."""

from collections.abc import Iterator

import orjson

from eightoff.leaderboard import career, feed
from eightoff.leaderboard.archive import Item
from eightoff.leaderboard.dossier import Dossier, player_ids
from eightoff.leaderboard.model import Outcome, encode
from eightoff.storage.scores.store import ScoreStore


def export(store: ScoreStore) -> Iterator[Item]:
    """Each player is read at one instant, and the feed tells of just what was read."""
    delivered, settled = feed.delivered(store), store.feed_length()
    players: set[str] = set()
    outcomes: dict[str, Outcome] = {}
    for player_id in player_ids(store):
        dossier = Dossier(store, player_id)
        games = dossier.games()
        if dossier.exists:
            players.add(player_id)
            yield "player", orjson.loads(encode(dossier.player))
            for game in sorted(games, key=career.in_order):
                outcomes[game.id] = game.outcome
                yield "game", orjson.loads(encode(game))

    def was_read(event: feed.Event) -> bool:
        subject = event["data"]["id"]
        if event["type"] == "player.deleted":
            return subject not in players
        if event["type"] == "score.deleted":
            return outcomes.get(subject) == "deleted"
        return outcomes.get(subject) in ("won", "deleted")

    for event in feed.read_all(store):
        if feed.position_of(event.pop("id")) <= settled or was_read(event):
            yield "event", event
    yield "relay", {"delivered": delivered}
