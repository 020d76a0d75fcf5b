"""What the folders of formats 1 and 2 hold."""

from collections.abc import Iterator
from typing import Any, Protocol

import orjson

Item = tuple[str, Any]


class Folders(Protocol):
    version: int

    def player_ids(self) -> Iterator[str]: ...

    def folder(self, folder: str) -> Iterator[tuple[str, bytes | str]]: ...

    def value(self, folder: str, name: str) -> bytes | str | None: ...

    def events(self) -> Iterator[bytes | str]: ...


def items(old: Folders) -> Iterator[Item]:
    marks = _text(old.value("settings", "secrets")).split()
    yield "header", {"version": old.version, "secrets": marks}
    for player_id in old.player_ids():
        own = dict(old.folder(f"player:{player_id}"))
        if profile := own.get("profile") or old.value("people", player_id):
            yield "player", _without(profile, "replaced_generation")
            games = (value for name, value in own.items() if name.startswith("game:"))
            yield from (("game", _without(game, "solver_lines")) for game in games)
    for kind, folder in (("tournament", "tournaments"), ("departure", "departed")):
        yield from ((kind, orjson.loads(value)) for _, value in old.folder(folder))
    for fingerprint, value in old.folder("lines"):
        at, player_id = orjson.loads(value)
        yield "line", {"fingerprint": fingerprint, "player_id": player_id, "at": at}
    yield from (("event", _named(old, orjson.loads(event))) for event in old.events())
    yield "relay", {"delivered": int(old.value("relay", "delivered") or 0)}


def _named(old: Folders, event: dict[str, Any]) -> dict[str, Any]:
    """Format 2 kept the names that events mention apart, and dropped them on erasure."""
    player = event["data"]["player"]
    if "name" not in player:
        names = old.value("people", f"{player['id']}.{player.pop('mention', 0)}")
        player |= orjson.loads(names) if names else {"name": "", "external_id": None}
    return event


def _without(stored: bytes | str, name: str) -> dict[str, Any]:
    return {key: value for key, value in orjson.loads(stored).items() if key != name}


def _text(value: bytes | str | None) -> str:
    return value.decode() if isinstance(value, bytes) else value or ""
