"""/metrics over a long run."""

from pathlib import Path

import pytest

from eightoff.settings import Settings
from tests.commands import delivered
from tests.postgres import PostgresServer
from tests.ranked import Site, line
from tests.servers import RedisServer, Service, wait_until

pytestmark = pytest.mark.slow


def test_counts_are_kept_outside_the_temporary_folder_and_removed_at_the_end(tmp_path):
    service = Service(tmp_path, "--workers", "1", TMPDIR=tmp_path / "cleaned")
    del service.env["PROMETHEUS_MULTIPROC_DIR"]
    (tmp_path / "cleaned").mkdir()

    def folders():
        parents = (Path("/dev/shm"), tmp_path / "data")
        counts = f"eightoff-metrics-*/counter_{service.workers[0]}.db"
        return [path.parent for parent in parents for path in parent.glob(counts)]

    with service:
        (folder,) = folders()
        assert not list((tmp_path / "cleaned").iterdir())
        service.process.terminate()
        assert service.process.wait(30) == 0
    assert not folder.exists()


def test_the_state_of_the_stores_and_the_relays_lag(start):
    cache, scores = start(RedisServer), start(PostgresServer)
    stores = {"REDIS_URL": cache.url, "EIGHTOFF_SCORES_URL": scores.url}
    service = start(Service, "--workers", "1", EIGHTOFF_SECRET="s" * 32, **stores)

    def gauges():
        names = ("cache_up", "scores_up", "feed_events", "relay_lag_events")
        return [service.metric(f"eightoff_{name}") for name in names]

    assert gauges() == [1, 1, 0, 0]
    bot = Site(service.call).sign_up(kind="bot")
    assert service.call("/scores", {"deal": 1, "history": line(1)}, token=bot.token).status == 201
    wait_until(lambda: gauges() == [1, 1, 1, 1])
    delivered(Settings(scores_url=scores.url), 1)
    assert gauges() == [1, 1, 1, 0]
    cache.kill()
    assert gauges() == [0, 1, 1, 0]
    scores.kill()
    assert gauges() == [0, 0, None, None]
