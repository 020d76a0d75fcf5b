"""/games."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from eightoff.api import shown
from eightoff.api.http import credentials
from eightoff.api.http.operations import Json, Operation, Reply
from eightoff.api.http.problems import Problem, bad_field
from eightoff.api.routes.leaderboard.area import area
from eightoff.api.runtime import runtime
from eightoff.api.schemas import examples
from eightoff.api.schemas import ranked_games as schemas
from eightoff.engine.game import Game, Notation
from eightoff.engine.variants import EIGHT_OFF, VARIANTS
from eightoff.site import game_rows
from eightoff.site.errors import Forbidden, GameConflict
from eightoff.site.games import opening, saving, sizes, tickets
from eightoff.site.model import Player, RankedGame
from eightoff.site.tournaments import entering

_ERRORS = (401, 403, 404, 409, 503)


@area.operation(
    Operation(
        "/games",
        {"POST": "open_game"},
        {201: schemas.OpenGame, 200: schemas.OpenGame},
        takes=schemas.OpenGameRequestSchema(),
        errors=_ERRORS,
        security=("player",),
        points=5,
        example={"deal": 1},
        example_reply=examples.OPEN_GAME,
    )
)
def open_game(asked: schemas.OpenGameRequest) -> Reply:
    """Open a ranked game, and start its clock.

    In each variant a player may have open the daily, a daily that they are making up, a round of
    each tournament, and one other game. Asking for one again, by its number too, returns it at its
    saved position (200). Asking for another of its sort is a 409 that carries the open `game`:
    add `resign` and its `ticket` to give it up.
    """
    with credentials.playing() as (db, player), _showing_conflicts(db):
        if asked.ticket:
            ticket = tickets.read(runtime().site.signer, player.id, asked.ticket)
            if (given_up := game_rows.look_up(db, ticket.game_id)) and not given_up.won:
                saving.resign(db, given_up)
        game, new = _open(db, player, asked)
        if new:
            runtime().store_bytes(sizes.game_bytes(0))
        played = Game(game.deal, game.variant).replay(game.history.split())
        if asked.auto:
            played.auto_move()
        return Reply(shown.held_game(db, game, played), 201 if new else 200)


@area.operation(
    Operation(
        "/games/<id>",
        {"GET": "get_game"},
        {200: schemas.OpenGame},
        errors=(401, 403, 404, 503),
        security=("player", "operator"),
        example_reply=examples.SAVED_GAME,
    )
)
def get_game(id: str) -> Json:
    """Get a ranked game at its saved position, to carry on or to review it."""
    with runtime().site.reading() as db:
        viewer = None if credentials.is_operator() else credentials.signed_in(db)
        game = game_rows.find(db, id)
        if viewer and viewer.id != game.player_id:
            raise Forbidden("This game is another player's.")
        return shown.held_game(db, game)


@area.operation(
    Operation(
        "/games/<id>",
        {"PUT": "save_game"},
        {200: schemas.OpenGame},
        takes=schemas.SaveRequestSchema(),
        errors=_ERRORS,
        security=("player",),
        example=examples.SAVE,
        example_reply=examples.SAVED_GAME,
    )
)
def save_game(asked: schemas.SaveRequest, id: str) -> Json:
    """Save a game's moves.

    They are replayed, and never scored: send a win to `/scores`. If other moves were saved since
    `revision`, or the game is over, it is a 409 that carries the `game`. Saving the same moves
    again changes nothing.
    """
    with credentials.playing() as (db, player), _showing_conflicts(db):
        game = game_rows.find(db, id)
        if game.player_id != player.id:
            raise Forbidden("This game is another player's.")
        played = _to_keep(game, asked.history, asked.notation)
        return shown.held_game(db, saving.save(db, game, played, asked.revision), played)


@area.operation(
    Operation(
        "/games/resign",
        {"POST": "resign_game"},
        {200: schemas.PastGame},
        takes=schemas.ResignRequestSchema(),
        errors=_ERRORS,
        security=("player",),
        points=5,
        example={"ticket": examples.TICKET},
        example_reply=examples.RESIGNED_GAME,
    )
)
def resign_game(asked: schemas.ResignRequest) -> Json:
    """Give up a game, and open no other.

    It is a loss, which ends the streak if the game was `for_streak`. A game that was won is a 409.
    """
    with credentials.playing() as (db, player):
        game = tickets.game_of(db, tickets.read(runtime().site.signer, player.id, asked.ticket))
        played = None if asked.history is None else _to_keep(game, asked.history, asked.notation)
        return shown.past_game(saving.resign(db, game, played))


def _open(db: Connection, player: Player, asked: schemas.OpenGameRequest) -> opening.Opened:
    if asked.tournament is not None and asked.round is not None:
        tournament = entering.to_enter(db, asked.tournament, "tournament")
        if asked.variant and asked.variant.name != tournament.variant:
            raise bad_field("variant", f"This tournament's variant is {tournament.variant}.")
        asked.refuse_house_rules(VARIANTS[tournament.variant])
        return opening.open_round(db, runtime().site.signer, player, tournament, asked.round)
    asked.refuse_house_rules(variant := asked.variant or EIGHT_OFF)
    if asked.deal == "daily":
        return opening.open_daily(db, player, variant, asked.date)
    return opening.open_deal(db, player, variant, asked.deal or "random", asked.difficulty)


def charge_for_moves(game: RankedGame, played: Game) -> None:
    if (more := sizes.game_bytes(len(played.history)) - sizes.game_bytes(game.moves)) > 0:
        runtime().store_bytes(more)


def _to_keep(game: RankedGame, history: list[str], notation: Notation) -> Game:
    played = Game(game.deal, game.variant).replay(history, notation)
    charge_for_moves(game, played)
    return played


@contextmanager
def _showing_conflicts(db: Connection) -> Iterator[None]:
    try:
        yield
    except GameConflict as error:
        game = shown.held_game(db, error.game)
        raise Problem(409, "conflict", str(error), deal=error.game.deal, game=game) from None
