from tests.ranked import KEY, Account, ok, refusal, refused_fields


def test_any_board_narrows_to_those_followed(site):
    player, friend, stranger = (site.sign_up(name) for name in ("Own", "Friend", "Stranger"))
    for each in (player, friend, stranger):
        site.win_fairly(each)
    assert [site.follow(player, friend).status for _ in range(2)] == [204, 204]
    assert site.followed(player) == [{"id": friend.id, "name": "Friend", "kind": "human"}]

    def shown(who, query):
        page = ok(site.call(f"/leaderboard?following=true&{query}", token=who.token))
        return {entry["player"]["id"] for entry in page["entries"]}

    for query in ("deal=1", "by=wins&period=week", "deal=1&around=me"):
        assert (shown(player, query), shown(friend, query)) == ({player.id, friend.id}, {friend.id})
    assert shown(player, f"players={friend.id},{stranger.id}") == {friend.id}
    assert [site.follow(player, friend, "DELETE").status for _ in range(2)] == [204, 204]
    assert shown(player, "deal=1") == {player.id}
    assert site.call("/leaderboard?following=true").status == 401


def test_the_deleted_and_the_banned_drop_out(site):
    player, gone, banned = (site.sign_up() for _ in range(3))
    for each in (gone, banned):
        site.follow(player, each)
    site.delete(f"/players/{gone.id}")
    site.ban(banned)
    assert site.followed(player) == []
    assert [site.follow(player, each).status for each in (gone, banned)] == [404, 404]
    site.ban(banned, "DELETE")
    assert [each["id"] for each in site.followed(player)] == [banned.id]


def test_refusals(sqlite_site, monkeypatch):
    monkeypatch.setattr("eightoff.site.players.following.MAX_FOLLOWED", 2)
    site, (player, *others) = sqlite_site, [sqlite_site.sign_up() for _ in range(4)]
    for own in (player, Account("me", "")):
        answer = site.follow(player, own)
        assert (refused_fields(answer)[0], "yourself" in answer.json["detail"]) == (422, True)
    assert site.follow(player, Account("nobody", "")).status == 404
    answers = [site.follow(player, each) for each in (*others, others[0])]
    assert [answer.status for answer in answers] == [204, 204, 409, 204]
    assert "2 players at most" in answers[2].json["detail"]
    path = f"/players/{player.id}/following"
    assert refusal(site.call(path, token=others[0].token)) == (403, "forbidden")
    assert len(ok(site.call(path, token=KEY))["players"]) == 2
