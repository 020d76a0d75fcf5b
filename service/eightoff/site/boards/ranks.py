"""Where a score's player stands."""

from sqlalchemy import Connection

from eightoff.site.boards.boards import Board
from eightoff.site.boards.reading import Standings
from eightoff.site.model import COSTS, Cost, Player, RankedGame
from eightoff.site.tournaments import schedule


def of_score(db: Connection, player: Player, won: RankedGame) -> dict[Cost, int | None]:
    """Of the player's best, on this game's tournament's board, or its daily's or deal's fair ones.

    None for a board that this game could not enter.
    """
    ranks: dict[Cost, int | None] = dict.fromkeys(COSTS)
    if won.tournament_id:
        if won.unaided:
            tournament = schedule.by_id(db, [won.tournament_id])[won.tournament_id]
            board = Board(won.variant, player.kind, "rounds", tournament.id)
            ranks[tournament.by] = Standings(db, board, fair=False).rank_of(player.id)
        return ranks
    scope = str(won.date_entered or won.deal)
    for cost in COSTS:
        if won.fair and won.took(cost) is not None:
            board = Board(won.variant, player.kind, cost, scope)
            ranks[cost] = Standings(db, board, fair=True).rank_of(player.id)
    return ranks
