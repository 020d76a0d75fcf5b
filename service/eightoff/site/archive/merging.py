"""Adds each thing in an export to what is stored.

It only ever moves things forward, so repeating any of it is harmless.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple, get_args

from sqlalchemy import Connection, select

from eightoff.database import tables
from eightoff.database.statements import add_new, put, put_if
from eightoff.site import game_rows, player_rows
from eightoff.site.boards import counting
from eightoff.site.fair_play import judging, lines
from eightoff.site.feed import events
from eightoff.site.model import Departure, Outcome, Player, RankedGame, Signal, Tournament
from eightoff.site.players import departures
from eightoff.site.signing import Signer
from eightoff.site.tournaments import schedule


class Own(NamedTuple):
    """What follows one player in an export."""

    id: str
    lines: dict[str, list[Any]]
    marks: dict[str, str]
    """The fingerprint of each won game, by its id."""


class Merge:
    """It has a method for each kind of line, to be called in the order in which they stand."""

    def __init__(self, db: Connection, signer: Signer, version: int, departed: set[str]) -> None:
        self.added: Counter[str] = Counter()
        self._signer, self._version, self._departed = signer, version, departed
        keys = db.execute(select(tables.event.c.type, tables.event.c.subject_id))
        self._known = {(kind, subject) for kind, subject in keys}
        self._gone = {subject for kind, subject in self._known if kind == "player.deleted"}
        self._seen: list[tuple[str, str]] = []
        self._joined: dict[str, str] = {}

    def departure(self, db: Connection, theirs: Departure) -> None:
        player_rows.look_up(db, theirs.id, lock=True)
        if (ours := departures.look_up(db, theirs.id)) is None:
            departures.depart(db, theirs)
        elif (ours.moderated_at or 0) < (at := theirs.moderated_at or 0):
            departures.set_banned(db, ours, theirs.banned, at)
        if theirs.erased:
            departures.erase(db, theirs.id)

    def player(self, db: Connection, theirs: Player) -> None:
        """A deleted player stays deleted. One whose account is here under another id joins it."""
        ours = None
        if theirs.external_id is not None:
            past = player_rows.departures_of(db, self._signer.hash_account(theirs.external_id))
            if any(d.at > theirs.created_at and d.id not in self._departed for d in past):
                self._gone.add(theirs.id)
                return
            ours = player_rows.of_account(db, theirs.external_id, lock=True)
        if departures.look_up(db, theirs.id):
            return
        if ours := player_rows.look_up(db, theirs.id, lock=True) or ours:
            self._join(db, ours, theirs)
        else:
            db.execute(tables.player.insert(), vars(theirs))
            self.added["player"] += 1

    def tournament(self, db: Connection, theirs: Tournament) -> None:
        ours = schedule.by_id(db, [theirs.id]).get(theirs.id, theirs)
        later = theirs if (theirs.edited_at or 0) > (ours.edited_at or 0) else ours
        merged = replace(later, deleted=ours.deleted or theirs.deleted)
        if merged.maker_id:
            maker = player_rows.look_up(db, self._owner(merged.maker_id))
            name = merged.name if maker else departures.ORPHANED_RACE
            merged = replace(merged, maker_id=maker.id if maker else None, name=name)
        put(db, tables.tournament, [vars(merged)])

    def puzzle(self, db: Connection, rating: dict[str, Any]) -> None:
        put_if(db, tables.puzzle_rating, [rating], "later")

    def line(self, db: Connection, first: dict[str, Any]) -> None:
        put_if(db, tables.line, [first | {"player_id": self._owner(first["player_id"])}], "earlier")

    def own(self, db: Connection, own: Own) -> None:
        if (player := player_rows.look_up(db, self._owner(own.id), lock=True)) is None:
            return

        def rows(kind: str) -> list[dict[str, Any]]:
            return [each | {"player_id": player.id} for each in own.lines[kind]]

        news = list(self._new_games(db, player, own))
        put(db, tables.game, [vars(game) for game in news])
        self.added["game"] += len(news)
        put_if(db, tables.help, rows("help"), "earlier")
        add_new(db, tables.puzzle_try, rows("try"))
        put_if(db, tables.player_rating, rows("rating"), "later")
        for row in rows("following"):
            other = player_rows.look_up(db, self._owner(row["followed_id"]))
            if other and other.id != player.id:
                add_new(db, tables.following, [row | {"followed_id": other.id}])
        counting.recount(db, player)

    def event(self, db: Connection, event: tuple[Player, dict[str, Any]]) -> None:
        player, columns = event
        self._seen.append(key := (columns["type"], columns["subject_id"]))
        if key in self._known or player.id in self._gone:
            return
        if (gone := departures.look_up(db, player.id)) and gone.erased:
            player = replace(player, name="", external_id=None)
        events.add(db, replace(player, id=self._owner(player.id)), columns)
        self.added["event"] += 1

    def relay(self, db: Connection, theirs: dict[str, int]) -> None:
        """Move this site's relay past the events that the other's had delivered."""
        while events.number(db):
            pass
        done, position = set(self._seen[: theirs["delivered"]]), events.delivered(db)
        while due := events.read(db, position, 1000):
            for event in due:
                if (event["type"], event["data"]["id"]) not in done:
                    events.mark_delivered(db, position)
                    return
                position += 1
        events.mark_delivered(db, position)

    def _owner(self, player_id: str) -> str:
        return self._joined.get(player_id, player_id)

    def _join(self, db: Connection, ours: Player, theirs: Player) -> None:
        changes: dict[str, Any] = {"managed": ours.managed or theirs.managed}
        if ours.id != theirs.id:
            self._joined[theirs.id] = ours.id
        elif ours.generation < theirs.generation:
            changes |= {"generation": theirs.generation, "replaced_generation": None}
        account = theirs.external_id if ours.external_id is None else None
        if account is not None and not player_rows.of_account(db, account):
            changes["external_id"] = account
        if (ours.moderated_at or 0) < (theirs.moderated_at or 0):
            changes |= {"banned": theirs.banned, "moderated_at": theirs.moderated_at}
        player_rows.change(db, ours, **changes)

    def _new_games(self, db: Connection, player: Player, own: Own) -> Iterator[RankedGame]:
        stored = {
            each.id: each for each in game_rows.where(db, tables.game.c.player_id == player.id)
        }
        tried = set()
        for game in sorted(own.lines["game"], key=lambda game: (game.started_at, game.id)):
            retry = (game.variant, game.deal) in tried
            tried.add((game.variant, game.deal))
            if game.id in stored and _progress(game) <= _progress(stored[game.id]):
                continue
            if game.won:
                old = self._version == 1
                signals = _old_signals(db, player, game, own.marks[game.id], retry) if old else []
                game = judging.with_signals(game, player.kind, signals)
            yield replace(game, player_id=player.id)


def _old_signals(
    db: Connection, player: Player, game: RankedGame, mark: str, retry: bool
) -> list[Signal]:
    """Scores of format 1 have no signals. Their games show retries and copies, and no more."""
    first = lines.first_to_play(db, mark, player.id, game.ended_at)
    found: dict[Signal, bool] = {
        "retry": retry,
        "copied": player.kind == "human" and first != player.id,
    }
    return [signal for signal, present in found.items() if present]


def _progress(game: RankedGame) -> tuple[int, bool, int, int]:
    return get_args(Outcome).index(game.outcome), not game.pending, len(game.signals), game.revision
