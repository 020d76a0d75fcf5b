"""Bytes to text, for every file that a command reads."""

import io
from typing import IO, TextIO

from eightoff.engine.errors import GameError

NOT_UTF8 = "This is not UTF-8 text. Save it as UTF-8, and try again."


def as_text(file: IO[bytes]) -> TextIO:
    return io.TextIOWrapper(file, "utf-8-sig")


def decode(raw: bytes) -> str:
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise GameError(NOT_UTF8) from None
