"""Imports point inward, toward the engine."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import eightoff

PACKAGE = Path(eightoff.__file__).parent
INNERMOST_FIRST = [
    "engine",
    "solver",
    "coach",
    "bots",
    "puzzles",
    "cache",
    "database",
    "site",
    "server",
    "api",
    "cli",
]


def folders_imported_by(folder):
    for path in (PACKAGE / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("eightoff."):
                yield node.module.split(".")[1]


@pytest.mark.parametrize("folder", INNERMOST_FIRST[:-1])
def test_no_folder_imports_one_further_out(folder):
    further_out = INNERMOST_FIRST[INNERMOST_FIRST.index(folder) + 1 :]
    assert not set(folders_imported_by(folder)) & set(further_out)


def test_imports_between_the_folders_of_the_site_run_one_way():
    order = ["feed", "tournaments", "boards", "fair_play", "games", "players", "archive"]
    for index, folder in enumerate(order):
        source = "".join(
            path.read_text("utf-8") for path in (PACKAGE / "site" / folder).glob("*.py")
        )
        assert [later for later in order[index + 1 :] if f"eightoff.site.{later}" in source] == []


def test_dealing_does_not_load_flask():
    command = [sys.executable, "-X", "importtime", "-m", "eightoff", "deal", "1", "--json"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "eightoff.engine" in loaded
    assert "flask" not in loaded
