"""What proxies, caches and other sites see: CORS, cache headers, path prefixes and frames."""

import sys
from http.client import HTTPConnection

import pytest
import yaml

from eightoff.settings import Settings, SettingsError
from tests.servers import Process, Service, clean_env, free_port, http

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("path", ["/variants", "/nowhere", "/scores"])
def test_cors_is_open_on_every_route(client, path):
    headers = client.get(path, headers={"Origin": "https://example.com"}).headers
    assert headers["Access-Control-Allow-Origin"] == "*"
    assert "Retry-After" in headers["Access-Control-Expose-Headers"]


def test_cors_can_be_narrowed(make_client):
    client = make_client(cors_origins=("https://example.com",))
    asked = {"Access-Control-Request-Method": "POST"}
    reply = client.options("/scores", headers=asked | {"Origin": "https://example.com"})
    assert reply.status_code == 200
    assert reply.headers["Access-Control-Allow-Origin"] == "https://example.com"
    assert "Authorization" in reply.headers["Access-Control-Allow-Headers"]
    assert "PUT" in reply.headers["Access-Control-Allow-Methods"]
    other = client.options("/scores", headers=asked | {"Origin": "https://example.org"})
    assert "Access-Control-Allow-Origin" not in other.headers


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("https://Example.com:443/", "https://example.com"),
        ("http://example.com:80", "http://example.com"),
        ("http://example.com:443", "http://example.com:443"),
        ("https://example.com:4430", "https://example.com:4430"),
        ("https://[::1]:443", "https://[::1]"),
    ],
)
def test_an_origin_matches_as_a_browser_sends_it(make_client, written, sent):
    origins = Settings.from_env({"EIGHTOFF_CORS_ORIGINS": written}).cors_origins
    reply = make_client(cors_origins=origins).get("/variants", headers={"Origin": sent})
    assert reply.headers["Access-Control-Allow-Origin"] == sent


@pytest.mark.parametrize(
    "path", ["/nowhere", "/static/none.js", "/deal?deal=0", "/move", "/scores"]
)
def test_no_error_is_cached(client, path):
    reply = client.get(path)
    assert (reply.status_code // 100, reply.headers["Cache-Control"]) == (4, "no-store")


@pytest.mark.parametrize("path", ["/deal?deal=1", "/openapi.yaml", "/", "/static/icon.svg"])
def test_a_failed_if_match_is_a_problem(client, path):
    reply = client.get(path, headers={"If-Match": '"another"'})
    assert (reply.status_code, reply.json["code"]) == (412, "precondition_failed")
    assert reply.headers["Cache-Control"] == "no-store"
    with (
        client.get(path) as first,
        client.get(path, headers={"If-Match": first.headers["ETag"]}) as second,
    ):
        assert second.status_code == 200


def test_a_path_prefix_without_its_slash_leads_to_the_page(start):
    service = start(Service, "--workers", "1", SCRIPT_NAME="/sol")
    for query in ("", "?deal=5&variant=freecell"):
        connection = HTTPConnection("127.0.0.1", service.port, timeout=30)
        connection.request("GET", f"/sol{query}")
        reply = connection.getresponse()
        assert (reply.status, reply.headers["Location"]) == (308, f"/sol/{query}")
        connection.close()
    assert [service.call(path).status for path in ("/", "/static/icon.svg")] == [200, 200]


@pytest.mark.parametrize("written", ["/sol", "sol", "/sol/"])
def test_a_path_prefix_works_under_any_server(make_client, written):
    client = make_client(script_name=Settings.from_env({"SCRIPT_NAME": written}).script_name)
    assert client.get("/sol/variants").status_code == 200
    assert client.get("/variants", base_url="http://localhost/sol").status_code == 200
    assert {client.get(path).json["code"] for path in ("/variants", "/solvariants")} == {
        "not_found"
    }


def test_the_description_is_also_served_as_json(client):
    reply = client.get("/openapi.json")
    assert reply.json == yaml.safe_load(client.get("/openapi.yaml").data)
    again = client.get("/openapi.json", headers={"If-None-Match": reply.headers["ETag"]})
    assert again.status_code == 304


@pytest.mark.parametrize(
    ("setting", "allowed"),
    [
        ("", "'self'"),
        (
            "https://Example.com/, https://*.example.org",
            "'self' https://example.com https://*.example.org",
        ),
        ("'self' http://localhost:3000", "'self' http://localhost:3000"),
        ("*", "'self' *"),
    ],
)
def test_the_sites_that_may_embed_the_page(make_client, setting, allowed):
    sites = Settings.from_env({"EIGHTOFF_FRAME_ANCESTORS": setting}).frame_ancestors
    with make_client(frame_ancestors=sites).get("/") as page:
        assert page.headers["Content-Security-Policy"].endswith(f"; frame-ancestors {allowed}")


@pytest.mark.parametrize("setting", ["example.com", "https://example.com; script-src *"])
def test_only_sites_get_into_the_policy(setting):
    with pytest.raises(SettingsError, match="EIGHTOFF_FRAME_ANCESTORS"):
        Settings.from_env({"EIGHTOFF_FRAME_ANCESTORS": setting})


def test_a_plain_gunicorn_runs_the_app_factory(tmp_path):
    port = free_port()
    command = [sys.executable, "-m", "gunicorn", "--no-control-socket", "--preload"]
    command += ["--bind", f"127.0.0.1:{port}", "eightoff.api:create_app()"]
    env = clean_env(EIGHTOFF_DATA_DIR=tmp_path / "data", SCRIPT_NAME="/sol")
    with Process(command, port, tmp_path, env):
        reply = http(f"http://127.0.0.1:{port}/sol/players", {"name": "Player one"})
    assert (reply.status, int(reply.headers["RateLimit-Limit"])) == (201, Settings().rate_limit)
