"""`eightoff relay`, against a receiver on loopback that checks every signature."""

import asyncio
import base64
import datetime as dt
import json
import signal
import ssl
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from click.testing import CliRunner
from standardwebhooks import Webhook

from eightoff.cli import main
from eightoff.settings import Settings
from eightoff.site.feed import webhook
from eightoff.site.feed.relay import back_off
from tests.ranked import environment
from tests.servers import EIGHTOFF, clean_env, free_port, wait_until

pytestmark = pytest.mark.slow

SECRET = "whsec_" + base64.b64encode(b"a signing key for these tests only").decode()

# Answers that never end: each goes on with a byte at a time.
ENDLESS_HEADER = b"HTTP/1.1 200 OK\r\nX-Slow: "
ENDLESS_BODY = b"HTTP/1.1 200 OK\r\n\r\n"


class Receiver:
    """Answers with `statuses`, and after them with 204. None hangs up without an answer."""

    def __init__(self, *statuses, secret=SECRET, headers=(), tls=None):
        self.secret, self.tls = secret, tls
        self.headers = {"Location": "/elsewhere"} | dict(headers)
        self.statuses, self.port = list(statuses), free_port()
        self.seen, self.accepted, self.requests = [], [], set()

    @property
    def url(self):
        scheme = "https" if self.tls else "http"
        return f"{scheme}://user:p%40ss@127.0.0.1:{self.port}/hook?key=hidden"

    def settings(self, store):
        ours = {"EIGHTOFF_WEBHOOK_URL": self.url, "EIGHTOFF_WEBHOOK_SECRET": self.secret}
        return environment(store) | ours

    def deliver(self):
        """Sends itself one event, as the relay would."""
        sender = webhook.Webhook(Settings(webhook_url=self.url, webhook_secret=self.secret))
        with self.listening():
            asyncio.run(sender.deliver({"id": "1"}))

    @contextmanager
    def listening(self):
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                event = Webhook(receiver.secret).verify(body, dict(self.headers))
                receiver.seen.append(self.headers["webhook-id"])
                receiver.requests.add((self.path, self.headers["Authorization"]))
                status = receiver.statuses.pop(0) if receiver.statuses else 204
                if status == 204:
                    receiver.accepted.append(event)
                if isinstance(status, bytes):
                    self.trickle(status)
                elif status:
                    self.send_response(status)
                    for name, value in receiver.headers.items():
                        self.send_header(name, value)
                    self.end_headers()

            def trickle(self, opening):
                with suppress(ConnectionError):
                    self.wfile.write(opening)
                    for _ in range(1000):
                        time.sleep(0.02)
                        self.wfile.write(b"a")

        with HTTPServer(("127.0.0.1", self.port), Handler) as server:
            if self.tls:
                server.socket = self.tls.wrap_socket(server.socket, server_side=True)
            threading.Thread(target=server.serve_forever, args=(0.02,)).start()
            try:
                yield
            finally:
                server.shutdown()


@contextmanager
def relay(settings, log):
    with log.open("ab") as errors:
        process = subprocess.Popen([*EIGHTOFF, "relay"], env=clean_env(**settings), stderr=errors)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def test_every_event_arrives_in_order_through_failures(site, store_settings, tmp_path):
    receiver, log = Receiver(204, 500, 204, None, 204, 307), tmp_path / "relay.log"
    player = site.sign_up("Zoë 🂡")
    scores = [site.win(player, deal) for deal in (1, 2, 3)]
    with relay(receiver.settings(store_settings), log) as process:
        wait_until(lambda: "ConnectionRefusedError" in log.read_text())
        with receiver.listening():
            wait_until(lambda: len(receiver.accepted) == 3)
            site.delete(f"/scores/{scores[0]['id']}")
            wait_until(lambda: "Delivered score.deleted" in log.read_text())
        process.kill()
    site.delete(f"/players/{player.id}?erase=false")
    with receiver.listening(), relay(receiver.settings(store_settings), log) as process:
        wait_until(lambda: len(receiver.accepted) == 5)
        process.send_signal(signal.SIGTERM)
        assert process.wait(30) == 0
    assert receiver.accepted == site.feed()
    assert [int(event_id[:12]) for event_id in receiver.seen] == [1, 2, 2, 3, 3, 4, 4, 5]
    login = base64.b64encode(b"user:p@ss").decode()
    assert receiver.requests == {("/hook?key=hidden", f"Basic {login}")}
    assert all(json.loads(line)["message"] for line in log.read_text().splitlines())
    assert not any(secret in log.read_text() for secret in (SECRET[6:], "hidden", "p%40ss"))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_a_delivery_and_loses_nothing(sqlite_site, sqlite_settings, tmp_path, number):
    receiver, log = Receiver(ENDLESS_HEADER), tmp_path / "relay.log"
    settings = receiver.settings(sqlite_settings)
    sqlite_site.win(sqlite_site.sign_up(), 1)
    with receiver.listening():
        with relay(settings, log) as process:
            wait_until(lambda: receiver.seen)
            process.send_signal(number)
            assert process.wait(30) == 0
        assert log.read_text() == "", "the delivery ran on to its deadline"
        CliRunner(env=settings).invoke(main, ["relay", "--once"])
    assert receiver.accepted == sqlite_site.feed()


