"""Fixtures for tests that keep scores. Those built on `store_settings` run on both databases."""

import datetime as dt
import random

import pytest

from eightoff.settings import Settings
from tests.postgres import PostgresServer
from tests.ranked import KEY, Site


@pytest.fixture(scope="session")
def shared_postgres(tmp_path_factory):
    with PostgresServer(tmp_path_factory.mktemp("scores")) as server:
        yield server


@pytest.fixture
def postgres_settings(shared_postgres, tmp_path):
    shared_postgres.empty()
    return Settings(data_dir=tmp_path / "unused", scores_url=shared_postgres.url, secret="s" * 32)


@pytest.fixture
def sqlite_settings(tmp_path):
    return Settings(data_dir=tmp_path / "data", secret="s" * 32)


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def store_settings(request):
    return request.getfixturevalue(f"{request.param}_settings")


class Clock:
    """Noon on a fixed day. Each reading is a microsecond after the last."""

    def __init__(self):
        self.instant = int(dt.datetime(2026, 6, 1, 12, tzinfo=dt.UTC).timestamp()) * 10**6

    def now(self):
        self.instant += 1
        return self.instant

    def advance(self, seconds=0, hours=0):
        self.instant += round((seconds + 3600 * hours) * 10**6)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr("eightoff.site.clock.now", clock.now)
    return clock


@pytest.fixture
def make_site(make_client, clock, monkeypatch):
    """Builds an in-process app on a store. Its clock and its random deals repeat exactly."""
    monkeypatch.setattr("secrets.randbelow", random.Random(0).randrange)

    def make(store, **settings):
        place = {"data_dir": store.data_dir, "scores_url": store.scores_url, "secret": store.secret}
        client = make_client(**place | {"api_keys": ("another-key", KEY)} | settings)
        return Site.in_process(client, clock)

    return make


@pytest.fixture
def site(make_site, store_settings):
    return make_site(store_settings)


@pytest.fixture
def sqlite_site(make_site, sqlite_settings):
    """For tests in which the store plays no part."""
    return make_site(sqlite_settings)
