"""Fills the disk under a site: python -m tests.database.full_disk FOLDER HOW

It runs in a process of its own, which is given a small disk or a limit on each file's size.
"""

import itertools
import sys
from contextlib import suppress
from pathlib import Path

from eightoff.api import create_app
from eightoff.database.database import _disconnect
from eightoff.settings import Settings
from tests.databases import assert_unavailable, health, sql
from tests.ranked import KEY, Site, ok


def fill(file):
    with suppress(OSError), file.open("ab", buffering=0) as filling:
        while True:
            filling.write(bytes(4096))


def main(folder, how):
    quiet = {"rate_limit": None, "log_requests": False}
    settings, log = Settings(data_dir=folder / "data", api_keys=(KEY,), **quiet), folder / "a log"
    site = Site.in_process(create_app(settings).test_client())
    bots = [site.sign_up(kind="bot") for _ in range(4)]
    for won in itertools.count():
        if won == 40 and how == "by another":
            assert health(site) == "ok"
            fill(log)
            assert health(site) == "down"
        win = bots[won % 4], 1, 800 + won // 4 * 2
        if (answer := site.submit_untimed(*win)).status != 201:
            # That failure emptied the WAL, which may have made room.
            if how == "by another":
                fill(log)
            if (answer := site.submit_untimed(*win)).status != 201:
                break
    assert_unavailable(answer)
    # Only a write can tell that a file is at its limit.
    assert how == "by a limit" or health(site) == "down"
    assert len(site.feed()) == sum(site.records(bot)["games"] for bot in bots) == won >= 10
    assert site.page("deal=1&kind=bot")["total"] == 4
    ok(site.call("/deal"))

    if how == "by another":
        # As after a restart, with nothing left for the files that SQLite makes anew.
        _disconnect()
        fill(log)
        site = Site.in_process(create_app(settings).test_client())
    assert site.delete(f"/scores/{site.feed()[0]['data']['id']}").status == 204
    assert site.ban(bots[0]).status == 204
    for bot in bots:
        if how == "by another":
            fill(log)
        assert site.delete(f"/players/{bot.id}").status == 204
    assert (len(site.feed()), sql(settings, "SELECT * FROM players")) == (won + 5, [])
    if how == "by another":
        log.unlink()
    assert health(site) == "ok"
    assert site.submit_untimed(site.sign_up(kind="bot")).status == 201


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
