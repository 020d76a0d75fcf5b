"""/tournaments."""

import hashlib
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection

from eightoff.api.http import credentials
from eightoff.api.http.arrival import arrived
from eightoff.api.http.operations import Area, Json, Operation, Reply
from eightoff.api.http.problems import as_problem, bad_field, status_problem
from eightoff.api.runtime import runtime
from eightoff.api.schemas import examples
from eightoff.api.schemas import tournaments as schemas
from eightoff.database.errors import DatabaseDown
from eightoff.engine.errors import MoveError
from eightoff.engine.game import Game
from eightoff.engine.variants import EIGHT_OFF, VARIANTS, Variant
from eightoff.site import clock, player_rows
from eightoff.site.games import rounds
from eightoff.site.model import Player, RankedGame, Tournament, new_id
from eightoff.site.site import MODERATING_SECONDS
from eightoff.site.tournaments import entering, organising, schedule

area = Area("tournaments", "The same deals for everyone, with limited attempts, until a set time.")

_ERRORS = (401, 403, 404, 503)
_MAKERS = ("player", "operator")
_TOURNAMENT_BYTES = 1000
_ANY_VIEWER = ("anyone", "player", "operator")


@area.operation(
    Operation(
        "/tournaments",
        {"POST": "create_tournament"},
        {201: schemas.Tournament},
        takes=schemas.TournamentRequestSchema(),
        errors=(401, 403, 409, 503),
        security=_MAKERS,
        example={"name": "Weekend cup", "deals": [1, 2], "ends_at": examples.TOURNAMENT["ends_at"]},
        example_reply=examples.TOURNAMENT,
    )
)
def create_tournament(asked: schemas.TournamentRequest) -> Reply:
    """Set up a tournament, or a race.

    People open each round with `/games`, and its board is `/leaderboard?tournament=ID`. Only an
    operator may make a public one. Any player may make a `private` one, which is a race: up to 10
    rounds and 7 days, whose id is the invitation. They may have 5 that have not ended.
    """
    if not asked.private:
        credentials.require_operator()
    runtime().store_bytes(_TOURNAMENT_BYTES)
    site, variant = runtime().site, asked.variant or EIGHT_OFF
    with site.writing() as db:
        maker = _maker(db)
        defaults: dict[str, Any] = {
            "variant": variant.name,
            "kind": maker.kind if maker else "human",
            "starts_at": clock.now(),
            "attempts": 1,
            "by": "moves",
            "private": asked.private,
            "maker_id": maker and maker.id,
            "max_players": organising.RACE_PLAYERS if asked.private else None,
            "request": hashlib.sha256(repr((maker and maker.id, asked)).encode()).hexdigest()[:32],
        }
        given = _given(asked, variant, maker)
        made = organising.create(db, Tournament(new_id(), **defaults | given))
        described = _describe(db, made, operator=maker is None)
    with suppress(DatabaseDown), site.writing() as db:
        organising.note_answered(db, made)
    return Reply(described, 201)


@area.operation(
    Operation(
        "/tournaments",
        {"GET": "list_tournaments"},
        {200: schemas.TournamentPage},
        takes=schemas.TournamentsRequestSchema(),
        errors=(401, 403, 503),
        security=_ANY_VIEWER,
        example={"status": "running"},
        example_reply={"tournaments": [examples.TOURNAMENT], "next_cursor": None},
    )
)
def list_tournaments(asked: schemas.TournamentsRequest) -> Json:
    """List the public tournaments, or a player's own."""
    with runtime().site.reading() as db:
        own = credentials.signed_in(db).id if asked.mine else None
        found, next_cursor = schedule.page(db, asked.status, own, asked.limit, asked.cursor)
        operator = credentials.viewer(db).operator
        described = [_describe(db, each, operator) for each in found]
    return {"tournaments": described, "next_cursor": next_cursor}


@area.operation(
    Operation(
        "/tournaments/<id>",
        {"GET": "get_tournament"},
        {200: schemas.TournamentInFull},
        errors=(404, 503),
        security=_ANY_VIEWER,
        example_reply=examples.TOURNAMENT,
    )
)
def get_tournament(id: str) -> Json:
    """Get a tournament, and with a player's token how far they have got in it."""
    with runtime().site.reading() as db:
        tournament, viewer = schedule.find(db, id), credentials.viewer(db)
        described = _describe(db, tournament, viewer.operator)
        if viewer.id:
            progress = entering.progress(db, tournament, viewer.id)
            described["progress"] = [each._asdict() for each in progress]
        if tournament.private:
            ended = described["status"] == "ended"
            described["entrants"] = [_entrant(*e, ended) for e in entering.entrants(db, tournament)]
    return described


@area.operation(
    Operation(
        "/tournaments/<id>",
        {"PATCH": "edit_tournament"},
        {200: schemas.Tournament},
        takes=schemas.TournamentEditSchema(),
        errors=(*_ERRORS, 409),
        security=_MAKERS,
        example={"name": "Weekend cup"},
        example_reply=examples.TOURNAMENT,
    )
)
def edit_tournament(asked: schemas.TournamentRequest, id: str) -> Json:
    """Edit a tournament, as its maker or an operator.

    The name can change at any time, and anything can before it starts. While it runs it can be made
    to end later, and so do the rounds that are open.
    """
    with runtime().site.writing() as db:
        maker, old = _own(db, id)
        changes = _given(asked, asked.variant or VARIANTS[old.variant], maker)
        new_variant = changes.get("variant", old.variant) != old.variant
        if new_variant and "deals" not in changes and old.status(clock.now()) == "upcoming":
            raise bad_field("variant", "Another variant needs its own deals, or rounds to draw.")
        return _describe(db, organising.edit(db, old, changes), operator=maker is None)


