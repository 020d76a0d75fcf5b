import signal
from dataclasses import replace

import pytest

from tests.ranked import Site, environment
from tests.servers import Service


@pytest.fixture
def serve(start):
    """Starts gunicorn on a database. Gives the process, and a client of it."""

    def serve(settings, workers=1, threads=2):
        service = start(
            Service, "--workers", workers, "--threads", threads, **environment(settings)
        )
        return service, Site(service.call)

    return serve


@pytest.fixture
def postgres(shared_postgres, postgres_settings):
    """The server of `postgres_settings`, which a test may leave frozen or dead."""
    yield shared_postgres
    if shared_postgres.process:
        shared_postgres.signal(signal.SIGCONT)
    else:
        shared_postgres.start()


@pytest.fixture
def site_at(make_site, sqlite_settings):
    return lambda url: make_site(replace(sqlite_settings, scores_url=url))