def test_a_trickling_receiver_cannot_stretch_the_deadline(monkeypatch):
    monkeypatch.setattr(webhook, "DEADLINE_SECONDS", 0.3)
    with pytest.raises(webhook.NotDelivered, match="no answer in"):
        Receiver(ENDLESS_HEADER).deliver()


def test_the_body_of_an_answer_is_not_waited_for():
    receiver = Receiver(ENDLESS_BODY)
    receiver.deliver()
    assert receiver.seen == ["1"]


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("120", 120),
        ("9" * 5000, float("inf")),
        ("Mon, 01 Jun 2026 12:02:00 GMT", 120),
        ("Monday, 01-Jun-26 12:02:00 GMT", 120),
        ("Mon Jun  1 12:02:00 2026", 120),
        ("Mon, 01 Jun 2026 11:00:00 GMT", 0),
        ("Mon, 01 Jun 99999999999999999999 12:02:00 GMT", 0),
        ("-5", 0),
        ("soon", 0),
    ],
    ids=lambda value: str(value)[:32],
)
def test_retry_after_is_seconds_or_a_date(monkeypatch, header, seconds):
    noon = dt.datetime(2026, 6, 1, 12, tzinfo=dt.UTC)
    monkeypatch.setattr(time, "time", noon.timestamp)
    with pytest.raises(webhook.NotDelivered, match="HTTP 429") as failure:
        Receiver(429, headers={"Retry-After": header}).deliver()
    assert failure.value.retry_after == seconds


@pytest.mark.parametrize("status", [404, 410])
def test_gone_is_warned_of(caplog, status):
    with pytest.raises(webhook.NotDelivered, match=f"HTTP {status}"):
        Receiver(status).deliver()
    assert ("wants no more events" in caplog.text) == (status == 410)


@pytest.mark.parametrize("padding", ["=", ""])
@pytest.mark.parametrize("size", [23, 24, 25])
def test_any_key_signs_and_a_short_one_is_warned_of(caplog, size, padding):
    receiver = Receiver(
        secret="whsec_" + base64.b64encode(b"k" * size).decode().replace("=", padding)
    )
    receiver.deliver()
    assert receiver.accepted == [{"id": "1"}]
    assert ("shorter than the standard's 24 bytes" in caplog.text) == (size < 24)


def test_proxy_variables_are_ignored(monkeypatch):
    for name in ("http_proxy", "all_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("no_proxy", "")
    receiver = Receiver()
    receiver.deliver()
    assert receiver.accepted == [{"id": "1"}]


def test_https_trusts_the_certificates_that_the_system_does(monkeypatch, key_pair):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(*key_pair)
    with pytest.raises(webhook.NotDelivered, match=r"^SSLCertVerificationError$"):
        Receiver(tls=tls).deliver()
    monkeypatch.setenv("SSL_CERT_FILE", str(key_pair[0]))
    receiver = Receiver(tls=tls)
    receiver.deliver()
    assert receiver.accepted == [{"id": "1"}]


def test_once_stops_at_a_failure_and_resumes_there(sqlite_site, sqlite_settings):
    receiver, player = Receiver(204, 503), sqlite_site.sign_up()
    for deal in (1, 2):
        sqlite_site.win(player, deal)
    with receiver.listening():
        runner = CliRunner(env=receiver.settings(sqlite_settings))
        codes = [runner.invoke(main, ["relay", "--once"]).exit_code for _ in range(3)]
    assert (codes, receiver.accepted) == ([1, 0, 0], sqlite_site.feed())


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("EIGHTOFF_WEBHOOK_URL", ""),
        ("EIGHTOFF_WEBHOOK_SECRET", ""),
        ("EIGHTOFF_WEBHOOK_SECRET", "not base64!"),
        ("EIGHTOFF_WEBHOOK_SECRET", "whsec_"),
        ("EIGHTOFF_WEBHOOK_URL", "http://127.0.0.1/\x7fnot base64!"),
    ],
)
def test_bad_settings(sqlite_settings, name, value):
    env = Receiver().settings(sqlite_settings) | {name: value}
    result = CliRunner(env=env).invoke(main, ["relay", "--once"])
    assert (result.exit_code, name in result.output) == (1, True)
    assert "not base64!" not in result.output


def test_back_off_doubles_to_a_limit_and_heeds_retry_after():
    waits = [back_off(failures, 0) for failures in range(1, 11)]
    assert waits == sorted(waits)
    assert waits[-1] > 300 * waits[0]
    assert (back_off(10_000, 0), back_off(1, 60), back_off(1, 10**6)) == (300, 60, 300)
