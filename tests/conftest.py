import subprocess

import pytest

from eightoff.api import create_app
from eightoff.settings import Settings
from tests.programs import need
from tests.servers import RedisServer, Service, free_port

pytest_plugins = ["tests.score_fixtures"]


def pytest_addoption(parser):
    parser.addoption("--everything", action="store_true", help="check whole ranges, not samples")


def pytest_itemcollected(item):
    """A test that starts or calls a server is slow, however the server is named."""
    served = {"start", "live"} & set(item.fixturenames)
    if served or "redis" in getattr(getattr(item, "callspec", None), "id", "").split("-"):
        item.add_marker(pytest.mark.slow)


@pytest.fixture
def make_client(tmp_path):
    """Builds an in-process app from Settings fields, and returns its test client."""

    def make(**settings):
        defaults = {"data_dir": tmp_path / "data", "rate_limit": None, "log_requests": False}
        return create_app(Settings(**defaults | settings)).test_client()

    return make


@pytest.fixture
def client(make_client):
    return make_client()


@pytest.fixture
def start(tmp_path):
    """Starts a server from tests.servers, and kills it when the test ends."""
    started = []

    def start(kind, *options, **settings):
        if issubclass(kind, RedisServer):
            need("redis-server", "redis-server")
        started.append(kind(tmp_path / f"server-{len(started)}", *options, **settings))
        return started[-1].start()

    yield start
    for server in reversed(started):
        server.kill()


@pytest.fixture
def redis_server(start):
    return start(RedisServer)


@pytest.fixture
def key_pair(tmp_path):
    """The files of a self-signed certificate for 127.0.0.1, and of its key."""
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = [need("openssl", "openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"]
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*request, *names, *files], check=True, capture_output=True)
    return certificate, key


@pytest.fixture
def tls_redis(start, key_pair):
    """Starts a Redis with a password. Returns it, its TLS port, and the certificate to trust."""

    def tls_redis(password):
        (certificate, key), port = key_pair, free_port()
        tls = ["--tls-port", port, "--tls-cert-file", certificate, "--tls-key-file", key]
        server = start(RedisServer, *tls, "--tls-auth-clients", "no", "--requirepass", password)
        return server, port, certificate

    return tls_redis


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    """The service under gunicorn, with its default settings, shared by a module's tests."""
    with Service(tmp_path_factory.mktemp("live")) as service:
        yield service
