"""The views `players`, `games` and `scores`, which operators query."""

import datetime as dt
import re
from pathlib import Path

import orjson

from tests.databases import connect
from tests.ranked import KEY, ok

MANUAL = Path(__file__).parents[2] / "docs" / "storage.md"


def select(settings, query):
    """Rows by column, with PostgreSQL's own types written as SQLite writes them."""

    def plain(value):
        if isinstance(value, dt.datetime):
            return f"{value.astimezone(dt.UTC):%Y-%m-%d %H:%M:%S.%f}"[:-3]
        if isinstance(value, list):
            return orjson.dumps(value).decode()
        return str(value) if isinstance(value, dt.date) else value

    with connect(settings) as db:
        cursor = db.execute(query)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, map(plain, row), strict=True)) for row in cursor]


def test_the_views_and_the_manual_s_query(site, store_settings):
    """The views go by the real time, which is past this clock's."""
    site.clock.advance(0.25)
    player = site.sign_up("Zoë 'x'", token=KEY, external_id="42")
    won = ok(site.call(f"/scores/{site.win_fairly(player, 'daily', 61, assisted=True)['id']}"))
    site.delete(f"/scores/{site.win(player, 2)['id']}")
    site.lose(player, 3)
    ok(site.open(player, 4))
    site.win(gone := site.sign_up())
    site.delete(f"/players/{gone.id}")

    noon, later = "2026-06-01 12:00:00.250", "2026-06-01 12:01:01.250"
    named = {"id": player.id, "name": "Zoë 'x'", "kind": "human", "external_id": "42"}
    assert select(store_settings, "SELECT * FROM players") == [
        named | {"created_at": noon, "managed": True, "banned": False}
    ]
    game = {name: won[name] for name in ("id", "variant", "deal", "date")}
    game |= {"player_id": player.id, "draw": "daily", "tournament": None, "round": None}
    game |= {"started_at": noon, "ended_at": later}
    first, *others = select(store_settings, "SELECT * FROM games ORDER BY started_at")
    assert first == game | {"outcome": "won"}
    assert [(row["deal"], row["outcome"]) for row in others] == [(3, "resigned"), (4, "expired")]
    score = {"moves": won["moves"], "time_ms": 61_000, "history": " ".join(won["history"])}
    score |= {"flagged": False, "pending": False, "fair": False}
    assert select(store_settings, "SELECT * FROM scores") == [
        game | score | {"signals": '["assisted"]', "achievements": "[]"}
    ]
    (query,) = re.findall(r"```sql\n(.*?)```", MANUAL.read_text(), re.S)
    assert select(store_settings, query) == [{"name": "Zoë 'x'", "wins": 1, "best": won["moves"]}]


def test_a_make_up_has_no_date_for_a_host_that_keeps_daily_tables(site, store_settings):
    player = site.sign_up()
    site.win_fairly(player, "daily")
    assert site.win_fairly(player, "daily", date="2026-05-20")["date"] == "2026-05-20"
    assert [event["data"]["date"] for event in site.feed()] == ["2026-06-01", None]
    assert select(store_settings, "SELECT draw, date FROM scores ORDER BY ended_at") == [
        {"draw": "daily", "date": "2026-06-01"},
        {"draw": "daily", "date": None},
    ]
