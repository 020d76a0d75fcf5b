from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import pytest

from eightoff.database.errors import DatabaseDown
from eightoff.database.sqlite import Sqlite
from tests.ranked import KEY, ok, refusal


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Player one\u00a0", "Player one"),
        ("\ufeffCafe\u0301", "Café"),
        *((text, text) for text in ("'); DROP TABLE records;--", "<b>{0}%s</b>", "007", "名" * 64)),
        ("\U0001f3f3\ufe0f\u200d\U0001f308",) * 2,
    ],
)
def test_a_name_stays_text(site, typed, name):
    player = site.sign_up(typed)
    site.win_fairly(player)
    assert site.records(player, "name") == (name,)
    assert site.page("deal=1")["entries"][0]["player"] == {"id": player.id, "name": name}


@pytest.mark.parametrize(
    "name", ["", "  ", "\u200b", "\u3164", "a\nb", "a\x00", "\x9b", "a\u202eb", "x" * 65, 7, None]
)
def test_bad_names(sqlite_site, name):
    answer = sqlite_site.call("/players", {"name": name})
    assert (answer.status, list(answer.json["errors"])) == (422, ["name"])


def test_closed_sign_up_admits_only_operators(make_site, sqlite_settings):
    site = make_site(sqlite_settings, signup_open=False)
    player = site.sign_up(token=KEY)
    for token in (None, player.token):
        assert refusal(site.call("/players", {"name": "A"}, token=token)) == (403, "forbidden")


def test_only_anonymous_sign_up_is_dear(make_site, sqlite_settings):
    def statuses(token):
        site = make_site(sqlite_settings, rate_limit=1200, storage_limit=100_000)
        return {site.call("/players", {"name": "A"}, token=token).status for _ in range(10)}

    assert (statuses(KEY), statuses(None)) == ({201}, {201, 429})


def test_an_external_id_is_one_player_however_many_ask(site):
    def sign_up(external_id):
        return site.call("/players", {"name": "A", "external_id": external_id}, token=KEY)

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(sign_up, [42, "42"] * 6))
    assert sorted(answer.status for answer in answers) == [200] * 11 + [201]
    assert len({answer.body for answer in answers}) == 1
    assert len({sign_up(other).json["id"] for other in ("42", "042", "a", "A", "{a}:*")}) == 5


def test_an_external_id_needs_an_operator_and_is_not_public(sqlite_site):
    site, body = sqlite_site, {"name": "A", "external_id": "account-42"}
    player = site.sign_up(token=KEY, **body)
    for token, status in ((None, 401), (KEY + "x", 401), (player.token, 403)):
        assert site.call("/players", body, token=token).status == status
    score = site.win(player)
    for path in (f"/players/{player.id}", f"/scores/{score['id']}", "/leaderboard?deal=1"):
        assert "account-42" not in str(ok(site.call(path)))
    assert site.feed()[0]["data"]["player"]["external_id"] == "account-42"


def test_a_new_token_revokes_the_old(site):
    old = site.sign_up()
    game = ok(site.open(old))
    new = old._replace(
        token=ok(site.call(f"/players/{old.id}/token", {}, token=old.token))["token"]
    )
    assert site.open(old).status == site.submit(old, game).status == 401
    assert site.submit(new, game).status == 201
    ok(site.call(f"/players/{old.id}/token", {}, token=KEY))
    assert site.open(new).status == 401


def test_only_the_exact_token_signs_in(sqlite_site, make_site, sqlite_settings):
    site, player, other = sqlite_site, sqlite_site.sign_up(), sqlite_site.sign_up()
    near_misses = [player.token[:-1] + last for last in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    near_misses += [player.token + "=", player.token.replace(player.id, other.id), "é", "."]
    for token in {*near_misses, ok(site.open(player))["ticket"], None} - {player.token}:
        answer = site.call("/games", {}, token=token)
        assert (answer.status, answer.headers["WWW-Authenticate"]) == (401, "Bearer")
    assert make_site(sqlite_settings, secret="another").open(player).status == 401
    loosely = {"Authorization": f"bearer  {player.token} "}
    assert site.call("/games", {"deal": 1}, headers=loosely).status == 200


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [("PATCH", "", {"name": "B"}), ("POST", "/token", {}), ("DELETE", "", None)],
)
def test_who_may_change_a_player(sqlite_site, method, path, body):
    def status(player_id, token):
        return site.call(f"/players/{player_id}{path}", body, method=method, token=token).status

    site = sqlite_site
    one, two = site.sign_up(), site.sign_up()
    assert [status(one.id, token) for token in (None, "wrong", two.token)] == [401, 401, 403]
    assert status("nobody", KEY) == status("0" * 20, KEY) == 404
    assert {status(one.id, one.token), status(two.id, KEY)} <= {200, 204}


def test_a_rename_shows_on_the_boards(site):
    player = site.sign_up()
    site.win_fairly(player)
    ok(site.call(f"/players/{player.id}", {"name": "Renamed"}, method="PATCH", token=player.token))
    assert site.page("by=wins")["entries"][0]["player"]["name"] == "Renamed"


