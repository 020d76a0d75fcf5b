"""When a request arrived, which may be well before a thread was free to take it up."""

import socket
import struct
import sys
from contextlib import suppress

from flask import request

from eightoff.site import clock

_MS_SINCE_LAST_DATA = struct.Struct("52xI")
"""`tcpi_last_data_recv`, in Linux's `struct tcp_info`."""
_TICK_MS = 10
"""The kernel counts in ticks, and no request may seem to have come before it did."""


def arrived() -> clock.Instant:
    """Call it once the body is read. It goes by the last byte, so sending part early gains nothing.

    Only Linux can tell, and only if the WSGI server shows its socket. Elsewhere it is now.
    """
    now, environ = clock.now(), request.environ
    # Werkzeug's server answers those who connected while gunicorn was stopping.
    connection = environ.get("gunicorn.socket") or environ.get("werkzeug.socket")
    if sys.platform == "linux" and connection:
        with suppress(OSError):
            info = connection.getsockopt(socket.SOL_TCP, socket.TCP_INFO, _MS_SINCE_LAST_DATA.size)
            waited_ms: int = _MS_SINCE_LAST_DATA.unpack(info)[0]
            return now - max(0, waited_ms - _TICK_MS) * clock.MILLISECOND
    return now
