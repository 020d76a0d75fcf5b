"""docker-compose.yml, and the same nginx, stores and gunicorn set-up run without Docker."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from eightoff import Game, solve
from tests.commands import export, run
from tests.deploy.nginx import Nginx
from tests.programs import need
from tests.servers import RedisServer, Service, clean_env, free_port, http, wait_until

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SECRETS = {"EIGHTOFF_SECRET": "s" * 64, "REDIS_PASSWORD": "p" * 64, "POSTGRES_PASSWORD": "q" * 64}


def compose_config(**settings):
    command = [need("docker-compose", "docker-compose"), "--env-file", "/dev/null", "config"]
    env = {"PATH": clean_env()["PATH"]} | settings
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


def configured(**settings):
    done = compose_config(**settings)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    """With the .env that the manual has a new deployment write."""
    folder = tmp_path_factory.mktemp("compose")
    manual = (ROOT / "docs/operating.md").read_text()
    (recipe,) = re.findall(r"## Docker Compose\s+```sh\n(.*?)docker compose", manual, re.S)
    need("openssl", "openssl")
    subprocess.run(["sh", "-ec", recipe], cwd=folder, check=True)
    return configured(**dict(line.split("=") for line in (folder / ".env").read_text().split()))


def volumes(service):
    """What is mounted at each path."""
    return {volume["target"]: volume["source"] for volume in service["volumes"]}


def test_a_new_deployment_keeps_scores_in_postgres(services):
    assert services["scores"]["image"].startswith("postgres:")
    assert services["app"]["environment"]["EIGHTOFF_SCORES_URL"].startswith("postgresql://")
    assert volumes(services["scores"])["/var/lib/postgresql/data"] == "scores-postgres"


@pytest.mark.parametrize(
    "left_in_env", [{}, {"SCORES_STORE": "redis"}, {"SCORES_STORE": "postgres"}]
)
def test_postgres_does_not_start_while_the_scores_are_in_redis(tmp_path, left_in_env):
    def starts(**settings):
        scores = configured(**SECRETS, **left_in_env, **settings)["scores"]
        shell, guard, folder, _ = scores["entrypoint"]
        assert volumes(scores)[folder] == "scores"
        command = [shell, volumes(scores)[guard], tmp_path, "echo", "started"]
        env = clean_env(**scores["environment"])
        done = subprocess.run(command, env=env, capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (0, "started\n") or "CHANGELOG.md" in done.stderr
        return done.returncode == 0

    (tmp_path / "lost+found").mkdir()
    assert starts()
    (tmp_path / "appendonlydir").mkdir()
    assert not starts()
    assert not starts(SCORES_MOVED_TO="redis")
    assert starts(SCORES_MOVED_TO="postgres")


def test_the_old_volume_can_be_served_and_imported(start, postgres_settings, tmp_path):
    (volume := tmp_path / "volume").mkdir()
    shutil.copy(ROOT / "tests/site/formats/2/dump.rdb", volume)
    # Compose's Redis kept only an append-only file.
    earlier = start(RedisServer, "--dir", volume)
    wait_until(lambda: "Ready to accept" in earlier.log)
    earlier.client().config_set("appendonly", "yes")
    wait_until(lambda: "rewrite finished successfully" in earlier.log)
    earlier.kill()
    (volume / "dump.rdb").unlink()

    services = configured(**SECRETS, COMPOSE_PROFILES="upgrade")
    assert volumes(services["old-scores"]) == {"/data": "scores"}
    old = start(RedisServer, *services["old-scores"]["command"][1:], "--dir", volume)
    wait_until(lambda: "Ready to accept" in old.log)
    credentials, _ = services["app"]["environment"]["REDIS_URL"].split("@")
    result = run(postgres_settings, f"import {credentials}@127.0.0.1:{old.port}")
    assert result.exit_code == 0, result.output
    games = (ROOT / "tests/site/formats/2/export.ndjson").read_bytes().count(b'"type":"game"')
    assert export(postgres_settings).count(b'"type":"game"') == games > 0


def test_only_nginx_is_published_and_everything_is_checked(services):
    assert [name for name, service in services.items() if "ports" in service] == ["nginx"]
    assert [name for name, service in services.items() if "healthcheck" not in service] == ["app"]
    assert all("max-size" in service["logging"]["options"] for service in services.values())


@pytest.fixture(scope="module")
def prefixed(tmp_path_factory):
    with Service(tmp_path_factory.mktemp("sol"), "--workers", "1", SCRIPT_NAME="/sol") as service:
        yield service


def test_metrics_stay_hidden_under_a_path_prefix(start, prefixed):
    url = start(Nginx, prefixed.port).url
    assert http(f"{url}/sol/health").status == prefixed.call("/metrics").status == 200
    for path in ("/sol/metrics", "/sol/metrics/", "/sol/metric%73", "/solmetrics", "/health"):
        assert http(url + path).json["code"] == "not_found", path


def test_the_images_health_check_ignores_a_proxy_and_heeds_a_prefix(live, prefixed):
    (command,) = re.findall(r"HEALTHCHECK .*\n +CMD (.*)", (ROOT / "Dockerfile").read_text())
    proxy = f"http://127.0.0.1:{free_port()}"
    env = clean_env(HTTP_PROXY=proxy, http_proxy=proxy, NO_PROXY="", no_proxy="")

    def check(port, **settings):
        python = [sys.executable, *json.loads(command.replace("8000", str(port)))[1:]]
        return subprocess.run(python, env=env | settings, capture_output=True).returncode

    assert (check(live.port), check(free_port())) == (0, 1)
    assert check(prefixed.port, SCRIPT_NAME="/sol") == 0


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(missing):
    given = {name: value for name, value in SECRETS.items() if name != missing}
    done = compose_config(**given)
    assert done.returncode
    assert missing in done.stderr


@pytest.fixture
def stack(start, services, postgres_settings, shared_postgres):
    """nginx's address, and the two replicas behind it."""
    env = dict(services["app"]["environment"])
    config = volumes(services["cache"])["/etc/redis.conf"]
    cache = start(RedisServer, *services["cache"]["command"][2:], config=config)
    env["REDIS_URL"] = env["REDIS_URL"].replace("cache:6379", f"127.0.0.1:{cache.port}")
    scores = services["scores"]["environment"]
    user = "postgresql://{POSTGRES_USER}:{POSTGRES_PASSWORD}".format(**scores)
    # The image names the database after its user.
    assert env["EIGHTOFF_SCORES_URL"] == f"{user}@scores/{scores['POSTGRES_USER']}"
    env["EIGHTOFF_SCORES_URL"] = f"{user}@127.0.0.1:{shared_postgres.port}/postgres"
    options = [*services["app"]["command"][1:], "--host", "127.0.0.1"]
    replicas = [start(Service, *options, **env) for _ in range(2)]
    return start(Nginx, *(replica.port for replica in replicas)).url, replicas


