"""Imports point one way, no shared code knows a game by name, and state has one owner."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from witsend.engine.games import GAMES

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "py" / "witsend"
# Each may import those before it.
LAYERS = (
    "base dice engine systems rules_text odds table_files adventures.models campaign adventures"
    " players sharing api storage web site"
).split()
MODULES = [path for path in sorted(PACKAGE.rglob("*.py")) if path != PACKAGE / "__init__.py"]


def name_of(path):
    parts = path.relative_to(PACKAGE).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


TREES = {name_of(path): ast.parse(path.read_text(encoding="utf-8")) for path in MODULES}


def imports(module):
    """The package's modules that one imports, even if only for types or inside a function."""
    for node in ast.walk(TREES[module]):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            names = [f"{node.module}.{alias.name}" for alias in node.names]
        for name in names:
            if name.startswith("witsend."):
                inner = name.removeprefix("witsend.")
                yield inner if inner in TREES else inner.rpartition(".")[0] or "api"


IMPORTS = {module: set(imports(module)) for module in TREES}


def layer(module):
    return LAYERS.index(max((one for one in LAYERS if f"{module}.".startswith(f"{one}.")), key=len))


def test_imports_point_one_way():
    upward = [
        (one, other) for one in IMPORTS for other in IMPORTS[one] if layer(other) > layer(one)
    ]
    assert upward == []


def test_no_imports_form_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(IMPORTS)


def test_the_systems_folder_holds_the_games_and_nothing_else():
    assert {name.split(".")[1] for name in TREES if name.startswith("systems.")} == set(GAMES)


@pytest.mark.parametrize("game", GAMES)
def test_only_a_game_imports_its_own_modules(game):
    def inside(module):
        return module.split(".")[:2] == ["systems", game]

    assert [one for one in IMPORTS if not inside(one) and any(map(inside, IMPORTS[one]))] == []


@pytest.mark.parametrize("game", GAMES)
def test_only_the_list_of_games_names_one(game):
    own = PACKAGE / "systems" / game
    sources = [*MODULES, *PACKAGE.rglob("*.html"), *(ROOT / "static").rglob("*.*js")]
    named, example = re.compile(rf"""["']{game}["'./]"""), re.compile(r"(?m)^ *(>>>|\.\.\.) .*$")
    naming = [
        path
        for path in sources
        if own not in path.parents
        and named.search(example.sub("", path.read_text(encoding="utf-8")))
    ]
    assert naming == [PACKAGE / "engine" / "games.py"]


def test_only_the_core_changes_a_campaigns_state_prefs_or_history():
    def changes(node):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            own = ast.unparse(node.value) == "self"  # other classes keep a state of their own
            return node.attr in (("_prefs", "history") if own else ("_state", "_prefs", "history"))
        called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
        return called.endswith(("history.record", "history.undo", "history.redo"))

    owners = {module for module, tree in TREES.items() if any(map(changes, ast.walk(tree)))}
    assert owners == {"campaign.core"}


def test_outputs_for_players_are_made_from_the_view_alone():
    outputs = [one for one in TREES if re.fullmatch(r"players\.(models|recaps|spreadsheet)", one)]
    assert len(outputs) == 3
    used = {other for one in outputs for other in IMPORTS[one] if not other.startswith("base.")}
    assert used == {"players.models"}
