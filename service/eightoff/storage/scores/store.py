"""What a score store does. Redis and SQLite are held to it by one set of tests."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from eightoff.settings import SettingsError

FORMAT = 1
"""The version of everything stored. docs/leaderboards.md describes it."""

MAX_VALUE = 2**32 - 1
TIMEOUT_SECONDS = 2.0

Address = tuple[str, str]
"""A record's folder, and its name there. Either may be any text."""

StoreState = Literal["ok", "down"]


class StoreDown(Exception):
    """The store cannot answer now. A change that met this was made wholly or not at all."""


class Entry(NamedTuple):
    """A board keeps its entries in this tuple's order."""

    value: int
    """From 0 to `MAX_VALUE`."""
    tag: str
    """Printable ASCII."""

    def successor(self) -> "Entry":
        """The least entry that could follow this one."""
        return Entry(self.value, self.tag + " ")


START = Entry(0, "")


class Window(NamedTuple):
    """Some neighbouring entries, and enough counts to place them on their board."""

    entries: list[Entry]
    total: int
    below: int
    """How many of the board's entries have a smaller value than the first one here."""
    through: int
    """How many have a smaller value, or the same."""


@dataclass
class Change:
    """Writes that happen together. None stands for no record; a record is never empty."""

    expected: dict[Address, bytes | None] = field(default_factory=dict)
    records: dict[Address, bytes | None] = field(default_factory=dict)
    removed: list[tuple[str, Entry]] = field(default_factory=list)
    added: list[tuple[str, Entry]] = field(default_factory=list)
    events: list[bytes] = field(default_factory=list)


class ScoreStore(Protocol):
    """Each call is atomic, is safe from any thread or process, and may raise StoreDown."""

    def read(self, addresses: Sequence[Address]) -> list[bytes | None]: ...

    def folder(self, folder: str) -> dict[str, bytes]:
        """Every record in a folder, by name."""

    def commit(self, change: Change) -> bool:
        """Make the change durably; or, unless every record is as it `expected`, return False."""

    def window(self, board: str, start: Entry, before: int, after: int) -> Window:
        """Up to `before` entries that precede `start`, then up to `after` that do not."""

    def events(self, after: int, limit: int) -> list[bytes]:
        """Up to `limit` events in the order of their commits, skipping the first `after`."""

    def feed_length(self) -> int: ...

    def state(self) -> StoreState:
        """Never raises."""


def unknown_format(place: str, found: object) -> SettingsError:
    return SettingsError(
        f"{place} holds scores in format {found}, and this release reads format {FORMAT}: "
        "run the release that wrote them, or a later one."
    )
