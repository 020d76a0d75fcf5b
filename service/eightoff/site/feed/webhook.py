"""One delivery, signed as Standard Webhooks specifies."""

import asyncio
import base64
import datetime as dt
import logging
import ssl
import time
from contextlib import suppress
from http import HTTPStatus

import httpx
import orjson
import standardwebhooks
from werkzeug.http import parse_date

import eightoff
from eightoff.settings import Settings, SettingsError
from eightoff.site.feed.events import Event

DEADLINE_SECONDS = 15
LEAST_KEY_BYTES = 24

log = logging.getLogger(__name__)

# At INFO, httpx logs the URL of each request.
logging.getLogger("httpx").setLevel(logging.WARNING)


class NotDelivered(Exception):
    """The message never shows the URL, which may hold a secret."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class Webhook:
    """The operator's receiver. Events go to its URL only: by no redirect, and through no proxy."""

    def __init__(self, settings: Settings) -> None:
        if not settings.webhook_url or not settings.webhook_secret:
            raise SettingsError("Set both EIGHTOFF_WEBHOOK_URL and EIGHTOFF_WEBHOOK_SECRET.")
        self._url = _read_url(settings.webhook_url)
        self._signer = standardwebhooks.Webhook(_read_key(settings.webhook_secret))
        # The system's certificates, among which an operator's own authority is, not httpx's.
        self._tls = ssl.create_default_context()

    async def deliver(self, event: Event) -> None:
        try:
            # httpx's own time-outs start again with each byte that arrives.
            async with asyncio.timeout(DEADLINE_SECONDS):
                reply = await self._post(event)
        except TimeoutError:
            raise NotDelivered(f"no answer in {DEADLINE_SECONDS} s") from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
            raise NotDelivered(_cause(error)) from None
        if reply.status_code == HTTPStatus.GONE:
            log.warning(
                "The receiver answered 410 Gone, so it wants no more events. They are kept: "
                "stop the relay, or change EIGHTOFF_WEBHOOK_URL."
            )
        if not reply.is_success:
            wait = _seconds_asked(reply.headers.get("Retry-After", ""))
            raise NotDelivered(f"HTTP {reply.status_code}", wait)

    async def _post(self, event: Event) -> httpx.Response:
        """The reply's status and headers. Its body, which could be endless, is never read."""
        body, now = orjson.dumps(event), dt.datetime.now(dt.UTC)
        headers = {
            "Content-Type": "application/json",
            "User-Agent": f"eightoff/{eightoff.__version__}",
            "webhook-id": event["id"],
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(event["id"], now, body),
        }
        async with (
            httpx.AsyncClient(verify=self._tls, trust_env=False, timeout=None) as client,
            client.stream("POST", self._url, content=body, headers=headers) as reply,
        ):
            return reply


def _cause(error: BaseException) -> str:
    """The system's name for a failure, if it has one: to httpx, most are a `ConnectError`."""
    link: BaseException | None = error
    while link and not (isinstance(link, OSError) and link.errno):
        link = link.__cause__ or link.__context__
    return type(link or error).__name__


def _seconds_asked(retry_after: str) -> float:
    """The header holds seconds or a date. Anything else asks for no wait."""
    if retry_after.isdecimal():
        return float(retry_after)
    with suppress(OverflowError):
        if date := parse_date(retry_after):
            return max(0, date.timestamp() - time.time())
    return 0


def _read_url(url: str) -> httpx.URL:
    try:
        return httpx.URL(url.strip())
    except (httpx.InvalidURL, UnicodeError):
        raise SettingsError("EIGHTOFF_WEBHOOK_URL has a bad host or character in it.") from None


def _read_key(secret: str) -> bytes:
    """Read here because standardwebhooks skips what is not base64, and signs with the rest."""
    text = secret.removeprefix("whsec_").rstrip("=")
    try:
        key = base64.b64decode(text + "=" * (-len(text) % 4), validate=True)
    except ValueError:
        key = b""
    advice = "`echo whsec_$(openssl rand -base64 32)` makes a good one."
    if not key:
        raise SettingsError(f"EIGHTOFF_WEBHOOK_SECRET must be whsec_ and then base64: {advice}")
    if len(key) < LEAST_KEY_BYTES:
        log.warning(
            "The key in EIGHTOFF_WEBHOOK_SECRET is shorter than the standard's %d bytes: %s",
            LEAST_KEY_BYTES,
            advice,
        )
    return key
