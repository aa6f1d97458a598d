"""Compiles /source into /compiled. The build runs this inside Pyodide, for its bytecode."""

import ast
import dataclasses
import json
import marshal
import runpy
import shutil
import sys
from collections.abc import Iterator
from importlib import import_module, reload
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path
from types import CodeType

SOURCE = Path("/source")
COMPILED = Path("/compiled")
_HEADER = MAGIC_NUMBER + bytes(12)  # no date or size: there is no source to compare them with


def compile_library() -> None:
    methods = marshal.dumps(_dataclass_methods())
    (SOURCE / "_dataclass_methods.py").write_text(
        f"import marshal\nCOMPILED = marshal.loads({methods!r})"
    )
    # Pyodide copies the docstrings of _pyodide onto its C types, and fails without them.
    _compile_tree(keep_docstrings="_pyodide/")


def _dataclass_methods() -> dict[str, CodeType]:
    """The code that dataclasses generate as Python and pydantic start, by its text."""
    compiled = {}

    def noting(text: str, *namespaces: dict[str, object]) -> None:
        compiled[text] = compile(text, "<string>", "exec", dont_inherit=True)
        exec(compiled[text], *namespaces)

    vars(dataclasses)["exec"] = noting
    sys.path.append(str(SOURCE))
    reload(import_module("_colorize"))
    for module in ("main", "fields", "functional_validators", "functional_serializers"):
        import_module(f"pydantic.{module}")
    return compiled


def compile_app() -> None:
    sys.path.append("/library")  # for the Jinja that the browser will run
    templating = runpy.run_path(str(SOURCE / "witsend/web/templating.py"))
    templating["environment"]().compile_templates(
        templating["COMPILED"],
        filter_func=lambda name: not name.startswith("systems/") or name.endswith(".html"),
        zip=None,
        ignore_errors=False,
    )
    shutil.rmtree(SOURCE / "witsend/web/templates", ignore_errors=True)
    for template in list(SOURCE.glob("witsend/systems/**/*.html")):
        template.unlink()
    # pydantic reads the docstrings of models, for their schemas.
    _compile_tree(keep_docstrings="witsend/")


def _compile_tree(keep_docstrings: str) -> None:
    """Writes files/, with bytecode in place of source, and modules.json, who imports whom."""
    modules = {}
    for path in sorted(filter(Path.is_file, SOURCE.rglob("*"))):
        name, content = path.relative_to(SOURCE).as_posix(), path.read_bytes()
        if path.suffix == ".py":
            tree = ast.parse(content, name)
            optimize = 0 if name.startswith(keep_docstrings) else 2
            code = compile(tree, name, "exec", dont_inherit=True, optimize=optimize)
            package = name.rpartition("/")[0].replace("/", ".")
            imports = set(_imports(tree, package, certain=True))
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            name, content = f"{name}c", _HEADER + marshal.dumps(code)
            modules[module] = {
                "file": None if FrozenImporter.find_spec(module) else name,
                "needs": sorted(target for target, certain in imports if certain),
                "may_need": sorted(target for target, certain in imports if not certain),
            }
        target = COMPILED / "files" / name
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
    (COMPILED / "modules.json").write_text(json.dumps(modules))


def _imports(node: ast.AST, package: str, certain: bool) -> Iterator[tuple[str, bool]]:
    """Each name that may be an imported module, and whether loading this one imports it."""
    match node:
        case ast.Import(names=names):
            yield from ((alias.name, certain) for alias in names)
        case ast.ImportFrom(module=module, names=names, level=level):
            base = resolve_name("." * level + (module or ""), package)
            yield from ((f"{base}.{alias.name}", certain) for alias in names)
        case ast.If(test=test, orelse=otherwise) if _is_never_true(test):
            for statement in otherwise:
                yield from _imports(statement, package, certain)
        case _:
            certain &= not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
            for child in ast.iter_child_nodes(node):
                if not isinstance(child, ast.expr):
                    yield from _imports(child, package, certain)


def _is_never_true(test: ast.expr) -> bool:
    text = ast.unparse(test)
    return text == "__name__ == '__main__'" or text.rpartition(".")[2] == "TYPE_CHECKING"
