"""Real processes on loopback for tests and benchmarks: Redis, and the service under gunicorn."""

import fcntl
import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

EIGHTOFF = [sys.executable, "-m", "eightoff"]

_loopback = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def _unclaimed_ports():
    """Each is claimed by a lock on one byte of a file, which lasts as long as this process.

    They are below those that the system gives to outgoing connections.
    """
    with Path(tempfile.gettempdir(), f"eightoff-test-ports-{os.getuid()}").open("w") as claims:
        for port in range(20_000, 32_768):
            with suppress(OSError):
                fcntl.lockf(claims, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, port)
                with socket.socket() as probe:
                    probe.bind(("127.0.0.1", port))
                yield port


_ports, _choosing = _unclaimed_ports(), threading.Lock()


def free_port():
    """A port that no other test will get, even in another process."""
    with _choosing:
        return next(_ports)


def wait_until(condition, seconds=30):
    """Poll until `condition` gives something true, and return it."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still false after {seconds} s: {condition}")
        time.sleep(0.02)
    return result


def clean_env(**settings):
    """This process's environment, with the developer's own service settings replaced."""
    ours = ("EIGHTOFF_", "REDIS_URL", "PROMETHEUS_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {name: str(value) for name, value in settings.items()}


def shell_env(**settings):
    """As in a shell with this virtual environment active, and no proxy for loopback."""
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    return clean_env(**settings, no_proxy="127.0.0.1", PATH=path)


class Answer(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def http(url, body=None, *, method=None, headers=None, token=None):
    """One request; POST when there is a body, which is sent as JSON unless it is bytes."""
    headers = dict(headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    request = urllib.request.Request(url, data, headers, method=method)
    try:
        with _loopback.open(request, timeout=60) as reply:
            return Answer(reply.status, reply.headers, reply.read())
    except urllib.error.HTTPError as reply:
        return Answer(reply.code, reply.headers, reply.read())


class Process:
    """A server in a process group of its own, so that it can be ended by id with its children."""

    def __init__(self, command, port, folder, env=None):
        self.command, self.port, self.env = [str(part) for part in command], port, env
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log_path = self.folder / f"{port}.log"
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()

    @property
    def log(self):
        return self.log_path.read_text()

    def start(self):
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(
                self.command,
                stdout=log,
                stderr=log,
                env=self.env,
                cwd=self.folder,
                start_new_session=True,
            )
        try:
            wait_until(self._started)
        except BaseException:
            self.kill()
            raise
        return self

    def signal(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def kill(self):
        if self.process:
            self.signal(signal.SIGKILL)
            self.process.wait()
            self.process = None

    def ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def _started(self):
        assert self.process.poll() is None, self.log
        return self.ready()


class RedisServer(Process):
    def __init__(self, folder, *options, config=None):
        port = free_port()
        command = ["redis-server", *([config] if config else ["--save", ""])]
        super().__init__([*command, "--port", port, "--bind", "127.0.0.1"], port, folder)
        self.command += ["--dir", str(self.folder), *map(str, options)]
        self.url = f"redis://127.0.0.1:{port}"

    def client(self):
        import redis

        return redis.Redis.from_url(self.url)


class Service(Process):
    """`eightoff serve`, with its data in `folder` and no rate limit unless `settings` give one."""

    def __init__(self, folder, *options, command=EIGHTOFF, **settings):
        port = free_port()
        defaults = {"EIGHTOFF_DATA_DIR": Path(folder) / "data", "EIGHTOFF_RATE_LIMIT": "off"}
        env = clean_env(**defaults | settings, PROMETHEUS_MULTIPROC_DIR=folder)
        super().__init__([*command, "serve", "--port", port, *options], port, folder, env)
        self.url = f"http://127.0.0.1:{port}"

    def ready(self):
        return super().ready() and self.call("/health").status == 200

    @property
    def workers(self):
        """The id of every worker started so far."""
        return [int(pid) for pid in re.findall(r"Booting worker with pid: (\d+)", self.log)]

    def call(self, path, body=None, **options):
        return http(self.url + self.env.get("SCRIPT_NAME", "") + path, body, **options)

    def metric(self, series):
        found = re.search(
            rf"^{re.escape(series)} (\S+)$", self.call("/metrics").body.decode(), re.M
        )
        return found and float(found[1])
