"""The puzzles that ship in the package.

A variant's table is tab-separated text, an `Entry` a line, compressed with bzip2.
"""

import bz2
import datetime as dt
import re
import secrets
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast, get_args

from eightoff.engine.variants import VARIANTS
from eightoff.puzzles.search import Kind
from eightoff.solver.catalog import DEALS

TABLES = Path(__file__).with_name("tables")
SPANS = {name: range(n * DEALS + 1, (n + 1) * DEALS + 1) for n, name in enumerate(VARIANTS, 1)}
"""Each variant has deals of its own, past those that are dealt as dailies or at random."""
SHORT_ID = re.compile(r"[sf]([0-9a-f]{5})")

_NEAR = 100
_DAILY_STRIDE = 7919
"""A prime, so it steps through a whole table. It keeps a deal's two puzzles months apart."""


class Entry(NamedTuple):
    """Lists are kept as words with spaces between. Moves leave out the automatic ones."""

    deal: int
    kind: Kind
    rating: int
    max_moves: int
    themes: str
    moves: str
    """What leads from the deal to the puzzle."""
    solution: str

    @property
    def id(self) -> str:
        return _id(self.kind, self.deal)


@cache
def table(variant: str) -> Mapping[str, Entry]:
    """By id, in the order of their deals."""
    with bz2.open(table_path(variant), "rt", encoding="ascii") as lines:
        entries = [_read(*line.rstrip("\n").split("\t")) for line in lines]
    return {entry.id: entry for entry in entries}


@cache
def first_ratings(variant: str) -> Mapping[str, int]:
    """The rating that each of the variant's puzzles starts with, by id."""
    return {entry.id: entry.rating for entry in table(variant).values()}


def variant_of(puzzle_id: str) -> str | None:
    """The variant whose table holds this id, if any does."""
    deal = int(match[1], 16) if (match := SHORT_ID.fullmatch(puzzle_id)) else 0
    return next((v for v, span in SPANS.items() if deal in span and puzzle_id in table(v)), None)


def ids_of_deal(deal: int) -> list[str]:
    """Those that its puzzles have, if it has any."""
    return [_id(kind, deal) for kind in get_args(Kind)]


def random_id(
    variant: str, kind: str | None = None, theme: str | None = None, rating: int | None = None
) -> str | None:
    """Any that fits. With a `rating`, one about as near to it by first rating as any is."""
    entries = [
        entry
        for entry in table(variant).values()
        if kind in (None, entry.kind) and (theme is None or theme in entry.themes)
    ]
    if entries and rating is not None:
        nearest = min(abs(entry.rating - rating) for entry in entries)
        entries = [entry for entry in entries if abs(entry.rating - rating) <= nearest + _NEAR]
    return secrets.choice(entries).id if entries else None


def daily_id(variant: str, date: dt.date) -> str:
    """The same on every server. None comes again until all have had their day."""
    ids = list(table(variant))
    return ids[date.toordinal() * _DAILY_STRIDE % len(ids)]


def table_path(variant: str) -> Path:
    return TABLES / f"{variant}.tsv.bz2"


def packed(entries: Iterable[Entry]) -> bytes:
    return bz2.compress("".join("\t".join(map(str, entry)) + "\n" for entry in entries).encode())


def _id(kind: Kind, deal: int) -> str:
    return f"{kind[0]}{deal:x}"


def _read(deal: str, kind: str, rating: str, max_moves: str, *words: str) -> Entry:
    return Entry(int(deal), cast(Kind, kind), int(rating), int(max_moves), *words)
