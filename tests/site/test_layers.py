"""Imports point one way, and no shared code knows a system by name."""

import ast
import re
from pathlib import Path

import pytest

from witsend.engine.games import GAMES

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "py" / "witsend"
# Each may import those before it. The modules beside them, such as `words`, come first of all.
LAYERS = ["dice", "systems", "odds", "campaign", "storage", "web", "site"]
MODULES = [path for path in sorted(PACKAGE.rglob("*.py")) if path != PACKAGE / "__init__.py"]


def place(path):
    return path.relative_to(PACKAGE).with_suffix("").parts


def imports(path):
    """What a module imports from the package, each as the parts after `witsend`."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        yield from (name.split(".")[1:] for name in names if name.startswith("witsend."))


def rank(name):
    if (PACKAGE / f"{name}.py").exists():
        return -1
    return LAYERS.index(name if name in LAYERS else "campaign")  # the public API, re-exported


def test_imports_point_one_way():
    upward = [
        f"{'.'.join(place(path))} imports {'.'.join(imported)}"
        for path in MODULES
        for imported in imports(path)
        if rank(imported[0]) > rank(place(path)[0])
    ]
    assert upward == []


@pytest.mark.parametrize("game", GAMES)
def test_only_a_system_imports_its_own_modules(game):
    outsiders = [path for path in MODULES if place(path)[:2] != ("systems", game)]
    importers = [p for p in outsiders if any(i[:2] == ["systems", game] for i in imports(p))]
    assert importers == []


@pytest.mark.parametrize("game", GAMES)
def test_only_the_registry_names_a_system(game):
    own, registry = PACKAGE / "systems" / game, PACKAGE / "systems" / "registry.py"
    sources = [*MODULES, *PACKAGE.rglob("*.html"), *(ROOT / "static").rglob("*.*js")]
    named = re.compile(rf"""["']{game}["'./]""")
    naming = [
        path
        for path in sources
        if own not in path.parents and named.search(path.read_text(encoding="utf-8"))
    ]
    assert naming == [registry]
