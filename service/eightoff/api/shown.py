"""Players, ranked games and scores as the API shows them."""

from sqlalchemy import Connection

from eightoff.api.http.operations import Json
from eightoff.api.runtime import runtime
from eightoff.engine.game import Game
from eightoff.game_json import deal_state
from eightoff.site import clock
from eightoff.site.boards import ranks
from eightoff.site.fair_play import help, pending
from eightoff.site.fair_play.judging import FLAG_REASON
from eightoff.site.games import tickets
from eightoff.site.model import Player, RankedGame


def player(who: Player) -> Json:
    return {"id": who.id, "name": who.name, "kind": who.kind}


def held_game(db: Connection, game: RankedGame, played: Game | None = None) -> Json:
    """At its saved position, or at `played`."""
    played = played or Game(game.deal, game.variant).replay(game.history.split())
    helped = help.had(db, game.player_id, game.variant, game.deal, game.ended_at)
    held = {
        "id": game.id,
        "outcome": game.outcome_at(clock.now()),
        "revision": game.revision,
        "assisted": helped or "assisted" in game.signals,
        "late": game.late,
        "ticket": tickets.issue(runtime().site.signer, game),
        "started_at": clock.as_text(game.started_at),
        "expires_at": clock.as_text(game.ended_at),
        "for_streak": game.for_streak,
    }
    return deal_state(played) | _round(game) | held | ({"date": game.date} if game.date else {})


def past_game(game: RankedGame) -> Json:
    return _common(game) | {
        "outcome": game.outcome_at(clock.now()),
        "started_at": clock.as_text(game.started_at),
        "ended_at": clock.as_text(game.ended_at),
        "for_streak": game.for_streak,
        "moves": game.moves if game.won else None,
        "par": game.par,
        "score_id": game.id if game.won else None,
    }


def score(db: Connection, who: Player, won: RankedGame) -> Json:
    return _common(won) | {
        "moves": won.moves,
        "achievements": won.achievements,
        "at": clock.as_text(won.ended_at),
        "player": player(who),
        "ranks": ranks.of_score(db, who, won),
        "flag_reason": FLAG_REASON if won.flagged else None,
        "pending_reason": pending.REASON if won.pending else None,
    }


def without_secrets(shown: Json) -> Json:
    """For a round of a tournament that has not ended.

    A `retry` goes too, since it would point to a deal among the player's other games.
    """
    hidden = dict.fromkeys(shown.keys() & {"deal", "history", "par"})
    return shown | hidden | {"signals": [each for each in shown["signals"] if each != "retry"]}


def _common(game: RankedGame) -> Json:
    names = "id", "variant", "deal", "date", "time_ms", "flagged", "pending", "signals"
    return {name: getattr(game, name) for name in names} | _round(game)


def _round(game: RankedGame) -> Json:
    return {"tournament": game.tournament_id, "round": game.round} if game.tournament_id else {}
