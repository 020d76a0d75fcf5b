"""A bot's batch of tournament games.

Other writers may be waiting for its transaction. So the games are judged beforehand, and storing a
thousand takes no more statements than storing one.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, select

from eightoff.database.statements import put
from eightoff.database.tables import game
from eightoff.engine.game import Game
from eightoff.site import clock, game_rows
from eightoff.site.boards import counting
from eightoff.site.fair_play import help, judging, lines
from eightoff.site.feed import events
from eightoff.site.games import sizes, tickets
from eightoff.site.model import Player, RankedGame, Tournament
from eightoff.site.signing import Signer
from eightoff.site.tournaments import entering


class Round(NamedTuple):
    game: RankedGame
    """With no signals yet."""
    line: str | None
    """A win's fingerprint."""


def judge(bot: Player, tournament: Tournament, number: int, played: Game) -> Round:
    game_id = tickets.digest(bot.id, tournament.id, number, played.history)
    new = entering.new_game(bot, tournament, number, game_id, "games")
    moves = game_rows.moves_of(new, played)
    if not played.board.won:
        return Round(replace(new, outcome="resigned", **moves), None)
    won = replace(new, outcome="won", **moves)
    return Round(judging.judged(won, played, bot.kind, []), lines.of(played))


def submit(
    db: Connection,
    signer: Signer,
    bot: Player,
    tournament: Tournament,
    rounds: Sequence[Round],
    arrived: clock.Instant,
    charge: Callable[[int], None],
) -> list[RankedGame]:
    """Each round's game as it is stored. Moves sent before spend no attempt and no bytes."""
    ids = [each.game.id for each in rounds]
    stored = {each.id: each for each in game_rows.where(db, game.c.id.in_(ids))}
    if news := list({each.game.id: each for each in rounds if each.game.id not in stored}.values()):
        games = [each.game for each in news]
        entering.check_running(tournament, arrived)
        entering.check_entry(db, signer, bot, tournament, [each.round or 0 for each in games])
        charge(sum(sizes.game_bytes(each.moves) for each in games))
        games = _with_signals(db, bot, tournament.variant, games)
        put(db, game, [vars(each) for each in games])
        stored |= {each.id: each for each in games}
        if wins := [each for each in games if each.won]:
            lines.note(db, bot.id, {line: won.ended_at for won, line in reversed(news) if line})
            events.announce(db, "score.created", bot, *wins)
            counting.count_rounds(db, bot, tournament)
    return [stored[id] for id in ids]


def _with_signals(
    db: Connection, bot: Player, variant: str, games: list[RankedGame]
) -> list[RankedGame]:
    """The two that a bot can have."""
    own = {"player_id": bot.id, "variant": variant}
    deals = {each.deal for each in games if each.won}
    helped = help.deals_among(db, bot.id, variant, deals)
    tries = select(game.c.deal).filter_by(**own).where(game.c.deal.in_(deals)).distinct()
    tried, marked = set(db.scalars(tries)), []
    for each in games:
        if each.won and each.deal in helped:
            each = judging.as_assisted(each, bot.kind)
        if each.won and each.deal in tried:
            each = judging.with_signals(each, bot.kind, ["retry"])
        tried.add(each.deal)
        marked.append(each)
    return marked
