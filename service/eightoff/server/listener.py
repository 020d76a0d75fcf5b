"""The socket that the service listens on, which outlives gunicorn's workers."""

import logging
import socket
import struct
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from wsgiref.types import WSGIApplication

from werkzeug.serving import BaseWSGIServer

STALL_SECONDS = 10

_LAST_CALLERS_AT_ONCE = 16


def bind(host: str, port: int) -> socket.socket:
    """It does not listen yet, so callers are refused until gunicorn starts."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    # Connections inherit these, so a client that stops halfway cannot keep a thread for good.
    for option in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
        listener.setsockopt(socket.SOL_SOCKET, option, struct.pack("ll", STALL_SECONDS, 0))
    listener.bind((host, port))
    return listener


def close(listener: socket.socket, app: WSGIApplication) -> None:
    """Stop listening, and answer those who connected while the workers were stopping.

    Closing alone would reset them. A proxy can send a refused request elsewhere, but not one that
    was let in, since that may have been carried out.
    """
    # Its log would show paths and queries.
    logging.getLogger("werkzeug").disabled = True
    host, port, *_ = listener.getsockname()
    server = BaseWSGIServer(host, port, app, fd=listener.fileno())
    server.server_close()
    callers = []
    with listener, suppress(BlockingIOError):
        listener.setblocking(False)
        while True:
            with suppress(ConnectionAbortedError):
                callers.append(listener.accept())

    def answer(connection: socket.socket, address: tuple[str, int]) -> None:
        with connection:
            connection.setblocking(True)
            server.finish_request(connection, address)

    with ThreadPoolExecutor(_LAST_CALLERS_AT_ONCE) as pool:
        for caller in callers:
            pool.submit(answer, *caller)
