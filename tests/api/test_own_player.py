"""/players/me."""

from tests.ranked import KEY, ok


def test_me_is_whoever_holds_the_token(client):
    player = client.post("/players", json={"name": "Player one"}).json
    signed = {"Authorization": f"Bearer {player['token']}"}
    own = client.get("/players/me", headers=signed).json
    assert own == client.get(f"/players/{player['id']}").json
    client.post(f"/players/{player['id']}/token", headers=signed)
    assert client.get("/players/me", headers=signed).status_code == 401
    assert client.get("/players/me").status_code == 401


def test_me_stands_for_an_id_on_every_route(sqlite_site):
    site, player = sqlite_site, sqlite_site.sign_up()
    site.win_fairly(player)
    paths = [
        f"/players/{{}}{part}" for part in ("/games", "/dailies", "/following", "/help?deal=1")
    ]
    for path in [*paths, "/leaderboard?deal=1&around={}", "/leaderboard?deal=1&players={}"]:
        own = ok(site.call(path.format("me"), token=player.token))
        assert own == ok(site.call(path.format(player.id), token=player.token))
        assert [site.call(path.format("me"), token=t).status for t in (None, KEY)] == [401, 403]
    renamed = site.call("/players/me", {"name": "B"}, method="PATCH", token=player.token)
    assert ok(renamed) == {"id": player.id, "name": "B", "kind": "human"}
    token = ok(site.call("/players/me/token", {}, token=player.token))["token"]
    assert [site.delete("/players/me", t).status for t in (player.token, token, token)] == [
        401,
        204,
        204,
    ]
