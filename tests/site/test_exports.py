"""Held games, help, make-ups, following and races travel in an export, and leave with a player."""

from dataclasses import replace

import pytest

from tests.commands import everything_shown, export, load, own_things_shown, populate_most
from tests.ranked import line, ok

pytestmark = pytest.mark.slow


@pytest.fixture
def elsewhere(sqlite_settings, tmp_path):
    return replace(sqlite_settings, data_dir=tmp_path / "elsewhere")


def test_it_all_moves(site, store_settings, make_site, elsewhere):
    players, copy = populate_most(site), make_site(elsewhere)
    load(elsewhere, saved := export(store_settings))
    assert export(elsewhere) == saved
    for shown in (everything_shown, own_things_shown):
        assert shown(copy, *players) == shown(site, *players)


def test_an_older_export_takes_back_no_save_and_no_edit(site, store_settings):
    maker, friend = populate_most(site)
    older = export(store_settings)
    (game,) = [game for game in site.history(friend, friend.token) if game["outcome"] == "open"]
    ok(site.save(friend, game, line(1)[:45], revision=1))
    path = f"/tournaments/{game['tournament']}"
    ok(site.call(path, {"name": "Renamed"}, method="PATCH", token=maker.token))
    now = export(store_settings)
    load(store_settings, older)
    assert export(store_settings) == now


def test_it_all_goes_with_its_player(site, store_settings):
    players = populate_most(site)
    older = export(store_settings)
    for player in players:
        assert site.delete("/players/me", player.token).status == 204
    load(store_settings, older)
    left = export(store_settings)
    for trace in (b"Player three", b"Race for two", b'"help"', b'"following"', b'"game"'):
        assert (trace in older, trace in left) == (True, False)
