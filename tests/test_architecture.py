"""Imports point towards the core."""

import ast

import pytest

import cyplugin
from tests.support import ROOT

ENGINE = {"core", "methods", "columns", "formats", "analysis", "figures"}
MAY_IMPORT = {
    "core": set(),
    "methods": {"core"},
    "columns": {"core"},
    "formats": {"core", "columns"},
    "mock": {"core", "formats"},  # so that it cannot share a mistake with the client
    "analysis": {"core", "methods"},
    "figures": {"core", "methods", "analysis"},
    "export": ENGINE,
    "cytoscape": ENGINE,
    "references": {"core", "columns", "formats"},
    "workflow": ENGINE | {"export", "cytoscape", "references"},
    "demo": ENGINE | {"export", "workflow", "mock"},
    "service": ENGINE | {"export", "cytoscape", "references", "workflow"},
    "cli": ENGINE | {"cytoscape", "references", "demo", "export", "workflow", "service", "mock"},
}


@pytest.mark.parametrize(
    "package", [path.parent.name for path in ROOT.glob("cyplugin/*/__init__.py")]
)
def test_layers(package):
    modules = set()
    for path in (ROOT / "cyplugin" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                modules.add(node.module)
            elif isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
    used = {name.split(".")[1] for name in modules if name.startswith("cyplugin.")}
    assert used <= MAY_IMPORT[package] | {package}


def test_every_public_name_resolves():
    assert all(callable(getattr(cyplugin, name)) for name in cyplugin.__all__)
