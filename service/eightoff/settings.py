"""The operator's settings, read from the environment and checked once at start-up."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path
from redis import ConnectionPool

from eightoff.engine.user_text import quote, whole_number

REDIS_SCHEMES = ("redis://", "rediss://", "unix://")

_A_MINUTE = re.compile(r"\s*(?:/|per)\s*(?:m|min|minute)$")
_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://[a-z0-9.:\[\]_-]+")
_ANCESTOR = re.compile(r"\*|'self'|[a-z][a-z0-9+.-]*://(\*\.)?[a-z0-9.-]+(:(\d+|\*))?")
_DEFAULT_PORT = re.compile(r"^(http://.+):80$|^(https://.+):443$")


class SettingsError(ValueError):
    """A setting that cannot be used. The message is one line, and never shows a secret."""


@dataclass(frozen=True)
class Settings:
    """docs/operating.md describes each setting. Those that may hold a secret stay out of repr."""

    redis_url: str | None = field(default=None, repr=False)
    scores_url: str | None = field(default=None, repr=False)
    data_dir: Path = field(default_factory=lambda: user_data_path("eightoff"))
    secret: str | None = field(default=None, repr=False)
    api_keys: tuple[str, ...] = field(default=(), repr=False)
    signup_open: bool = True
    cors_origins: tuple[str, ...] = ("*",)
    webhook_url: str | None = field(default=None, repr=False)
    webhook_secret: str | None = field(default=None, repr=False)
    rate_limit: int | None = 36_000
    """Points a client may spend in a minute; None when limits are off."""
    proxies: int | None = None
    """None trusts a peer on this machine as one proxy, and no other."""
    searches: int | None = None
    """Large searches in flight on this machine; None leaves it to the server's size."""
    searches_per_worker: int | None = None
    log_requests: bool = True
    operator_rate_limit: int | None = 600_000
    """The same as `rate_limit`, for each operator key. It is never less than that."""
    frame_ancestors: tuple[str, ...] = ()
    """The sites that may embed the page, besides the service's own."""
    script_name: str = ""
    storage_limit: int | None = 100_000_000
    """Bytes that a client may store in a day. It is off whenever `rate_limit` is."""

    def __post_init__(self) -> None:
        _refuse_redis(self.scores_url or "", "scores_url")

    @classmethod
    def from_env(cls, environ: Mapping[str, str] = os.environ) -> "Settings":
        # Compose files and .env files write an unset variable as an empty one.
        env = {name: value.strip() for name, value in environ.items() if value.strip()}
        default = cls()
        settings = cls(
            redis_url=_redis_url(env, "REDIS_URL"),
            scores_url=_scores_url(env, "EIGHTOFF_SCORES_URL"),
            data_dir=Path(env.get("EIGHTOFF_DATA_DIR", default.data_dir)).expanduser(),
            secret=env.get("EIGHTOFF_SECRET"),
            api_keys=_split(env.get("EIGHTOFF_API_KEYS", "")),
            signup_open=_choice(env, "EIGHTOFF_SIGNUP", "open", "closed"),
            cors_origins=_origins(env, "EIGHTOFF_CORS_ORIGINS", _ORIGIN) or default.cors_origins,
            frame_ancestors=_origins(env, "EIGHTOFF_FRAME_ANCESTORS", _ANCESTOR),
            webhook_url=_webhook_url(env.get("EIGHTOFF_WEBHOOK_URL")),
            webhook_secret=env.get("EIGHTOFF_WEBHOOK_SECRET"),
            rate_limit=_rate_limit(env, "EIGHTOFF_RATE_LIMIT", default.rate_limit),
            operator_rate_limit=_rate_limit(
                env, "EIGHTOFF_OPERATOR_RATE_LIMIT", default.operator_rate_limit
            ),
            storage_limit=_storage_limit(env, "EIGHTOFF_STORAGE_LIMIT", default.storage_limit),
            proxies=_count(env, "EIGHTOFF_PROXIES", least=0),
            script_name=f"/{env.get('SCRIPT_NAME', '').strip('/')}".rstrip("/"),
            searches=_count(env, "EIGHTOFF_SEARCHES", least=1),
            log_requests=_choice(env, "EIGHTOFF_LOG_REQUESTS", "on", "off"),
        )
        if settings.scores_url and not settings.secret:
            raise SettingsError(
                "EIGHTOFF_SECRET is required with EIGHTOFF_SCORES_URL, so that replicas sign alike."
            )
        return settings


def _split(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())


