"""What the shipped nginx refuses, and whom the service behind it charges."""

import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.deploy.nginx import Nginx
from tests.servers import Service, http, wait_until

pytestmark = pytest.mark.slow


def from_address(nginx, address, path="/deal"):
    source = (address, 0)
    with closing(HTTPConnection("127.0.0.1", nginx.port, 30, source)) as connection:
        connection.request("GET", path, headers={"X-Forwarded-For": "127.9.9.9"})
        return connection.getresponse()


def assert_only_this_address_is_refused(nginx):
    refused = http(f"{nginx.url}/variants")
    assert (refused.status, refused.json["code"]) == (429, "rate_limited")
    assert refused.headers["Content-Type"] == "application/problem+json"
    assert refused.headers["Retry-After"] == "2"
    assert http(f"{nginx.url}/scores", {}).status == 401
    assert from_address(nginx, "127.0.1.2").status == 200


def test_a_burst_is_refused(start, live):
    nginx = start(Nginx, live.port, edits=[("1000r/s", "1r/m"), ("burst=20000", "burst=2")])
    assert [http(f"{nginx.url}/variants").status for _ in range(3)] == [200] * 3
    assert_only_this_address_is_refused(nginx)


def test_too_many_unfinished_requests_are_refused(start, live):
    nginx = start(Nginx, live.port, edits=[("connections 1200", "connections 1")])
    with socket.create_connection(("127.0.0.1", nginx.port), timeout=30) as slow:
        head = (
            b"POST /deal HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n"
        )
        slow.sendall(head)
        assert b"100 Continue" in slow.recv(100)
        assert_only_this_address_is_refused(nginx)
    wait_until(lambda: http(f"{nginx.url}/variants").status == 200)


def test_visitors_behind_a_local_nginx_have_an_allowance_each(start):
    nginx = start(Nginx, start(Service, "--workers", "1", EIGHTOFF_RATE_LIMIT=1).port)
    wait_until(lambda: from_address(nginx, "127.0.1.1").status == 429)
    assert from_address(nginx, "127.0.1.2").status == 200
