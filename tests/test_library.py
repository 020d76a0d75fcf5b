"""The library's reference covers the library. tests/test_manual.py runs its examples."""

import dataclasses
import re
from pathlib import Path

import pytest

import eightoff
from eightoff import Game

PAGE = (Path(__file__).parents[1] / "docs/library.md").read_text()
PROSE = re.sub(r"```.*?```", "", PAGE, flags=re.S)
NAMED = set(re.findall(r"\w+", " ".join(re.findall(r"`(.*?)`", PROSE))))


def field_names(value):
    """Those of a result, and of the results inside it."""
    if isinstance(value, list):
        return {name for item in value for name in field_names(item)}
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value) if field.repr]
    else:
        names = getattr(value, "_fields", ())
    return set(names).union(*(field_names(getattr(value, name)) for name in names))


def test_every_public_name_is_in_it():
    members = [name for name in dir(Game) if not name.startswith("_")]
    assert {*eightoff.__all__, *members} - NAMED == set()


@pytest.mark.parametrize(
    "result",
    [
        lambda game: eightoff.daily(),
        lambda game: eightoff.solve(game.board),
        lambda game: eightoff.explain(game.board),
        lambda game: eightoff.analyze(game.board),
        eightoff.review,
        lambda game: eightoff.puzzle("s186ab"),
        lambda game: eightoff.puzzle("s186ab").judge(),
    ],
)
def test_every_field_of_a_result_is_in_it(result):
    fields = field_names(result(Game(2026).replay("6e")))
    assert fields
    assert fields - NAMED == set()
