"""The moves that the server keeps of a ranked game."""

from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import Engine, event

from eightoff import Game
from tests.honest import noisy_line
from tests.ranked import KEY, ok, refusal

LINE = list(noisy_line(1, 1))


def held(site, game, token):
    return site.call(f"/games/{game['id']}", token=token)


def test_a_saved_game_is_resumed_from_anywhere(site):
    player = site.sign_up()
    game = ok(site.open(player))
    assert (game["revision"], game["outcome"], game["assisted"]) == (0, "open", False)
    saved = ok(site.save(player, game, LINE[:20]))
    assert (saved["revision"], saved["history"]) == (1, LINE[:20])
    assert saved["board"] == Game(1).replay(LINE[:20]).board.as_json()
    assert ok(site.open(player)) == ok(held(site, game, player.token)) == saved
    assert ok(site.save(player, saved, LINE[:5]))["move_count"] == 5
    site.clock.advance(60)
    assert ok(site.submit(player, game, history=LINE))["id"] == game["id"]
    assert ok(held(site, game, KEY)).items() >= {"outcome": "won", "history": LINE}.items()


def test_only_its_player_saves_it_and_only_they_and_an_operator_see_it(sqlite_site):
    site, player, other = sqlite_site, sqlite_site.sign_up(), sqlite_site.sign_up()
    game = ok(site.open(player))
    assert [held(site, game, token).status for token in (None, other.token, KEY)] == [401, 403, 200]
    for who in (other, player._replace(token=KEY)):
        assert site.save(who, game, LINE[:2]).status == 403
    assert [held(site, {"id": id}, KEY).status for id in ("0" * 20, "x%00")] == [404, 404]
    site.ban(player)
    assert site.save(player, game, LINE[:2]).status == 403


def test_two_devices_cannot_overwrite_each_other_unawares(site):
    player = site.sign_up()
    game = ok(site.open(player))
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda n: site.save(player, game, LINE[:n]), range(1, 7)))
    (first,) = [answer.json for answer in answers if answer.status == 200]
    assert [a.json["game"] for a in answers if a.status != 200] == [first] * 5
    assert ok(site.save(player, game, first["history"])) == first
    assert ok(site.save(player, first, LINE[:9]))["revision"] == 2


def test_a_save_is_replayed_and_never_scores(sqlite_site):
    site, player = sqlite_site, sqlite_site.sign_up()
    game = ok(site.open(player))
    assert refusal(site.save(player, game, ["1h"] * 3)) == (422, "illegal_move")
    saved = ok(site.save(player, game, " ".join(LINE).upper()))
    assert (saved["status"], saved["outcome"], saved["history"]) == ("won", "open", LINE)
    assert site.feed() == []


def test_a_lost_game_keeps_its_moves(site, clock):
    player, games = site.sign_up(), []
    for history in (LINE[:7], None):
        games.append(ok(site.save(player, ok(site.open(player)), LINE[:3])))
        body = {"ticket": games[-1]["ticket"], "history": history}
        ok(site.call("/games/resign", body, token=player.token))
    games.append(ok(site.save(player, ok(site.open(player)), LINE[:4])))
    clock.advance(hours=25)
    kept = [ok(held(site, game, player.token)) for game in games]
    assert [(game["outcome"], game["history"]) for game in kept] == [
        ("resigned", LINE[:7]),
        ("resigned", LINE[:3]),
        ("expired", LINE[:4]),
    ]
    for game in kept:
        refused = site.save(player, game, LINE[:9])
        assert (refused.status, refused.json["game"]) == (409, game)


def test_a_save_writes_one_row(sqlite_site):
    player, written = sqlite_site.sign_up(), []
    game = ok(sqlite_site.open(player))

    def note(connection, cursor, statement, *rest):
        if statement.startswith(("INSERT", "UPDATE", "DELETE")):
            written.append(cursor.rowcount)

    event.listen(Engine, "after_cursor_execute", note)
    try:
        ok(sqlite_site.save(player, game, LINE[:30]))
    finally:
        event.remove(Engine, "after_cursor_execute", note)
    assert written == [1]
