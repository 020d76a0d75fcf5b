"""Keeps a player's records and entries equal to what their games add up to.

A new win is added to what is stored. Whatever rewrites the past, such as a ban or a deleted score,
adds all the player's games up again by the same rules.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from sqlalchemy import Connection, func, select

from eightoff.database.tables import game, player_rating
from eightoff.engine.variants import VARIANTS
from eightoff.puzzles.glicko import PROVISIONAL
from eightoff.site import dailies, game_rows
from eightoff.site.boards import entries, records
from eightoff.site.boards.boards import Board, Result, periods_at, rounds_value
from eightoff.site.boards.entries import Entry
from eightoff.site.boards.records import Record
from eightoff.site.clock import Instant
from eightoff.site.model import COSTS, Kind, Player, RankedGame, Tournament
from eightoff.site.tournaments import entering, schedule
from eightoff.solver import catalog

_SIDES = (False, True)


@dataclass
class _Sum:
    """A player's wins in a variant so far: all of them, or the fair ones."""

    kind: Kind
    record: Record = field(default_factory=Record)
    results: dict[Board, Result] = field(default_factory=dict)
    last_won: dict[int, Instant] = field(default_factory=dict)
    """By deal."""

    def add(self, win: RankedGame, lost_at: Instant) -> None:
        """Wins of one deal must come in order, and so must those for the streak."""
        before = self.last_won.get(win.deal)
        self.last_won[win.deal] = win.ended_at
        self.record.deals_won += before is None
        self.record.add(win, lost_at)
        for board in boards_entered(win, self.kind):
            held = self.results.get(board)
            if board.measure == "wins":
                if before is None or board.scope not in periods_at(before):
                    value, at, _ = held or Result(0, 0)
                    self.results[board] = Result(value - 1, max(at, win.ended_at))
                continue
            if board.measure == "streak":
                result = Result(-self.record.best_streak, win.ended_at)
            else:
                took = win.took("moves" if board.measure == "moves" else "time")
                result = Result(took or 0, win.ended_at, win.id)
            self.results[board] = min(result, held or result)


def boards_entered(win: RankedGame, kind: Kind) -> Iterator[Board]:
    """By a win outside a tournament, but for the day streak. A daily's come after its deal's."""
    scopes = [str(win.deal), *([str(win.date_entered)] if win.date_entered else [])]
    costs = [cost for cost in COSTS if win.took(cost) is not None]
    yield from (Board(win.variant, kind, cost, scope) for scope in scopes for cost in costs)
    yield from (Board(win.variant, kind, "wins", period) for period in periods_at(win.ended_at))
    if win.for_streak:
        yield Board(win.variant, kind, "streak")


def count_win(db: Connection, player: Player, win: RankedGame) -> None:
    """Add a win that has just been stored."""
    if win.flagged:
        return
    if win.tournament_id:
        count_rounds(db, player, schedule.find(db, win.tournament_id))
        return
    held, last_won = records.read(db, player.id, win.variant), _last_won(db, win)
    latest = max(last_won[False] or 0, held[False].streak_at if win.for_streak else 0)
    if latest > win.ended_at:
        recount(db, player, win.variant)
        return
    since = min(record.streak_at for record in held.values())
    lost_at = win.for_streak and records.last_loss(db, player.id, win.variant, since, win.ended_at)
    day_streak = [Board(win.variant, player.kind, "day_streak")] if win.date else []
    old = entries.on(db, player.id, [*boards_entered(win, player.kind), *day_streak])
    sums = {}
    for fair in _SIDES:
        results = {board: result for board, entry in old.items() if (result := entry[fair])}
        won = {win.deal: at} if (at := last_won[fair]) else {}
        sums[fair] = _Sum(player.kind, held[fair], results, won)
        if win.counts(fair):
            sums[fair].add(win, lost_at)
    new = _entries(sums)
    if win.date:
        new |= _day_streak(db, player, win.variant)
    entries.change(db, player.id, old, new)
    records.write(db, player.id, win.variant, held)


def count_rounds(db: Connection, player: Player, tournament: Tournament) -> None:
    new = _rounds(tournament, entering.games_of(db, tournament.id, player.id))
    entries.change(db, player.id, entries.on(db, player.id, new), new)


