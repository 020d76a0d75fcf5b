from dataclasses import replace

import pytest

from tests.commands import export, load
from tests.ranked import KEY, ok

pytestmark = pytest.mark.slow

PERSONAL = [b"Marigold", b"Larkspur", b"account-7f3e"]


def play_under_two_names(site):
    player = site.sign_up("Marigold", token=KEY, external_id="account-7f3e", managed=False)
    site.win(player)
    ok(site.tournament(token=player.token, private=True, name="Marigold's race"))
    ok(site.call(f"/players/{player.id}", {"name": "Larkspur"}, method="PATCH", token=KEY))
    site.delete(f"/scores/{site.win(player, 2)['id']}")
    return player


def traces(content):
    return [text for text in PERSONAL if text in content]


@pytest.mark.parametrize("deleted_first", [False, True])
def test_erasing_leaves_no_name_and_changes_no_event_id(site, store_settings, deleted_first):
    player, stays = play_under_two_names(site), site.sign_up("Stays")
    site.win(stays)
    older, path = export(store_settings), f"/players/{player.id}"
    if deleted_first:
        site.delete(f"{path}?erase=false")
    before = site.feed()
    names = ["Marigold", "Larkspur", "Larkspur", "Stays"]
    assert [event["data"]["player"]["name"] for event in before[:4]] == names
    assert site.delete(f"{path}", stays.token).status == 403
    assert [site.delete(f"{path}", t).status for t in (player.token, KEY)] == [204, 204]
    after = site.feed()
    assert [event["id"] for event in after[: len(before)]] == [event["id"] for event in before]
    assert [event["data"]["player"]["name"] for event in after] == ["", "", "", "Stays", ""]
    load(store_settings, older)
    assert site.feed() == after
    assert (traces(older), traces(export(store_settings))) == (PERSONAL, [])
    assert site.delete(f"/players/{'0' * 20}").status == 404


def test_the_bytes_leave_the_sqlite_files(sqlite_site, sqlite_settings):
    def files():
        return b"".join(path.read_bytes() for path in sqlite_settings.data_dir.iterdir())

    player = play_under_two_names(sqlite_site)
    for number in range(100):
        sqlite_site.sign_up(token=KEY, external_id=number)
    assert traces(files()) == PERSONAL
    sqlite_site.delete(f"/players/{player.id}")
    assert traces(files()) == []


def test_erasing_reaches_the_players_that_an_account_was_before(sqlite_site, sqlite_settings):
    sqlite_site.delete(f"/players/{play_under_two_names(sqlite_site).id}?erase=false")
    sqlite_site.delete(f"/players/{play_under_two_names(sqlite_site).id}")
    assert traces(export(sqlite_settings)) == []


def test_an_erasure_travels_in_an_export(site, store_settings, sqlite_settings, tmp_path):
    player, copy = play_under_two_names(site), replace(sqlite_settings, data_dir=tmp_path / "copy")
    older = export(store_settings)
    site.delete(f"/players/{player.id}")
    for content in (older, export(store_settings), older):
        load(copy, content)
    assert export(copy) == export(store_settings)
