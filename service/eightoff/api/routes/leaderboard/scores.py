"""/scores."""

from eightoff.api import shown
from eightoff.api.http import credentials
from eightoff.api.http.arrival import arrived
from eightoff.api.http.operations import Json, Operation, Reply
from eightoff.api.http.problems import as_problem, bad_field
from eightoff.api.routes.leaderboard.area import area
from eightoff.api.routes.leaderboard.games import charge_for_moves
from eightoff.api.runtime import runtime
from eightoff.api.schemas import examples
from eightoff.api.schemas import scores as schemas
from eightoff.database.errors import DatabaseDown
from eightoff.engine.variants import EIGHT_OFF, VARIANTS
from eightoff.site import clock, game_rows, player_rows
from eightoff.site.errors import BadTicket, NotFound
from eightoff.site.fair_play import pending
from eightoff.site.fair_play.judging import replay_win
from eightoff.site.feed import events
from eightoff.site.games import scoring, sizes, tickets
from eightoff.site.signing import Ticket
from eightoff.site.site import MODERATING_SECONDS
from eightoff.site.tournaments import entering, schedule


def _stamped(asked: schemas.ScoreRequest) -> Json:
    """So that waiting out a refusal does not add to the time."""
    if asked.ticket is None:
        return {}
    ticket = tickets.stamp(_ticket(asked, asked.ticket), asked.history, arrived())
    return {"ticket": runtime().site.signer.sign(ticket)}


@area.operation(
    Operation(
        "/scores",
        {"POST": "submit_score"},
        {201: schemas.RankedScore, 200: schemas.RankedScore},
        takes=schemas.ScoreRequestSchema(),
        errors=(401, 403, 404, 409, 503),
        security=("player",),
        points=5,
        on_refusal=_stamped,
        example={"ticket": examples.TICKET, "history": examples.HISTORY},
        example_reply=examples.RANKED_SCORE,
    )
)
def submit_score(asked: schemas.ScoreRequest) -> Reply:
    """Submit a win.

    The server replays the history, and works out the moves, time, achievements and signals.
    Sending it again returns the same score (200). A 429 or 503 carries a `ticket` stamped with the
    time of the win: retry with that one, and the wait neither adds to the time nor lets the game
    expire.
    """
    return _submit_untimed(asked) if asked.ticket is None else _submit_timed(asked, asked.ticket)


@area.operation(
    Operation(
        "/scores",
        {"GET": "get_feed"},
        {200: schemas.Feed},
        takes=schemas.FeedRequestSchema(),
        errors=(401, 403, 409, 503),
        security=("operator",),
        example={"after": "0"},
        example_reply=examples.FEED,
    )
)
def get_feed(asked: schemas.FeedRequest) -> Json:
    """Read the feed of score events, in order.

    Keep `next_cursor` and send it as `after`, and every event is seen exactly once. A cursor from
    a feed that has since been restored from a backup is a 409.
    """
    credentials.require_operator()
    with runtime().site.reading_feed() as db:
        found = events.read_after(db, asked.after, asked.limit)
    return {"events": found, "next_cursor": found[-1]["id"] if found else asked.after}


@area.operation(
    Operation(
        "/scores/<id>",
        {"GET": "get_score"},
        {200: schemas.FullScore},
        errors=(404, 503),
        security=("anyone", "player", "operator"),
        example_reply=examples.FULL_SCORE,
    )
)
def get_score(id: str) -> Json:
    """Get a score with its history, so that it can be replayed.

    With another player's token, it counts as help on the deal.
    """
    with runtime().site.reading() as db:
        won, viewer = game_rows.find_score(db, id), credentials.viewer(db)
        score = shown.score(db, player_rows.find(db, won.player_id), won)
        score["history"] = won.history.split()
        if viewer.may_see(won.player_id):
            return score
        for tournament in schedule.by_id(db, [won.tournament_id]).values():
            if tournament.private and viewer.id not in entering.members(db, tournament):
                raise NotFound("There is no such score.")
            if clock.now() < tournament.ends_at:
                return shown.without_secrets(score)
    credentials.note_help(won.variant, won.deal)
    return score


@area.operation(
    Operation(
        "/scores/<id>",
        {"DELETE": "delete_score"},
        {204: None},
        errors=(401, 403, 404, 503),
        security=("operator",),
    )
)
def delete_score(id: str) -> Reply:
    """Delete a score.

    Boards and records become what they would be had the game never been played.
    """
    credentials.require_operator()
    with runtime().site.writing(MODERATING_SECONDS, deleting=True) as db:
        scoring.delete(db, id)
    return Reply(None, 204)


def _ticket(asked: schemas.ScoreRequest, signed: str) -> Ticket:
    ticket = tickets.read(runtime().site.signer, credentials.player_token().player_id, signed)
    variant = asked.variant.name if asked.variant else ticket.variant
    if (variant, asked.deal or ticket.deal) != (ticket.variant, ticket.deal):
        raise BadTicket(f"This ticket is for {ticket.variant} deal {ticket.deal}.")
    asked.refuse_house_rules(VARIANTS[ticket.variant])
    return ticket


def _submit_timed(asked: schemas.ScoreRequest, signed: str) -> Reply:
    site, won_at, ticket = runtime().site, arrived(), _ticket(asked, signed)
    # The win is checked and its clock stopped with no database, so both work in an outage.
    won = replay_win(ticket.variant, ticket.deal, asked.history, asked.notation)
    stamps = (tickets.stamp(ticket, moves, won_at) for moves in (asked.history, won.history))
    ticket = min(stamps, key=lambda stamped: stamped.won_at)
    try:
        with site.reading() as db:
            player = player_rows.unless_banned(credentials.signed_in(db))
            if (game := tickets.game_of(db, ticket)).won:
                return Reply(shown.score(db, player, game))
        charge_for_moves(game, won)
        # Between the transactions, since no lock may be held while the solver searches.
        solvers = player.kind == "human" and pending.is_solvers(site.ask, won)
        with credentials.playing() as (db, player):
            game, new = scoring.submit(
                db, player, ticket, scoring.Win(won, asked.assisted, solvers)
            )
            score = shown.score(db, player, game)
    except DatabaseDown as error:
        problem = as_problem(error)
        problem.body["ticket"] = site.signer.sign(ticket)
        raise problem from None
    if game.pending:
        site.check_pending()
    return Reply(score, 201 if new else 200)


def _submit_untimed(asked: schemas.ScoreRequest) -> Reply:
    with credentials.playing() as (db, player):
        if player.kind != "bot":
            raise BadTicket("A person's game needs a ticket: open the game with /games first.")
        if asked.deal is None:
            raise bad_field("deal", "Give a ticket, or the deal's number.")
        asked.refuse_house_rules(variant := asked.variant or EIGHT_OFF)
        won = replay_win(variant.name, asked.deal, asked.history, asked.notation)
        game, new = scoring.submit_untimed(db, player, scoring.Win(won, asked.assisted))
        if new:
            runtime().store_bytes(sizes.game_bytes(game.moves))
        return Reply(shown.score(db, player, game), 201 if new else 200)
