"""How the page's modules fit together."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import eightoff

MODULES = Path(eightoff.__file__).resolve().with_name("web") / "js"


def imports_of(module):
    names = re.findall(r'^(?:import .*|}) from "(.+)";$', module.read_text(), re.MULTILINE)
    return [(module.parent / name).resolve() for name in names]


def test_every_import_exists_and_none_runs_in_a_circle():
    graph = {module: imports_of(module) for module in MODULES.rglob("*.js")}
    assert graph[MODULES / "main.js"]
    assert set(TopologicalSorter(graph).static_order()) == set(graph)
