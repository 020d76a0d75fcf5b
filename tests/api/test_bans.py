import pytest

from tests.ranked import KEY, ok, refusal


def everything(site, cup):
    boards = ["deal=1", "deal=daily&date=2026-06-01&by=time", "by=streak", "period=month"]
    boards += [f"tournament={cup}", "deal=1&fair=true"]
    return (
        [site.page(board) for board in boards],
        site.stats(),
        site.stats("deal=daily&date=2026-06-01"),
    )


def test_a_ban_takes_a_player_off_everything_and_lifting_it_restores_all(site):
    cheat, other, cup = site.sign_up(), site.sign_up(), ok(site.tournament(deals=[2]))["id"]

    def play(player):
        site.win_fairly(player)
        site.win_fairly(player, "daily")
        site.win_fairly(player, None, tournament=cup, round=1)

    play(other)
    without = everything(site, cup)
    play(cheat)
    game, before = ok(site.open(cheat, 5)), everything(site, cup)
    assert [page["total"] for page in before[0]] == [2] * 6
    assert [site.ban(cheat, token=token).status for token in (None, other.token)] == [401, 403]
    assert [site.ban(cheat).status for _ in range(2)] == [204, 204]
    assert everything(site, cup) == without
    assert (
        site.standings(f"deal=1&players={cheat.id}") == site.standings(f"around={cheat.id}") == []
    )
    for answer in (site.open(cheat, 5), site.submit(cheat, game), site.resign(cheat, game)):
        assert (refusal(answer), "banned" in answer.json["detail"]) == ((403, "forbidden"), True)
    assert site.ban(cheat, "DELETE").status == 204
    assert everything(site, cup) == before
    assert site.submit(cheat, game).status == 201


@pytest.mark.parametrize("deletion", [None, "", "?erase=false"])
def test_a_ban_outlasts_the_account(site, deletion):
    player = site.sign_up(token=KEY, external_id="account-42")
    site.ban(player)
    ok(site.call(f"/players/{player.id}/token", {}, token=KEY))
    for _ in range(2):
        if deletion is not None:
            assert site.delete(f"/players/{player.id}{deletion}").status == 204
        player = site.sign_up(token=KEY, external_id="account-42")
        assert site.open(player).status == 403
    assert site.open(site.sign_up(token=KEY, external_id="account-43")).status == 201
    site.ban(player, "DELETE")
    site.delete(f"/players/{player.id}")
    assert site.open(site.sign_up(token=KEY, external_id="account-42")).status == 201


def test_deleting_a_banned_players_score_puts_no_other_back(sqlite_site):
    site, bot = sqlite_site, sqlite_site.sign_up(kind="bot")
    scores = [ok(site.submit_untimed(bot, 1, extra)) for extra in (0, 2)]
    site.ban(bot)
    assert site.submit_untimed(bot, 2).status == 403
    site.delete(f"/scores/{scores[0]['id']}")
    assert site.page("deal=1&kind=bot")["total"] == 0
    site.ban(bot, "DELETE")
    assert site.page("deal=1&kind=bot")["entries"][0]["score_id"] == scores[1]["id"]


def test_a_cheat_who_deleted_their_account_first_can_be_banned(sqlite_site):
    site, player = sqlite_site, sqlite_site.sign_up(token=KEY, external_id="a", managed=False)
    site.delete(f"/players/{player.id}", player.token)
    assert site.ban(player).status == 204
    assert site.open(site.sign_up(token=KEY, external_id="a")).status == 403
    assert site.ban(player._replace(id="0" * 20)).status == 404
