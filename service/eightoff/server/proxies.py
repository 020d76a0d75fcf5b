"""What a proxy in front changes: the client's address, and where the service's paths begin."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.middleware.proxy_fix import ProxyFix

_LOOPBACK = ("127.", "::ffff:127.")


def behind_proxies(app: WSGIApplication, count: int | None) -> WSGIApplication:
    """Believe `count` proxies. With None, believe one, and only if it is on this machine."""
    if count == 0:
        return app
    forwarded = ProxyFix(app, x_for=count or 1, x_proto=count or 1)

    def choose(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        trusted = "HTTP_X_FORWARDED_FOR" in environ and _is_local(environ.get("REMOTE_ADDR", ""))
        return (forwarded if trusted else app)(environ, start_response)

    return forwarded if count else choose


def under_prefix(app: WSGIApplication, prefix: str, outside: WSGIApplication) -> WSGIApplication:
    """Serve `app` under a path prefix, unless the WSGI server has already taken one off."""
    mounted = DispatcherMiddleware(outside, {prefix: app})

    def choose(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return (app if environ.get("SCRIPT_NAME") else mounted)(environ, start_response)

    return choose if prefix else app


def _is_local(peer: str) -> bool:
    """A peer on a Unix socket has no address."""
    return peer in ("::1", "") or peer.startswith(_LOOPBACK)
