"""Who may play which round of a tournament, and how they have got on."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, select

from eightoff.database import tables
from eightoff.database.tables import game
from eightoff.site import clock, game_rows, player_rows
from eightoff.site.errors import BadField, Conflict, Forbidden
from eightoff.site.model import Player, RankedGame, Tournament
from eightoff.site.signing import Signer
from eightoff.site.tournaments import schedule


class Progress(NamedTuple):
    round: int
    attempts_left: int
    best: int | None


def deal_of(tournament: Tournament, number: int, field: str) -> int:
    if number > (rounds := len(tournament.deals)):
        raise BadField(field, f"This tournament has no round {number}: its last is {rounds}.")
    return tournament.deals[number - 1]


def new_game(
    player: Player, tournament: Tournament, number: int, game_id: str, field: str
) -> RankedGame:
    where = game_id, player.id, tournament.variant, deal_of(tournament, number, field)
    now = clock.now()
    return RankedGame(*where, "number", "open", now, now, tournament_id=tournament.id, round=number)


def to_enter(db: Connection, tournament_id: str, field: str | None = None) -> Tournament:
    """Locked against edits. Those who enter a race take turns, so that it cannot overfill."""
    private = schedule.find(db, tournament_id, field=field).private
    return schedule.find(db, tournament_id, "alone" if private else "shared", field)


def check_kind(tournament: Tournament, player: Player) -> None:
    if player.kind != tournament.kind:
        raise Forbidden(f"This tournament is for {tournament.kind}s.")


def check_batch(tournament: Tournament, player: Player) -> None:
    """Before any move is replayed, since a refused move would tell of a secret deal."""
    check_kind(tournament, player)
    if player.kind != "bot":
        raise Forbidden("A person's game needs a ticket: open each round with /games.")
    if tournament.by == "time":
        raise BadField("games", "This tournament is timed, so open each round with /games.")


def check_running(tournament: Tournament, at: clock.Instant) -> None:
    match tournament.status(at):
        case "upcoming":
            raise Conflict(f"This tournament starts at {clock.as_text(tournament.starts_at)}.")
        case "ended":
            raise Conflict(f"This tournament ended at {clock.as_text(tournament.ends_at)}.")


def check_entry(
    db: Connection, signer: Signer, player: Player, tournament: Tournament, rounds: Iterable[int]
) -> None:
    """That there is room for the player, and that they have an attempt left for each round."""
    if player.external_id is not None:
        past = player_rows.departures_of(db, signer.hash_account(player.external_id))
        if past and past[-1].at > tournament.starts_at:
            raise Conflict(
                "This account was deleted during the tournament, so has no attempt left."
            )
    if tournament.max_players:
        places = members(db, tournament)
        if player.id not in places and len(places) >= tournament.max_players:
            raise Conflict(f"This race is full: it is for {tournament.max_players} players.")
    own = select(game.c.round).filter_by(tournament_id=tournament.id, player_id=player.id)
    spent = Counter(db.scalars(own))
    for number, wanted in Counter(rounds).items():
        if spent[number] + wanted > tournament.attempts:
            allowed = f"{tournament.attempts} attempt{'s' * (tournament.attempts > 1)}"
            raise Conflict(f"You have no attempt left at round {number}, which allows {allowed}.")


def members(db: Connection, race: Tournament) -> set[str]:
    """Those who have opened a round, and its maker, whose place is kept."""
    entered = select(game.c.player_id).filter_by(tournament_id=race.id).distinct()
    return {*db.scalars(entered), *filter(None, [race.maker_id])}


def games_of(db: Connection, tournament_id: str, *player_ids: str) -> list[RankedGame]:
    return game_rows.where(
        db, game.c.tournament_id == tournament_id, game.c.player_id.in_(player_ids)
    )


def best_wins(
    tournament: Tournament, games: Iterable[RankedGame], fair: bool = False
) -> dict[int, RankedGame]:
    """Of one player's games, the win that counts in each round. With `fair`, no retry does."""
    wins = [each for each in games if each.unaided and each.counts(fair)]
    timed = [
        (took, win.order, win) for win in wins if (took := win.took(tournament.by)) is not None
    ]
    return {win.round or 0: win for _, _, win in sorted(timed, reverse=True)}


def score_ids(
    db: Connection, tournament: Tournament, player_ids: Iterable[str], fair: bool
) -> dict[str, list[str]]:
    """Of each player, the wins that count, in the order of the rounds."""
    games = defaultdict(list)
    for each in games_of(db, tournament.id, *player_ids):
        games[each.player_id].append(each)
    best = {player_id: best_wins(tournament, own, fair) for player_id, own in games.items()}
    return {player_id: [wins[n].id for n in sorted(wins)] for player_id, wins in best.items()}


def progress(db: Connection, tournament: Tournament, player_id: str) -> list[Progress]:
    games = games_of(db, tournament.id, player_id)
    spent, best = Counter(each.round for each in games), best_wins(tournament, games)
    took = {number: win.took(tournament.by) for number, win in best.items()}
    rounds = range(1, len(tournament.deals) + 1)
    return [Progress(n, tournament.attempts - spent[n], took.get(n)) for n in rounds]


def entrants(db: Connection, race: Tournament) -> list[tuple[Player, RankedGame]]:
    """Each player's game of each round: one in play, or else their best win, or else their last."""
    rows = db.execute(select(tables.player).where(tables.player.c.id.in_(members(db, race))))
    players = {row.id: Player(**row._asdict()) for row in rows if not row.banned}
    now, shown = clock.now(), {}

    def preference(each: RankedGame) -> tuple[object, ...]:
        took = -(each.took(race.by) or 0) if each.won else 0
        return each.is_open(now), each.unaided, each.won, took, each.started_at

    for each in sorted(games_of(db, race.id, *players), key=preference):
        if each.outcome != "deleted":
            shown[each.player_id, each.round] = players[each.player_id], each
    return sorted(shown.values(), key=lambda one: (one[0].name.casefold(), one[0].id, one[1].round))
