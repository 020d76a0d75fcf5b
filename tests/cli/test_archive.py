"""`eightoff export` and `eightoff import`."""

import json
from dataclasses import replace

import pytest

from eightoff.database.opening import open_database
from eightoff.site.archive import exporting, ndjson
from tests.commands import delivered, everything_shown, export, load, populate, populate_more, run
from tests.ranked import KEY, ok
from tests.servers import free_port

pytestmark = pytest.mark.slow


@pytest.fixture
def elsewhere(sqlite_settings, tmp_path):
    return replace(sqlite_settings, data_dir=tmp_path / "elsewhere")


@pytest.mark.parametrize("direction", [1, -1], ids=["from sqlite", "to sqlite"])
def test_everything_moves(make_site, elsewhere, store_settings, direction):
    source, target = (elsewhere, store_settings)[::direction]
    old, new = make_site(source), make_site(target)
    human, bot = populate(old)
    delivered(source, 3)
    saved, game = export(source), ok(old.open(human, 3))
    assert "2 players, 10 games, 10 events" in load(target, saved)
    assert "0 players, 0 games, 0 events" in load(target, saved)
    assert export(target) == saved
    assert everything_shown(new, human, bot) == everything_shown(old, human, bot)
    assert delivered(target) == 3
    assert (new.submit(human, game).status, new.submit_untimed(bot).status) == (201, 200)
    assert new.sign_up(token=KEY, external_id="account-42") == human


def test_importing_again_undoes_nothing(site, store_settings):
    human, bot = populate(site)
    saved = export(store_settings)
    site.delete(f"/scores/{site.page('deal=1&fair=false')['entries'][0]['score_id']}")
    site.delete(f"/players/{bot.id}")
    site.win(human, 3)
    ok(site.call(f"/players/{human.id}/token", {}, token=KEY))
    now = export(store_settings)
    load(store_settings, saved)
    assert export(store_settings) == now


def test_a_later_export_catches_up(site, store_settings, elsewhere):
    human, bot = populate(site)
    load(elsewhere, export(store_settings))
    site.delete(f"/players/{human.id}")
    site.win(site.sign_up(token=KEY, external_id="account-42"))
    site.delete(f"/scores/{site.submit_untimed(bot).json['id']}")
    ok(site.call(f"/players/{bot.id}/token", {}, token=KEY))
    load(elsewhere, export(store_settings))
    assert export(elsewhere) == export(store_settings)


def test_an_account_that_is_in_both_stores_becomes_one(site, store_settings, make_site, elsewhere):
    populate(make_site(elsewhere))
    player = site.sign_up(token=KEY, external_id="account-42")
    site.win(player, 5)
    game = ok(site.open(player, 6))
    for _ in range(2):
        load(store_settings, export(elsewhere))
        assert site.standings("by=wins&fair=false") == [(1, player.id, 4)]
        assert site.open(player, 6).json == game
        owners = [event["data"]["player"] for event in site.feed()]
        assert (len(owners), {o["id"] for o in owners if o["external_id"]}) == (11, {player.id})
    site.delete(f"/players/{player.id}")
    assert "0 players, 0 games, 0 events" in load(store_settings, export(elsewhere))


def test_an_account_cannot_be_both_a_bot_and_a_person(
    sqlite_site, sqlite_settings, make_site, elsewhere
):
    populate(make_site(elsewhere))
    sqlite_site.sign_up(token=KEY, external_id="account-42", kind="bot")
    before = export(sqlite_settings)
    assert "delete one of the two" in run(sqlite_settings, "import", export(elsewhere)).output
    assert export(sqlite_settings) == before


def test_an_export_is_of_one_instant_while_the_service_runs(site, store_settings):
    bots = [site.sign_up(kind="bot") for _ in range(3)]
    scores = [ok(site.submit_untimed(bot))["id"] for bot in bots]
    before = export(store_settings)

    def interrupted(db):
        items = exporting.export(db)
        yield from (next(items), next(items))
        for bot, score in zip(bots, scores, strict=True):
            ok(site.submit_untimed(bot, 2))
            assert site.delete(f"/scores/{score}").status == 204
        assert site.delete(f"/players/{bots[0].id}?erase=false").status == 204
        yield from items

    with open_database(store_settings).reading(60) as db:
        assert b"".join(ndjson.write(interrupted(db))) == before


def test_an_import_is_the_same_in_batches_of_one(
    sqlite_site, sqlite_settings, elsewhere, monkeypatch
):
    populate(sqlite_site)
    monkeypatch.setattr("eightoff.site.archive.importing._BATCH_SECONDS", 0)
    load(elsewhere, saved := export(sqlite_settings))
    assert export(elsewhere) == saved


