"""gunicorn itself: starting, stopping, shedding, and what never reaches Flask."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse

import pytest

from eightoff.site import clock
from tests.games import wandering
from tests.ranked import Site, line, ok
from tests.servers import EIGHTOFF, Service, clean_env, free_port, wait_until


def large_search(deal):
    return f"/solve?variant=freecell&goal=shortest&max_nodes=2000000&deal={deal}"


def connect(service):
    return socket.create_connection(("127.0.0.1", service.port), timeout=30)


def read_reply(connection):
    reply = HTTPResponse(connection)
    reply.begin()
    return reply.status, json.loads(reply.read())


@pytest.mark.slow
@pytest.mark.parametrize("threads", [1, 4])
def test_sigterm_finishes_the_request_in_flight(start, threads):
    service = start(Service, "--workers", "1", "--threads", threads)
    body = b'{"deal": 1, "move": "8e"}'
    head = b"POST /move HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n"
    with connect(service) as connection:
        connection.sendall(head % len(body))
        assert b"100 Continue" in connection.recv(100)
        service.process.terminate()
        wait_until(lambda: "Handling signal: term" in service.log)
        connection.sendall(body)
        assert read_reply(connection)[1]["history"] == ["8e"]
    assert service.process.wait(30) == 0
    assert not list(service.folder.glob("eightoff-metrics-*"))


@pytest.mark.slow
@pytest.mark.parametrize("threads", [1, 4])
def test_a_stopping_service_answers_or_refuses_every_connection(start, threads):
    service = start(Service, "--workers", "1", "--threads", threads)
    (worker,) = service.workers
    os.kill(worker, signal.SIGSTOP)
    with connect(service) as first, connect(service) as second, connect(service) as third:
        for waiting in (first, second, third):
            waiting.sendall(b"GET /variants HTTP/1.1\r\nHost: x\r\n\r\n")
        service.process.terminate()
        os.kill(worker, signal.SIGTERM)
        wait_until(lambda: "Handling signal: term" in service.log)
        os.kill(worker, signal.SIGCONT)
        assert [read_reply(waiting)[0] for waiting in (first, second, third)] == [200] * 3


@pytest.mark.slow
def test_a_caller_is_answered_while_the_last_request_is_finished(start):
    service = start(Service, "--workers", "1", SCRIPT_NAME="/sol")
    head = b"POST /sol/deal HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n"
    with connect(service) as slow:
        slow.sendall(head + b"Expect: 100-continue\r\n\r\n")
        assert b"100 Continue" in slow.recv(100)
        os.kill(service.workers[0], signal.SIGTERM)
        service.process.terminate()
        wait_until(lambda: "Handling signal: term" in service.log)
        with connect(service) as late:
            late.sendall(head + b"\r\n{}")
            slow.sendall(b"{}")
            assert [read_reply(slow)[0], read_reply(late)[0]] == [200, 200]
    assert service.process.wait(30) == 0
    assert "/sol" not in service.log


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells when a request arrived")
def test_a_win_sent_to_a_stopping_service_is_timed_from_its_arrival(start):
    service = start(Service, "--workers", "1")
    site, (worker,) = Site(service.call), service.workers
    bot = site.sign_up(kind="bot")
    win = json.dumps({"ticket": ok(site.open(bot))["ticket"], "history": line(1)})
    os.kill(worker, signal.SIGSTOP)
    service.process.terminate()
    wait_until(lambda: "Handling signal: term" in service.log)
    with closing(HTTPConnection("127.0.0.1", service.port, timeout=30)) as late:
        late.request("POST", "/scores", win, {"Authorization": f"Bearer {bot.token}"})
        time.sleep(1)
        taken_up_after = clock.as_text(clock.now())
        os.kill(worker, signal.SIGKILL)
        assert json.load(late.getresponse())["at"] < taken_up_after


@pytest.mark.slow
def test_clients_that_stall_mid_request_are_dropped(start):
    services = [start(Service, "--workers", "1", "--threads", threads) for threads in (4, 4, 1)]
    head = b"POST /deal HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n"
    with ExitStack() as held_open:
        stalled = [held_open.enter_context(connect(service)) for service in services]
        for client, sent in zip(stalled, (head, head + b"\r\n{", head), strict=True):
            client.sendall(sent)
        assert [stalled[0].recv(1), read_reply(stalled[1])[0], stalled[2].recv(1)] == [
            b"",
            400,
            b"",
        ]
    assert {service.call("/variants").status for service in services} == {200}
    assert not any('"level":"error"' in service.log for service in services)


@pytest.mark.slow
def test_many_connections_do_not_run_a_worker_out_of_files(start):
    few_files = ["sh", "-c", 'ulimit -Sn 64 && exec "$@"', "sh", *EIGHTOFF]
    service = start(Service, "--workers", "1", command=few_files)
    with ExitStack() as held_open:
        for _ in range(100):
            client = held_open.enter_context(connect(service))
            client.sendall(b"GET /variants HTTP/1.1\r\nHost: x\r\n\r\n")
            assert read_reply(client)[0] == 200
    assert len(service.workers) == 1


@pytest.mark.slow
def test_a_killed_worker_is_replaced_and_its_counts_are_kept(start):
    service = start(Service, "--workers", "2")
    series = 'eightoff_requests_total{method="GET",route="/deal",status="200"}'
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(service.call, ["/deal?deal=1"] * 40))
    wait_until(lambda: len(service.workers) == 2)
    for pid in service.workers:
        os.kill(pid, signal.SIGKILL)
    wait_until(lambda: len(service.workers) == 4)
    assert service.call("/deal?deal=1").status == 200
    assert service.metric(series) == 41
    assert service.metric('eightoff_request_seconds_count{route="/deal"}') == 41


@pytest.mark.slow
@pytest.mark.parametrize("size", [("2", "1"), ("1", "4")])
def test_excess_searches_are_shed_while_play_and_hints_carry_on(start, size):
    service = start(Service, "--workers", size[0], "--threads", size[1], EIGHTOFF_SEARCHES="1")
    with ThreadPoolExecutor(3) as pool:
        searches = [pool.submit(service.call, large_search(deal)) for deal in (5, 37, 49)]
        wait_until(lambda: any(search.done() for search in searches))
        assert service.call("/move", {"deal": 1, "move": "8e"}).status == 200
        assert service.call("/hint?deal=2026").status == 200
    replies = sorted((search.result() for search in searches), key=lambda reply: reply.status)
    assert [reply.status for reply in replies] == [200, 503, 503]
    assert (replies[1].json["code"], replies[1].headers["Retry-After"]) == ("unavailable", "2")
    assert service.metric("eightoff_searches_shed_total") == 2
    assert service.metric("eightoff_solver_nodes_total") > 1_000_000
    assert (
        service.call("/solve?deal=5&variant=freecell&goal=shortest&max_nodes=50000").status == 200
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("REDIS_URL", "http://:hunter2@127.0.0.1"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:port"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1?tls=yes"),
        ("REDIS_URL", "rediss://:hunter2@127.0.0.1?ssl_ca_certs=missing.pem"),
        ("REDIS_URL", "rediss://:hunter2@127.0.0.1?ssl_certfile=missing.pem"),
        ("EIGHTOFF_SCORES_URL", "redis://:hunter2@127.0.0.1"),
        ("EIGHTOFF_SIGNUP", "maybe"),
        ("EIGHTOFF_RATE_LIMIT", "lots"),
        ("EIGHTOFF_OPERATOR_RATE_LIMIT", "lots"),
        ("EIGHTOFF_STORAGE_LIMIT", "1 GB"),
        ("EIGHTOFF_PROXIES", "-1"),
        ("PROMETHEUS_MULTIPROC_DIR", "/dev/null/metrics"),
        ("EIGHTOFF_CORS_ORIGINS", "example.com"),
        ("EIGHTOFF_WEBHOOK_URL", "ftp://hunter2"),
        ("EIGHTOFF_DATA_DIR", "/dev/null/data"),
    ],
)
def test_a_bad_setting_stops_start_up_with_one_line(tmp_path, name, value):
    env = clean_env(**{"EIGHTOFF_DATA_DIR": tmp_path, name: value})
    command = [*EIGHTOFF, "serve", "--port", str(free_port())]
    run = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert (run.returncode, run.stderr.count("\n")) == (1, 1)
    assert name in run.stderr
    assert "hunter2" not in run.stderr


@pytest.mark.slow
def test_a_taken_port_stops_start_up_with_one_line(live):
    command = [*EIGHTOFF, "serve", "--port", str(live.port)]
    run = subprocess.run(command, env=live.env, capture_output=True, text=True, timeout=60)
    assert run.stderr == f"Error: Cannot listen on 127.0.0.1:{live.port}: Address already in use.\n"


@pytest.mark.slow
@pytest.mark.parametrize(("padding", "status"), [(0, 200), (2 * 2**20 - 12, 200), (2**23, 413)])
@pytest.mark.parametrize("chunked", [False, True])
def test_the_body_limit(live, padding, status, chunked):
    body = b'{"deal": 1}' + b" " * padding + b"\n"
    connection = HTTPConnection("127.0.0.1", live.port, timeout=30)
    connection.request("POST", "/deal", iter([body]) if chunked else body, {"Connection": "close"})
    reply = connection.getresponse()
    assert reply.status == status
    assert json.loads(reply.read()).get("limit") == (2 * 2**20 if status == 413 else None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("request_bytes", "code"),
    [
        (b"POST /deal HTTP/1.1\r\nHost: x\r\nContent-Length: 99999999999\r\n\r\n", "too_large"),
        (b"POST /deal HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n", "bad_json"),
    ],
    ids=["declared", "chunk"],
)
def test_a_malformed_body_gets_problem_details(live, request_bytes, code):
    with connect(live) as connection:
        connection.sendall(request_bytes)
        assert read_reply(connection)[1]["code"] == code


@pytest.mark.parametrize(
    ("request_bytes", "status"),
    [
        (b"GET /deal?history=hunter2" + b"8e," * 3000 + b" HTTP/1.1\r\nHost: x\r\n\r\n", 414),
        (b"GET /deal HTTP/1.1\r\nHost: x\r\nAuthorization Bearer hunter2\r\n\r\n", 400),
        (b"hunter2\r\n\r\n", 400),
    ],
    ids=["line", "header", "nonsense"],
)
def test_malformed_http_is_refused_and_never_logged(live, request_bytes, status):
    with connect(live) as connection:
        connection.sendall(request_bytes)
        assert connection.recv(12) == b"HTTP/1.1 %d" % status
    assert "hunter2" not in live.log


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 11\r\n\r\n",
        b"Content-Length: 11\r\n\r\n{}",
        b"Transfer-Encoding: chunked\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\nbad trailer\r\n\r\n",
    ],
)
def test_a_request_that_is_cut_short_changes_nothing(live, rest):
    token = live.call("/players", {"name": "Player one"}).json["token"]
    head = f"POST /games HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n"
    with connect(live) as connection:
        connection.sendall(head.encode() + rest)
        connection.shutdown(socket.SHUT_WR)
        assert read_reply(connection)[0] == 400
    assert live.call("/games", {"deal": 7}, token=token).status == 201


@pytest.mark.slow
def test_a_get_holds_a_thousand_moves(live):
    assert (
        live.call("/deal?deal=1&history=" + "%2C".join(wandering(1000))).json["move_count"] == 1000
    )


@pytest.mark.slow
def test_logs_are_json_lines_with_a_request_id(live):
    assert live.call("/variants", headers={"X-Request-ID": "a-1"}).headers["X-Request-ID"] == "a-1"
    made = live.call("/%0Aforged", headers={"X-Request-ID": '"x" y'}).headers["X-Request-ID"]
    entries = {entry.get("request_id"): entry for entry in map(json.loads, live.log.splitlines())}
    assert (entries["a-1"]["route"], entries["a-1"]["status"]) == ("/variants", 200)
    assert (entries[made]["route"], entries[made]["status"]) == ("unmatched", 404)
    assert "forged" not in live.log
