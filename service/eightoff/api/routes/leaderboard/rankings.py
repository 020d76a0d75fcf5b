"""/leaderboard and /stats."""

import datetime as dt

from sqlalchemy import Connection

from eightoff.api.http import credentials
from eightoff.api.http.operations import Json, Operation
from eightoff.api.http.problems import bad_field
from eightoff.api.routes.game import check_date
from eightoff.api.routes.leaderboard.area import area
from eightoff.api.runtime import runtime
from eightoff.api.schemas import examples
from eightoff.api.schemas import rankings as schemas
from eightoff.engine.variants import EIGHT_OFF
from eightoff.site import clock, dailies, player_rows
from eightoff.site.boards import statistics
from eightoff.site.boards.boards import Board, period_of, wins_and_total
from eightoff.site.boards.reading import Page, Place, Standings
from eightoff.site.model import COSTS
from eightoff.site.players import following
from eightoff.site.tournaments import entering, schedule
from eightoff.solver import catalog


@area.operation(
    Operation(
        "/leaderboard",
        {"GET": "get_leaderboard"},
        {200: schemas.BoardPage},
        takes=schemas.RankingRequestSchema(),
        errors=(401, 403, 404, 503),
        security=("anyone", "player"),
        example={"deal": 1, "by": "moves"},
        example_reply=examples.PAGE,
    )
)
def get_leaderboard(asked: schemas.RankingRequest) -> Json:
    """Read a board, from the top or around one player.

    `around` gives no entries when that player is not on this board.
    """
    if asked.around is not None and asked.cursor:
        raise bad_field("cursor", "Give a cursor or a player to look around, not both.")
    with runtime().site.reading() as db:
        if asked.tournament is not None:
            return _of_tournament(db, asked, asked.tournament)
        board = _board(asked)
        return _shown(board, _page(db, asked, board, fair=asked.fair is not False))


@area.operation(
    Operation(
        "/stats",
        {"GET": "get_statistics"},
        {200: schemas.Statistics},
        takes=schemas.StatisticsRequestSchema(),
        errors=(503,),
        example={"deal": 1},
        example_reply=examples.STATISTICS,
    )
)
def get_statistics(asked: schemas.StatisticsRequest) -> Json:
    """Get everyone's results on a deal or a daily.

    Tournaments, banned players and games that are still open are left out.
    """
    check_date(asked.date, asked.deal)
    variant, date = asked.variant, None
    if asked.deal == "daily":
        date = _daily_date(asked.date)
        deal = catalog.daily_deal(variant, date)
    else:
        deal = asked.deal
    with runtime().site.reading(statistics.SECONDS) as db:
        found = statistics.read(db, variant.name, deal, date, asked.kind, asked.fair)
    about = {"variant": variant.name, "deal": deal, "date": date}
    figures = {"moves": found.moves._asdict(), "time_ms": found.time_ms._asdict()}
    return about | found._asdict() | figures | {"par": catalog.look_up(variant, deal).par}


def _daily_date(date: dt.date | None) -> dt.date:
    """Tomorrow's board in UTC may be read all day, though it is empty until the date begins."""
    now = clock.now()
    if date and (date - clock.as_date(now)).days > 1:
        dailies.check_begun(date, now)
    return date or clock.as_date(now)


def _board(asked: schemas.RankingRequest) -> Board:
    deal, period = asked.deal, asked.period
    by = asked.by or ("moves" if deal else "wins")
    if period and (deal or by != "wins"):
        raise bad_field("period", "A period goes only with the board by wins.")
    if not period:
        check_date(asked.date, deal)
    if deal and by not in COSTS:
        raise bad_field("deal", f"The board by {by} covers every deal: leave the deal out.")
    if not deal and by in COSTS:
        raise bad_field("deal", f"A board by {by} belongs to a deal: give its number, or daily.")
    if deal:
        scope = str(_daily_date(asked.date) if deal == "daily" else deal)
    else:
        scope = period_of(period or "all", asked.date or clock.as_date(clock.now()))
    return Board((asked.variant or EIGHT_OFF).name, asked.kind or "human", by, scope)


def _of_tournament(db: Connection, asked: schemas.RankingRequest, tournament_id: str) -> Json:
    tournament = schedule.find(db, tournament_id, field="tournament")
    for name in ("deal", "period", "date"):
        if getattr(asked, name):
            raise bad_field(name, f"A tournament's board takes no {name}.")
    sent = {"variant": asked.variant and asked.variant.name, "kind": asked.kind, "by": asked.by}
    for name, value in sent.items():
        if value not in (None, own := getattr(tournament, name)):
            raise bad_field(name, f"This tournament has {name}={own}.")
    # Its own board bars every aided win. The fair one would also bar the attempts that it allows.
    board, fair = (
        Board(tournament.variant, tournament.kind, "rounds", tournament.id),
        bool(asked.fair),
    )
    page = _shown(board, _page(db, asked, board, fair))
    if tournament.kind == "human" and tournament.status(clock.now()) == "ended":
        by_player = {entry["player"]["id"]: entry for entry in page["entries"]}
        for player_id, ids in entering.score_ids(db, tournament, by_player, fair).items():
            by_player[player_id]["score_ids"] = ids
    return page | {"final": schedule.is_final(db, tournament)}


def _page(db: Connection, asked: schemas.RankingRequest, board: Board, fair: bool) -> Page:
    among = None if asked.players is None else {credentials.player_id(db, p) for p in asked.players}
    if asked.following:
        own = credentials.signed_in(db).id
        friends = {own, *(each.id for each in following.followed(db, own))}
        among = friends if among is None else among & friends
    standings = Standings(db, board, fair, among)
    if asked.around is None:
        return standings.page(asked.limit, asked.cursor)
    player = player_rows.find(db, credentials.player_id(db, asked.around))
    return standings.around(asked.limit, player.id)


def _shown(board: Board, page: Page) -> Json:
    entries = [_entry(board, place) for place in page.places]
    return {"entries": entries, "total": page.total, "next_cursor": page.next_cursor}


def _entry(board: Board, place: Place) -> Json:
    value, at, score_id = place.result
    entry = {
        "rank": place.rank,
        "player": {"id": place.player_id, "name": place.name},
        "value": value if board.measure in COSTS else -value,
        "at": clock.as_text(at),
        "signals": place.signals,
    }
    if board.measure == "rounds":
        entry["wins"], entry["value"] = wins_and_total(value)
    return entry | ({"score_id": score_id} if score_id else {})
