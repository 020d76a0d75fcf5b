"""Keeps a player's records and board entries equal to what their games add up to."""

from eightoff.leaderboard.boards import Ranking, Result, boards_entered
from eightoff.leaderboard.dossier import Dossier
from eightoff.leaderboard.model import RankedGame


def record(dossier: Dossier, *games: RankedGame) -> None:
    """Store new or changed games. Only one that rewrites the past costs a recount of them all."""
    recount = any(_rewrites_the_past(dossier, game) for game in games)
    for game in games:
        dossier.put_game(game)
    if recount:
        dossier.clear_results()
    for game in sorted(dossier.games() if recount else games, key=in_order):
        _count(dossier, game)


def in_order(game: RankedGame) -> tuple[int, int, str]:
    return game.ended_at, game.started_at, game.id


def _rewrites_the_past(dossier: Dossier, game: RankedGame) -> bool:
    stored = dossier.game(game.id)
    if stored and stored.outcome != "open":
        return True
    return game.ended_at <= dossier.records(game.variant).counted_to


def _count(dossier: Dossier, game: RankedGame) -> None:
    kind, records = dossier.player.kind, dossier.records(game.variant)
    entered = boards_entered(game, kind)
    new_deal = bool(entered) and not dossier.entry(Ranking(game.variant, kind, "moves", game.deal))
    records.count(game, new_deal=new_deal)
    dossier.put_records(game.variant, records)
    for board, value in entered.items():
        _offer(dossier, board, Result(value, game.ended_at, dossier.id, game.id))
    for board, value in (
        (Ranking(game.variant, kind, "wins"), records.wins),
        (Ranking(game.variant, kind, "streak"), records.best_streak),
    ):
        if entered and value:
            _offer(dossier, board, Result(value, game.ended_at, dossier.id))


def _offer(dossier: Dossier, board: Ranking, result: Result) -> None:
    """Keep the better result. Of two equal ones the earlier stands."""
    entry, held = board.entry(result), dossier.entry(board)
    if held is None or entry.value < held.value:
        dossier.put_entry(board, entry)