@area.operation(
    Operation(
        "/tournaments/<id>",
        {"DELETE": "delete_tournament"},
        {204: None},
        errors=_ERRORS,
        security=_MAKERS,
    )
)
def delete_tournament(id: str) -> Reply:
    """Delete a tournament and its board, as its maker or an operator.

    Its games stay in their players' histories.
    """
    with runtime().site.writing(MODERATING_SECONDS, deleting=True) as db:
        organising.delete(db, _own(db, id)[1])
    return Reply(None, 204)


@area.operation(
    Operation(
        "/tournaments/<id>/games",
        {"POST": "submit_rounds"},
        {200: schemas.RoundResults},
        takes=schemas.RoundsRequestSchema(),
        errors=(*_ERRORS, 409),
        security=("player",),
        points=5,
        example={"games": [{"round": 1, "history": examples.HISTORY}]},
        example_reply=examples.ROUND_RESULTS,
    )
)
def submit_rounds(asked: schemas.RoundsRequest, id: str) -> Json:
    """Submit a bot's games, lost and unfinished ones included.

    Each spends an attempt, unless the same moves were sent for that round before. One illegal move,
    or one game too many, and none is stored.
    """
    site, sent_at = runtime().site, arrived()
    with site.reading() as db:
        bot = player_rows.unless_banned(credentials.signed_in(db))
        tournament = schedule.find(db, id)
    entering.check_batch(tournament, bot)
    # Between the transactions, since a thousand games take a while.
    judged = [
        rounds.judge(bot, tournament, game.round, _replay(tournament, index, game))
        for index, game in enumerate(asked.games)
    ]
    with credentials.playing() as (db, bot):
        if (now := entering.to_enter(db, id)).edited_at != tournament.edited_at:
            raise status_problem(409, "This tournament was edited meanwhile. Send the games again.")
        games = rounds.submit(db, site.signer, bot, now, judged, sent_at, runtime().store_bytes)
    results = [
        {
            "round": game.round,
            "won": game.won,
            "moves": game.moves if game.won else None,
            "score_id": game.id if game.won else None,
        }
        for game in games
    ]
    return {"results": results}


def _maker(db: Connection) -> Player | None:
    """None for an operator."""
    if credentials.is_operator():
        return None
    return player_rows.unless_banned(credentials.signed_in(db, lock=True))


def _own(db: Connection, tournament_id: str) -> tuple[Player | None, Tournament]:
    maker, tournament = _maker(db), schedule.find(db, tournament_id, "alone")
    if maker and maker.id != tournament.maker_id:
        raise status_problem(403, "Only its maker or an operator may do this.")
    return maker, tournament


def _given(
    asked: schemas.TournamentRequest, variant: Variant, maker: Player | None
) -> dict[str, Any]:
    """The tournament's fields that a request sets."""
    if maker and asked.kind not in (None, maker.kind):
        raise bad_field("kind", f"A race is for its maker's kind, which is {maker.kind}.")
    if maker and asked.deals:
        organising.check_no_daily(variant, asked.deals)
    names = "name", "kind", "deals", "starts_at", "ends_at", "attempts", "by", "max_players"
    given = {name: getattr(asked, name) for name in names}
    given["variant"] = asked.variant and asked.variant.name
    if asked.rounds:
        given["deals"] = organising.draw_deals(variant, asked.rounds, asked.difficulty)
    return {name: value for name, value in given.items() if value is not None}


def _replay(tournament: Tournament, index: int, played: schemas.PlayedRound) -> Game:
    game = Game(entering.deal_of(tournament, played.round, "games"), tournament.variant)
    try:
        return game.replay(played.history, played.notation)
    except MoveError as error:
        problem = as_problem(error)
        problem.body["detail"] = detail = f"Game {index}, of round {played.round}: {error}"
        problem.body["errors"] = {"games": [detail]}
        raise problem from None


def _describe(db: Connection, tournament: Tournament, operator: bool) -> Json:
    status = tournament.status(clock.now())
    shown = tournament.kind == "bot" or status == "ended" or operator
    plain = "id", "name", "variant", "kind", "attempts", "by", "private", "max_players", "maker_id"
    return {name: getattr(tournament, name) for name in plain} | {
        "status": status,
        "final": schedule.is_final(db, tournament),
        "rounds": len(tournament.deals),
        "deals": tournament.deals if shown else None,
        "starts_at": clock.as_text(tournament.starts_at),
        "ends_at": clock.as_text(tournament.ends_at),
    }


def _entrant(player: Player, game: RankedGame, ended: bool) -> Json:
    entrant = {
        "player": {"id": player.id, "name": player.name},
        "round": game.round,
        "outcome": game.outcome_at(clock.now()),
        "home": game.home,
        "moves": game.moves,
    }
    if game.won and not game.unaided:
        entrant["counts"] = False
    return entrant | ({"score_id": game.id} if ended and game.won else {})