def test_an_export_as_other_tools_save_it(sqlite_site, sqlite_settings, elsewhere):
    populate(sqlite_site)
    saved = export(sqlite_settings)
    respaced = "\r\n\r\n".join(json.dumps(json.loads(line)) for line in saved.splitlines())
    for encoding in ("utf-8", "utf-8-sig"):
        load(elsewhere, respaced.encode(encoding))
        assert export(elsewhere) == saved


def with_checksum(saved, old, new):
    """An edit made by someone who also put the checksum right."""
    lines = map(json.loads, saved.replace(old, new).splitlines()[1:-1])
    items = [(line["type"], line[line["type"]]) for line in lines]
    return b"".join(ndjson.write([("header", {"version": 3}), *items]))


def test_a_damaged_export_writes_nothing(sqlite_site, sqlite_settings, elsewhere):
    populate(sqlite_site)
    run(elsewhere, "migrate")
    saved, empty = export(sqlite_settings), export(elsewhere)
    lines = saved.splitlines(keepends=True)
    for content, cause in [
        (b"", "empty"),
        (b"".join(lines[:-1]), "cut short"),
        (saved[:-30], f"Line {len(lines)} is not a JSON object"),
        (b"".join(lines[1:]), "header"),
        (b"".join(lines[:-3] + lines[-2:]), "checksum"),
        (saved.replace(b"Bot one", b"Bot two"), "checksum"),
        (saved.replace(b"Bot one", b"Bot \xff"), "not UTF-8"),
        (saved + saved, "more after"),
        (saved.replace(b'"version":3', b'"version":4'), "version 4"),
        (saved.replace(b'"type":"relay"', b'"type":[]'), "no kind of line"),
        (with_checksum(saved, b'"deal":1,', b'"deal":2,'), "not a valid game"),
        (with_checksum(saved, b'"deleted"', b'"won"'), "not a valid game"),
        (with_checksum(saved, b"Bot one", rb"Bot\u0000"), "control character"),
    ]:
        result = run(elsewhere, "import", content)
        assert (result.exit_code, cause in result.stderr) == (1, True), result.output
        assert export(elsewhere) == empty


def test_a_missing_store_is_not_exported_as_an_empty_one(elsewhere):
    result = run(elsewhere, "export")
    assert (result.exit_code, result.stdout) == (1, "")
    assert str(elsewhere.data_dir) in result.stderr
    assert not elsewhere.data_dir.exists()


def test_a_database_that_is_down(sqlite_settings):
    url = f"postgresql://127.0.0.1:{free_port()}/none"
    result = run(replace(sqlite_settings, scores_url=url), "export")
    assert (result.exit_code, "unavailable" in result.stderr) == (1, True)
    assert b'"end"' not in result.stdout_bytes


def test_tournaments_bans_and_signals_move(site, store_settings, make_site, elsewhere):
    players, copy = populate_more(site), make_site(elsewhere)
    load(elsewhere, saved := export(store_settings))
    assert export(elsewhere) == saved
    assert everything_shown(copy, *players) == everything_shown(site, *players)
    for account in ("banned", "banned and erased"):
        assert copy.open(copy.sign_up(token=KEY, external_id=account)).status == 403
    stolen = copy.win_fairly(copy.sign_up(), seed=site.seed_of(players[0]))
    assert stolen["signals"] == ["copied"]


def test_an_older_export_undoes_no_moderation(site, store_settings):
    honest, banned, _ = players = populate_more(site)
    saved = export(store_settings)
    site.ban(banned, "DELETE")
    site.ban(honest)
    site.delete(f"/tournaments/{ok(site.call('/tournaments'))['tournaments'][0]['id']}")
    now = everything_shown(site, *players)
    load(store_settings, saved)
    assert everything_shown(site, *players) == now


def test_another_secret_is_pointed_out(sqlite_site, sqlite_settings, elsewhere, make_site, caplog):
    sqlite_site.sign_up()
    saved = export(sqlite_settings)
    assert sqlite_settings.secret.encode() not in saved
    assert "another secret" in load(replace(elsewhere, secret=""), saved)
    assert "secret" not in load(elsewhere, saved).replace(str(elsewhere.data_dir), "")
    make_site(elsewhere)
    assert "another secret" not in caplog.text
    make_site(replace(elsewhere, secret=None))
    assert "another secret" in caplog.text


def test_a_long_import_shows_progress(sqlite_site, sqlite_settings, elsewhere, monkeypatch):
    populate(sqlite_site)
    monkeypatch.setattr("eightoff.site.progress.EVERY_SECONDS", 0)
    said = load(elsewhere, export(sqlite_settings))
    assert ("Checking: 24 lines" in said, "Storing events: 10" in said) == (True, True)


def test_going_back_to_the_right_secret_is_not_warned_of(make_site, sqlite_settings, caplog):
    warnings = []
    for secret in "abba":
        make_site(sqlite_settings, secret=secret * 32)
        warnings.append(caplog.text.count("another secret"))
    assert warnings == [0, 1, 1, 1]