def test_a_deleted_player_leaves_nothing_and_frees_their_account(site):
    site.count_every_win()
    gone, stays = site.sign_up(token=KEY, external_id="a", managed=False), site.sign_up()
    score = site.win(gone, "random")
    site.win(gone, variant="freecell")
    site.win(stays, score["deal"], extra=2)
    assert site.delete(f"/players/{gone.id}", gone.token).status == 204
    for query in ("by=wins", f"deal={score['deal']}", f"deal={score['deal']}&by=time"):
        assert [place[:2] for place in site.standings(query)] == [(1, stays.id)]
    assert site.page("by=streak")["total"] == site.page("deal=1&variant=freecell")["total"] == 0
    for path in (f"/players/{gone.id}", f"/scores/{score['id']}"):
        assert refusal(site.call(path)) == (404, "not_found")
    again = site.sign_up(token=KEY, external_id="a")
    assert (again.id != gone.id, site.records(again, "games")) == (True, (0,))
    assert site.open(gone).status == 401


def test_a_long_name_is_refused_before_it_is_composed(sqlite_site):
    answer = sqlite_site.call("/players", {"name": "a" + "\u0301\u0316" * 1000})
    assert "not 2,001" in answer.json["detail"]


def test_an_operator_finds_an_account_without_creating_it(site):
    path = "/players?external_id=a%20%26b"
    assert [site.call(path, token=KEY).status for _ in range(2)] == [404, 404]
    player = site.sign_up(token=KEY, external_id="a &b")
    found = ok(site.call(path, token=KEY))
    assert (found["id"], found["banned"], "token" in found) == (player.id, False, False)
    assert [site.call(path, token=token).status for token in (None, player.token)] == [401, 403]


def test_only_an_operator_renames_or_deletes_a_managed_player(sqlite_site):
    site = sqlite_site
    assert site.call("/players", {"name": "A", "managed": True}).status == 401
    site.sign_up(token=KEY, external_id="a", managed=False)
    player = site.sign_up(token=KEY, external_id="a", managed=True)
    assert site.sign_up(token=KEY, external_id="a") == player
    path = f"/players/{player.id}"
    for token, statuses in ((player.token, [403, 403]), (KEY, [200, 204])):
        renamed = site.call(path, {"name": "B"}, method="PATCH", token=token)
        assert [renamed.status, site.delete(path, token).status] == statuses
    assert site.delete(f"{path}?erase=true", player.token).status == 401


@pytest.fixture
def lose_reply(monkeypatch):
    """Makes the store take its nth commit from now, and then seem to time out."""

    def lose_reply(nth):
        real, made = Sqlite.writing, count(1)

        @contextmanager
        def writing(*arguments, **options):
            with real(*arguments, **options) as db:
                yield db
            if next(made) == nth:
                raise DatabaseDown("timed out")

        monkeypatch.setattr(Sqlite, "writing", writing)

    return lose_reply


@pytest.mark.parametrize("nth", [1, 2])
def test_asking_for_a_token_is_safe_to_retry(sqlite_site, lose_reply, nth):
    site, old = sqlite_site, sqlite_site.sign_up()
    path = f"/players/{old.id}/token"
    lose_reply(nth)
    answer = site.call(path, {}, token=old.token)
    assert answer.status == (503 if nth == 1 else 200)
    assert site.open(old).status == 401
    if answer.status == 503:
        answer = site.call(path, {}, token=old.token)
    assert site.call(path, {}, token=old.token).status == 401
    assert site.open(old._replace(token=ok(answer)["token"])).status == 201


def test_deleting_oneself_and_creating_a_tournament_are_safe_to_retry(sqlite_site, lose_reply):
    site, player = sqlite_site, sqlite_site.sign_up()
    lose_reply(1)
    assert [site.delete(f"/players/{player.id}", player.token).status for _ in "12"] == [503, 204]
    lose_reply(1)
    cup = {"rounds": 2, "ends_at": "2027-01-01T00:00:00Z"}
    assert [site.tournament(**cup).status for _ in "123"] == [503, 201, 201]
    assert len(ok(site.call("/tournaments"))["tournaments"]) == 2


def test_an_accounts_player_is_its_sites_to_rename_and_delete(site):
    player = site.sign_up("Old", token=KEY, external_id="a")
    site.lose(player, 7)
    assert refusal(site.delete("/players/me", player.token)) == (403, "forbidden")
    assert site.call("/players/me", {"name": "B"}, method="PATCH", token=player.token).status == 403
    assert site.sign_up("New", token=KEY, external_id="a") == player
    assert site.records(player, "name", "games", "managed") == ("New", 1, True)


def test_signing_in_keeps_the_name_that_an_unmanaged_player_chose(sqlite_site):
    player = sqlite_site.sign_up("Own", token=KEY, external_id="a", managed=False)
    sqlite_site.sign_up("New", token=KEY, external_id="a")
    assert sqlite_site.records(player, "name", "managed") == ("Own", False)


def link(site, player, external_id, token=KEY):
    body = {"external_id": external_id}
    return site.call(f"/players/{player.id}", body, method="PATCH", token=token)


def test_a_guest_becomes_an_account_with_all_their_games(site):
    guest, other = site.sign_up(), site.sign_up()
    site.win_fairly(guest)
    assert link(site, guest, "a", guest.token).status == 403
    assert [link(site, guest, "a").status for _ in range(2)] == [200, 200]
    assert site.sign_up(token=KEY, external_id="a") == guest
    assert site.records(guest, "wins", "managed") == (1, True)
    assert refusal(link(site, other, "a")) == refusal(link(site, guest, "b")) == (409, "conflict")


def test_a_guest_who_becomes_a_banned_account_is_banned(sqlite_site):
    site, guest = sqlite_site, sqlite_site.sign_up()
    site.ban(cheat := site.sign_up(token=KEY, external_id="a"))
    site.delete(f"/players/{cheat.id}")
    site.win_fairly(guest)
    ok(link(site, guest, "a"))
    assert (site.open(guest).status, site.page("deal=1")["total"]) == (403, 0)