def _choice(env: Mapping[str, str], name: str, yes: str, no: str) -> bool:
    value = env.get(name, yes).lower()
    if value not in (yes, no):
        raise SettingsError(f"{name} must be {yes} or {no}, not {quote(value)}.")
    return value == yes


def _count(env: Mapping[str, str], name: str, least: int) -> int | None:
    if name not in env:
        return None
    if (number := whole_number(env[name], least, 999)) is None:
        raise SettingsError(f"{name} must be a number from {least} to 999, not {quote(env[name])}.")
    return number


def _rate_limit(env: Mapping[str, str], name: str, default: int | None) -> int | None:
    text = env.get(name, str(default))
    if text.lower() == "off":
        return None
    points = whole_number(_A_MINUTE.sub("", text.lower()).replace(",", ""), 1, 999_999_999)
    if points is None:
        raise SettingsError(
            f"{name} must be off, or points a minute such as {default}, not {quote(text)}."
        )
    return points


def _storage_limit(env: Mapping[str, str], name: str, default: int | None) -> int | None:
    if name not in env:
        return default
    if (text := env[name].lower()) == "off":
        return None
    if (megabytes := whole_number(text.removesuffix("mb").strip(), 1, 999_999)) is None:
        raise SettingsError(f"{name} must be off, or MB a day such as 100, not {quote(env[name])}.")
    return megabytes * 10**6


def _origins(env: Mapping[str, str], name: str, form: re.Pattern[str]) -> tuple[str, ...]:
    """As a browser writes them: in lower case, with no slash and no default port."""
    origins = [origin.lower().removesuffix("/") for origin in _split(env.get(name, ""))]
    for origin in origins:
        if not form.fullmatch(origin):
            raise SettingsError(
                f"{name} must be * or origins such as https://example.com, not {quote(origin)}."
            )
    return tuple(_DEFAULT_PORT.sub(r"\1\2", origin) for origin in origins)


def _refuse_redis(url: str, name: str) -> None:
    if url.startswith(REDIS_SCHEMES):
        raise SettingsError(
            f"{name} can no longer be a Redis: unset it for SQLite or give it a postgresql:// URL, "
            "keep EIGHTOFF_SECRET, and copy the scores over with `eightoff import redis://…`."
        )


def _scores_url(env: Mapping[str, str], name: str) -> str | None:
    if name not in env:
        return None
    _refuse_redis(env[name], name)
    if not env[name].startswith(("postgresql://", "postgres://")):
        raise SettingsError(f"{name} must be a postgresql:// URL, or be unset for SQLite.")
    # psycopg is slow to import, so only those who use it pay for it.
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        parts = {key: str(value) for key, value in conninfo_to_dict(env[name]).items()}
    except (ProgrammingError, UnicodeError):
        parts = None
    # An @ or a / in a password would put the rest of it in one of these, and so in the log.
    if (
        parts is None
        or "@" in parts.get("host", "") + parts.get("dbname", "")
        or not all(whole_number(port or "1", 1, 65535) for port in parts.get("port", "").split(","))
    ):
        raise SettingsError(
            f"{name} must be a postgresql:// URL with a valid port and options, "
            "and its password percent-encoded."
        )
    for option in ("sslrootcert", "sslcert", "sslkey", "passfile"):
        if (path := parts.get(option)) != "system":
            _check_readable(name, option, path)
    return env[name]


def _redis_url(env: Mapping[str, str], name: str) -> str | None:
    if name not in env:
        return None
    try:
        # Builds a connection without opening it, which also finds unknown options.
        pool = ConnectionPool.from_url(env[name])
        pool.make_connection()
    except Exception:
        raise SettingsError(
            f"{name} must be a redis://, rediss:// or unix:// URL with a valid port and options."
        ) from None
    for option in ("ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile"):
        _check_readable(name, option, pool.connection_kwargs.get(option))
    # redis-py takes any value, even False, for true.
    if "decode_responses" in pool.connection_kwargs:
        raise SettingsError(f"{name} must not have decode_responses: the service reads bytes.")
    return env[name]


def _check_readable(name: str, option: str, path: str | None) -> None:
    if path and not os.access(path, os.R_OK):
        raise SettingsError(f"{name} has {option}={quote(path)}, which cannot be read.")


def _webhook_url(url: str | None) -> str | None:
    if url is None:
        return None
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    except ValueError:
        pass
    raise SettingsError("EIGHTOFF_WEBHOOK_URL must be an http:// or https:// URL.")