def count_rating(db: Connection, player: Player, variant: str) -> None:
    old = entries.on(db, player.id, [Board(variant, player.kind, "puzzles")])
    entries.change(db, player.id, old, _rating(db, player, variant))


def recount(db: Connection, player: Player, variant: str | None = None) -> None:
    """In one variant, or in all. A banned player keeps their records, and has no entry."""
    only = [game.c.variant == variant] if variant else []
    games = defaultdict(list)
    for each in sorted(
        game_rows.where(db, game.c.player_id == player.id, *only), key=lambda g: g.order
    ):
        games[each.variant].append(each)
    old = entries.by_variant(db, player.id)
    rated = select(player_rating.c.variant).filter_by(player_id=player.id)
    for name in [variant] if variant else sorted({*games, *old, *db.scalars(rated)}):
        sums = _add_up(player, [each for each in games[name] if not each.tournament_id])
        records.write(db, player.id, name, {fair: sums[fair].record for fair in _SIDES})
        new = _entries(sums) | _day_streak(db, player, name) | _rating(db, player, name)
        rounds = defaultdict(list)
        for each in games[name]:
            rounds[each.tournament_id].append(each)
        for tournament in schedule.by_id(db, rounds).values():
            new |= _rounds(tournament, rounds[tournament.id])
        entries.change(db, player.id, old.get(name, {}), {} if player.banned else new)


def refresh(db: Connection, player: Player) -> None:
    """Recount, with any par that has been tabled since a game was won."""
    for win in game_rows.where(db, game.c.player_id == player.id, game.c.outcome == "won"):
        if (par := catalog.look_up(VARIANTS[win.variant], win.deal).par) != win.par:
            game_rows.change(db, win, par=par)
    recount(db, player)


def _add_up(player: Player, games: list[RankedGame]) -> dict[bool, _Sum]:
    sums, lost_at = {fair: _Sum(player.kind) for fair in _SIDES}, 0
    for each in games:
        sums[False].record.games += each.outcome != "deleted"
        if each.for_streak and each.outcome in ("open", "resigned"):
            lost_at = each.ended_at
        for fair in filter(each.counts, _SIDES):
            sums[fair].add(each, lost_at)
    return sums


def _last_won(db: Connection, win: RankedGame) -> dict[bool, Instant | None]:
    """When the player last won this deal before, at all and fairly."""
    latest = func.max(game.c.ended_at)
    same = {"player_id": win.player_id, "variant": win.variant, "deal": win.deal}
    query = select(latest, latest.filter(game.c.fair)).select_from(game).filter_by(**same)
    query = query.filter_by(outcome="won", flagged=False, tournament_id=None)
    return dict(zip(_SIDES, db.execute(query.where(game.c.id != win.id)).one(), strict=True))


def _entries(sums: dict[bool, _Sum]) -> dict[Board, Entry]:
    best, fair = (sums[side].results for side in _SIDES)
    return {board: Entry(result, fair.get(board)) for board, result in best.items()}


def _entry(board: Board, result: Callable[[bool], Result | None]) -> dict[Board, Entry]:
    best = result(False)
    return {board: Entry(best, result(True))} if best else {}


def _day_streak(db: Connection, player: Player, variant: str) -> dict[Board, Entry]:
    def best(fair: bool) -> Result | None:
        runs = dailies.runs(db, player.id, variant, fair)
        return min((Result(-run.days, run.at) for run in runs), default=None)

    return _entry(Board(variant, player.kind, "day_streak"), best)


def _rounds(tournament: Tournament, games: Iterable[RankedGame]) -> dict[Board, Entry]:
    def total(fair: bool) -> Result | None:
        if not (wins := entering.best_wins(tournament, games, fair).values()):
            return None
        took = sum(win.took(tournament.by) or 0 for win in wins)
        return Result(rounds_value(len(wins), took), max(win.ended_at for win in wins))

    return _entry(Board(tournament.variant, tournament.kind, "rounds", tournament.id), total)


def _rating(db: Connection, player: Player, variant: str) -> dict[Board, Entry]:
    row = db.execute(select(player_rating).filter_by(player_id=player.id, variant=variant)).first()
    result = Result(-round(row.rating), row.at) if row and row.deviation <= PROVISIONAL else None
    return _entry(Board(variant, player.kind, "puzzles"), lambda fair: result)
