"""/players."""

from eightoff.api.http import credentials
from eightoff.api.http.operations import Area, Json, Operation, Reply
from eightoff.api.http.problems import status_problem
from eightoff.api.runtime import runtime
from eightoff.api.schemas import examples, ranked_games
from eightoff.api.schemas import players as schemas
from eightoff.leaderboard.feed.events import describe_player
from eightoff.leaderboard.games import history
from eightoff.leaderboard.model import Player, RankedGame
from eightoff.leaderboard.tournaments.entering import is_secret, without_secrets

area = Area("players", "Accounts for people and bots, and their records.")

SIGN_UP_BYTES = 20_000
"""Far more than a player takes, so that an address can make about 5,000 a day."""

_OWNER = ("player", "operator")
_OWNER_ERRORS = (401, 403, 404, 503)


@area.operation(
    Operation(
        "/players",
        {"POST": "sign_up"},
        {201: schemas.PlayerWithToken, 200: schemas.PlayerWithToken},
        takes=schemas.SignUpRequestSchema(),
        errors=(401, 403, 503),
        security=("anyone", "operator"),
        example={"name": "Player one"},
        example_reply=examples.PLAYER_WITH_TOKEN,
    )
)
def sign_up(asked: schemas.SignUpRequest) -> Reply:
    """Sign up a player.

    With an operator key and an `external_id` that is already known, this returns that player
    unchanged (200) with a token, which is how a host site signs in its own accounts. Only
    `managed` can be turned on that way.
    """
    players = runtime().leaderboard.players
    anonymous = not credentials.is_operator()
    if asked.external_id is not None or asked.managed:
        credentials.require_operator()
    elif anonymous:
        if token := credentials.bearer():
            # A mistyped operator key must not pass for no key at all.
            players.notary.read_token(token)
        if not runtime().settings.signup_open:
            raise status_problem(403, "Sign-up is closed here: only an operator can add players.")
    runtime().store_bytes(SIGN_UP_BYTES)
    player, new = players.sign_up(asked.name, asked.kind, asked.external_id, asked.managed)
    return Reply(_with_token(player), 201 if new else 200)


@area.operation(
    Operation(
        "/players",
        {"GET": "find_player"},
        {200: schemas.Account},
        takes=schemas.AccountRequestSchema(),
        errors=_OWNER_ERRORS,
        security=("operator",),
        example={"external_id": "account-42"},
        example_reply=examples.ACCOUNT,
    )
)
def find_player(asked: schemas.AccountRequest) -> Json:
    """Find the player of a host site's account, without creating one."""
    credentials.require_operator()
    return _account(runtime().leaderboard.players.find(asked.external_id))


@area.operation(
    Operation(
        "/players/<id>",
        {"GET": "get_player"},
        {200: schemas.PlayerRecords},
        takes=schemas.RecordsRequestSchema(),
        errors=(401, 403, 404, 503),
        security=("anyone", "player"),
        example={"variant": "eight-off"},
        example_reply=examples.RECORDS,
    )
)
def get_player(asked: schemas.RecordsRequest, id: str) -> Json:
    """Get a player's records in one variant.

    With a player's token, the id `me` is that player, which is how a client checks a token.
    """
    if id == "me":
        id = credentials.signed_in_player().id
    variant = asked.variant.name
    player, records, streak = runtime().leaderboard.players.career(id, variant)
    return describe_player(player) | {
        "managed": player.managed,
        "variant": variant,
        "games": records.games,
        "wins": records.wins,
        "streak": streak.now,
        "best_streak": streak.best,
        "best_time_ms": records.best_time_ms,
        "fewest_moves": records.fewest_moves,
        "achievements": records.achievements,
    }


@area.operation(
    Operation(
        "/players/<id>",
        {"PATCH": "rename_player"},
        {200: schemas.Player},
        takes=schemas.RenameRequestSchema(),
        errors=_OWNER_ERRORS,
        security=_OWNER,
        points=10,
        example={"name": "Player one"},
        example_reply=examples.PLAYER,
    )
)
def rename_player(asked: schemas.RenameRequest, id: str) -> Json:
    """Rename a player, on every board."""
    _require_owner(id)
    return describe_player(runtime().leaderboard.players.rename(id, asked.name))


