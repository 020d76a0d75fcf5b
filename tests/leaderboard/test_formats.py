"""What release 1.0 stored must open in every later release. Never regenerate these files.

All three hold the same data, and `shown.json` is what the service showed of it.
"""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from eightoff.cli import main
from tests.ranked import KEY, Account, environment, ok
from tests.servers import RedisServer, wait_until

FORMAT_1 = Path(__file__).parent / "formats" / "1"


@pytest.fixture(params=["scores.sqlite3", "dump.rdb", "export.ndjson"])
def restored(request, start, sqlite_settings):
    # The saved token and ticket were signed with this.
    sqlite_settings = replace(sqlite_settings, secret="secret")
    saved, folder = FORMAT_1 / request.param, sqlite_settings.data_dir
    folder.mkdir()
    if saved.suffix == ".ndjson":
        result = CliRunner(env=environment(sqlite_settings)).invoke(main, ["import", str(saved)])
        assert result.exit_code == 0, result.output
    else:
        shutil.copy(saved, folder)
    if saved.suffix == ".rdb":
        return replace(sqlite_settings, scores_url=start(RedisServer, "--dir", folder).url)
    return sqlite_settings


def test_format_1(restored, make_site, clock):
    shown = json.loads((FORMAT_1 / "shown.json").read_text(encoding="utf-8"))
    site, clock.instant = make_site(restored), shown["now"]
    wait_until(lambda: site.call("/health").json["scores"] == "ok")
    for path, expected in shown["replies"].items():
        reply = ok(site.call(path, token=KEY))
        assert {name: reply[name] for name in expected} == expected

    player = Account(**shown["player"])
    assert site.sign_up(token=KEY, external_id="account-42") == player
    clock.advance(60)
    assert site.submit(player, shown["open_game"]).status == 201
    site.delete(f"/scores/{site.page('deal=1')['entries'][0]['score_id']}")
    assert site.page("deal=1")["total"] == 0
    assert site.records(player, "wins", "best_streak") == (3, 2)
