"""The export format: NDJSON between a versioned header and a checksum.

Each line between them is `{"type": T, T: value}`. What is a player's follows them.
"""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from eightoff import jsontext
from eightoff.database.migrations import FORMAT
from eightoff.engine.user_text import quote
from eightoff.site.archive.schemas import LINES, Item, load
from eightoff.site.errors import BadArchive

NAME = "eightoff-scores"


def write(items: Iterable[Item]) -> Iterator[bytes]:
    """The first item is the `header`."""
    checksum, items = hashlib.sha256(), iter(items)
    yield _line({"type": "header", "format": NAME} | next(items)[1])
    for kind, value in items:
        line = {"type": kind, kind: value}
        checksum.update(_canonical(line))
        yield _line(line)
    yield _line({"type": "end", "sha256": checksum.hexdigest()})


def read(texts: Iterable[str]) -> Iterator[Item]:
    """Each line's type and checked value. Nothing can be trusted until the last has been read."""
    lines = ((number, _parse(number, text)) for number, text in enumerate(texts, 1) if text.strip())
    yield "header", _read_header(next(lines, (0, None))[1])
    checksum = hashlib.sha256()
    for number, line in lines:
        if line.get("type") == "end":
            if line != {"type": "end", "sha256": checksum.hexdigest()}:
                raise BadArchive("The checksum is wrong: a line was changed, lost or added.")
            if next(lines, None):
                raise BadArchive(f"There is more after the export's end on line {number}.")
            return
        checksum.update(_canonical(line))
        yield _load(number, line)
    raise BadArchive("The export is cut short: its last line, with the checksum, is missing.")


def _line(line: dict[str, Any]) -> bytes:
    return orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)


def _canonical(line: dict[str, Any]) -> bytes:
    """The checksum covers values, so a change of encoding, spacing or line ends is harmless."""
    return orjson.dumps(line, option=orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE)


def _parse(number: int, text: str) -> dict[str, Any]:
    try:
        line = jsontext.parse(text)
    except jsontext.BadJson:
        line = None
    if not isinstance(line, dict):
        raise BadArchive(f"Line {number} is not a JSON object: it is damaged or cut short.")
    return line


def _read_header(header: dict[str, Any] | None) -> dict[str, Any]:
    if header is None:
        raise BadArchive("The input is empty.")
    if header.get("type") != "header" or header.get("format") != NAME:
        raise BadArchive("This does not begin with the header that `eightoff export` writes.")
    if header.get("version") not in range(1, FORMAT + 1):
        raise BadArchive(
            f"This export has version {quote(header.get('version'))}, "
            f"and this release reads up to version {FORMAT}."
        )
    return header


def _load(number: int, line: dict[str, Any]) -> Item:
    kind = str(line.get("type"))
    if kind not in LINES or line.keys() != {"type", kind}:
        raise BadArchive(f"Line {number} is no kind of line that an export has.")
    return load(kind, line[kind], f"Line {number}")