@area.operation(
    Operation(
        "/players/<id>",
        {"DELETE": "delete_player"},
        {204: None},
        takes=schemas.DeleteRequestSchema(),
        errors=_OWNER_ERRORS,
        security=_OWNER,
        points=10,
    )
)
def delete_player(asked: schemas.DeleteRequest, id: str) -> Reply:
    """Delete a player, with their scores and every board entry.

    The feed keeps their name and `external_id` unless they are erased, then or later.
    """
    players = runtime().leaderboard.players
    token = None if credentials.is_operator() else credentials.bearer()
    # The token of a player who is gone may be retrying, or may have come back to erase them.
    gone = token is not None and players.is_last_token(token, id)
    if not gone:
        _require_owner(id)
    if asked.erase or not gone:
        players.delete(id, asked.erase)
    return Reply(None, 204)


@area.operation(
    Operation(
        "/players/<id>/token",
        {"POST": "replace_token"},
        {200: schemas.PlayerWithToken},
        errors=_OWNER_ERRORS,
        security=_OWNER,
        points=10,
        example_reply=examples.PLAYER_WITH_TOKEN,
    )
)
def replace_token(id: str) -> Json:
    """Issue a new token, and revoke all the player's earlier ones."""
    leaderboard = runtime().leaderboard
    own = (
        None
        if credentials.is_operator()
        else leaderboard.notary.read_token(credentials.player_token())
    )
    if own and own.player_id != id:
        credentials.require_player_or_operator(id)
    return _with_token(leaderboard.players.revoke_tokens(id, own))


@area.operation(
    Operation(
        "/players/<id>/games",
        {"GET": "get_games"},
        {200: ranked_games.GamePage},
        takes=ranked_games.HistoryRequestSchema(),
        errors=(404, 503),
        example_reply=examples.GAME_PAGE,
    )
)
def get_games(asked: ranked_games.HistoryRequest, id: str) -> Json:
    """List a player's ranked games in every variant, newest first.

    With the player's own token an open game has its `ticket`, so that another device can carry on.
    """
    leaderboard = runtime().leaderboard
    games, next_cursor = history.page(leaderboard.store, id, asked.limit, asked.cursor)
    own = credentials.viewer_id() == id
    hides = not (own or credentials.viewer_is_operator())

    def show(game: RankedGame) -> Json:
        shown = history.describe(game)
        if own and game.outcome == "open":
            return shown | {"ticket": leaderboard.games.ticket(id, game)}
        return without_secrets(shown) if hides and is_secret(game) else shown

    return {"games": [show(game) for game in games], "next_cursor": next_cursor}


def _ban_operation(method: str, name: str) -> Operation:
    path, errors = "/players/<id>/ban", _OWNER_ERRORS
    return Operation(path, {method: name}, {204: None}, errors=errors, security=("operator",))


@area.operation(_ban_operation("PUT", "ban_player"))
def ban_player(id: str) -> Reply:
    """Ban a player.

    They leave every board and statistic, and may not play ranked games. With an `external_id`, the
    ban outlasts deleting or erasing them.
    """
    return _set_banned(id, banned=True)


@area.operation(_ban_operation("DELETE", "lift_ban"))
def lift_ban(id: str) -> Reply:
    """Lift a ban, which puts all the player's results back."""
    return _set_banned(id, banned=False)


def _set_banned(player_id: str, banned: bool) -> Reply:
    credentials.require_operator()
    runtime().leaderboard.players.set_banned(player_id, banned)
    return Reply(None, 204)


def _require_owner(player_id: str) -> None:
    credentials.require_player_or_operator(player_id)
    if not credentials.is_operator() and credentials.signed_in_player().managed:
        raise status_problem(403, "This player's site manages their account: change it there.")


def _account(player: Player) -> Json:
    private = {name: getattr(player, name) for name in ("external_id", "managed", "banned")}
    return describe_player(player) | private


def _with_token(player: Player) -> Json:
    return describe_player(player) | {"token": runtime().leaderboard.players.token(player)}