def test_a_ranked_game_survives_a_killed_replica(stack):
    url, replicas = stack
    assert http(f"{url}/health").json["status"] == "ok"
    token = http(f"{url}/players", {"name": "Bot one", "kind": "bot"}).json["token"]
    ticket = http(f"{url}/games", {"deal": 2026}, token=token).json["ticket"]
    history = []
    for index, move in enumerate(solve(Game(2026).board, "shortest").line):
        if index == 40:
            assert all('"route":"/move"' in replica.log for replica in replicas)
            replicas[0].kill()
        history = http(f"{url}/move", {"deal": 2026, "history": history, "move": move}).json[
            "history"
        ]
    assert http(f"{url}/scores", {"ticket": ticket, "history": history}, token=token).status == 201
    board = http(f"{url}/leaderboard?deal=2026&by=moves&kind=bot").json
    assert [entry["value"] for entry in board["entries"]] == [72]

    replicas[1].kill()
    down = http(f"{url}/deal")
    assert (down.status, down.json["code"], down.headers["Retry-After"]) == (
        503,
        "unavailable",
        "2",
    )


def test_nginx_refuses_with_problem_details_and_names_the_client(stack):
    url, replicas = stack
    for reply, code in (
        (http(f"{url}/deal", b" " * (2 * 2**20 + 1)), "too_large"),
        (http(f"{url}/deal?history={'8e,' * 3000}"), "too_large"),
        (http(f"{url}/metrics"), "not_found"),
        (http(f"{url}/players/%"), "bad_request"),
        (http(f"{url}/deal", method="TRACE"), "bad_request"),
    ):
        assert (reply.json["code"], reply.json["status"]) == (code, reply.status)
        assert reply.headers["Content-Type"] == "application/problem+json"
        assert reply.headers["Cache-Control"] == "no-store"
    request_id = http(f"{url}/variants", headers={"X-Forwarded-For": "127.9.9.9"}).headers[
        "X-Request-ID"
    ]
    lines = [
        line for replica in replicas for line in replica.log.splitlines() if request_id in line
    ]
    assert [json.loads(line)["client"] for line in lines] == ["127.0.0.1"]
