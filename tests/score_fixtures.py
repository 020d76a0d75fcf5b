"""Fixtures for tests that keep scores. Those built on `store_settings` run on both stores."""

import pytest

from eightoff.settings import Settings
from tests.programs import need
from tests.servers import RedisServer


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    need("redis-server", "redis-server")
    with RedisServer(tmp_path_factory.mktemp("scores")) as server:
        yield server


@pytest.fixture
def redis_settings(shared_redis, tmp_path):
    shared_redis.client().flushall()
    return Settings(data_dir=tmp_path / "unused", scores_url=shared_redis.url, secret="secret")


@pytest.fixture
def sqlite_settings(tmp_path):
    return Settings(data_dir=tmp_path / "data", secret="secret")


@pytest.fixture(params=["sqlite", "redis"])
def store_settings(request):
    return request.getfixturevalue(f"{request.param}_settings")
