"""What a player has done: their records, games, calendar and help."""

from eightoff.api import shown
from eightoff.api.http import credentials
from eightoff.api.http.operations import Json, Operation
from eightoff.api.routes.players.area import area
from eightoff.api.runtime import runtime
from eightoff.api.schemas import examples, ranked_games
from eightoff.api.schemas import players as schemas
from eightoff.site import careers, clock, dailies, player_rows
from eightoff.site.fair_play import help
from eightoff.site.games import history, tickets
from eightoff.site.model import RankedGame
from eightoff.site.tournaments import schedule

_ANY_VIEWER = ("anyone", "player", "operator")
_ERRORS = (401, 403, 404, 503)


@area.operation(
    Operation(
        "/players/<id>",
        {"GET": "get_player"},
        {200: schemas.PlayerRecords},
        takes=schemas.RecordsRequestSchema(),
        errors=_ERRORS,
        security=("anyone", "player"),
        example={"variant": "eight-off"},
        example_reply=examples.RECORDS,
    )
)
def get_player(asked: schemas.RecordsRequest, id: str) -> Json:
    """Get a player's records in one variant.

    `/players/me` is also how a client checks a token.
    """
    with runtime().site.reading() as db:
        player = player_rows.find(db, credentials.player_id(db, id))
        career = careers.read(db, player.id, asked.variant.name)._asdict()
    return (
        shown.player(player) | {"managed": player.managed, "variant": asked.variant.name} | career
    )


@area.operation(
    Operation(
        "/players/<id>/games",
        {"GET": "get_games"},
        {200: ranked_games.GamePage},
        takes=ranked_games.HistoryRequestSchema(),
        errors=_ERRORS,
        security=_ANY_VIEWER,
        example_reply=examples.GAME_PAGE,
    )
)
def get_games(asked: ranked_games.HistoryRequest, id: str) -> Json:
    """List a player's ranked games in every variant, newest first.

    Open games and races are shown only to the player and an operator.
    """
    with runtime().site.reading() as db:
        player, viewer = player_rows.find(db, credentials.player_id(db, id)), credentials.viewer(db)
        everything = viewer.may_see(player.id)
        games, cursor = history.page(
            db, player.id, asked.limit, asked.cursor, everything=everything
        )
        rounds = schedule.by_id(db, () if everything else (game.tournament_id for game in games))
    secret = {each.id for each in rounds.values() if clock.now() < each.ends_at}

    def show(game: RankedGame) -> Json:
        past = shown.past_game(game)
        if viewer.id == player.id and past["outcome"] == "open":
            return past | {"ticket": tickets.issue(runtime().site.signer, game)}
        return shown.without_secrets(past) if game.tournament_id in secret else past

    return {"games": [show(game) for game in games], "next_cursor": cursor}


@area.operation(
    Operation(
        "/players/<id>/dailies",
        {"GET": "get_dailies"},
        {200: schemas.Calendar},
        takes=schemas.CalendarRequestSchema(),
        errors=_ERRORS,
        security=_ANY_VIEWER,
        example={"month": "2026-12"},
        example_reply=examples.CALENDAR,
    )
)
def get_dailies(asked: schemas.CalendarRequest, id: str) -> Json:
    """Get a month of a player's dailies.

    A day is `won` if a game of it that was opened on time was won, and `won_late` if only a make-up
    was. To others, a game that is still open does not make a day `tried`.
    """
    month = asked.month or clock.as_date(clock.now()).replace(day=1)
    with runtime().site.reading() as db:
        player = player_rows.find(db, credentials.player_id(db, id))
        with_open = credentials.viewer(db).may_see(player.id)
        days = dailies.month(db, player.id, asked.variant.name, month, with_open)
    return {"days": [day._asdict() for day in days]}


@area.operation(
    Operation(
        "/players/<id>/help",
        {"GET": "get_help"},
        {200: schemas.Help},
        takes=schemas.HelpRequestSchema(),
        errors=_ERRORS,
        security=("player", "operator"),
        example={"deal": 1},
        example_reply={"helped": False},
    )
)
def get_help(asked: schemas.HelpRequest, id: str) -> Json:
    """Ask whether a player has had help on a deal. Only they and an operator may."""
    with runtime().site.reading() as db:
        player = player_rows.find(db, credentials.own_id(db, id))
        return {"helped": help.had(db, player.id, asked.variant.name, asked.deal)}
