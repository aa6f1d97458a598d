"""Compiles /source into /compiled. The build runs this inside Pyodide, for its bytecode."""

import ast
import dataclasses
import json
import marshal
import re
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
_PASS = ast.Pass(lineno=1, col_offset=0)


def compile_library() -> None:
    methods = marshal.dumps(_dataclass_methods())
    (SOURCE / "_dataclass_methods.py").write_text(
        f"import marshal\nCOMPILED = marshal.loads({methods!r})"
    )
    _compile_tree()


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
    jinja, compiler = import_module("jinja2.environment"), import_module("jinja2.compiler")
    jinja.Environment.code_generator_class = compiler.CodeGenerator
    vars(jinja).update(  # what patches.py takes out
        generate=compiler.generate,
        get_lexer=import_module("jinja2.lexer").get_lexer,
        Parser=import_module("jinja2.parser").Parser,
    )
    templating = runpy.run_path(str(SOURCE / "witsend/web/templating.py"))
    templating["environment"]().compile_templates(
        templating["COMPILED"],
        filter_func=lambda name: not name.startswith("systems/") or name.endswith(".html"),
        zip=None,
        ignore_errors=False,
    )
    for module in templating["COMPILED"].iterdir():  # its table of lines goes, as bytecode's does
        module.write_text(re.sub(r"(?m)^debug_info = .*", "debug_info = ''", module.read_text()))
    (templating["COMPILED"] / "__init__.py").touch()
    shutil.rmtree(SOURCE / "witsend/web/templates", ignore_errors=True)
    for template in list(SOURCE.glob("witsend/systems/**/*.html")):
        template.unlink()
    _compile_tree()


def _compile_tree() -> None:
    """Writes files/, with each module as source and as bytecode, and modules.json, its imports."""
    modules = {}
    for path in sorted(filter(Path.is_file, SOURCE.rglob("*"))):
        name, content = path.relative_to(SOURCE).as_posix(), path.read_bytes()
        target = COMPILED / "files" / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".py":
            tree = ast.parse(content, name)
            imports = set(_imports(tree, name.rpartition("/")[0].replace("/", "."), certain=True))
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            modules[module] = {
                "file": None if _is_built_in(module) else name,
                "needs": sorted(needed for needed, certain in imports if certain),
                "may_need": sorted(needed for needed, certain in imports if not certain),
            }
            content, bytecode = _source_and_bytecode(name, tree)
            target.with_suffix(".pyc").write_bytes(bytecode)
        target.write_bytes(content)
    (COMPILED / "modules.json").write_text(json.dumps(modules))


def _is_built_in(module: str) -> bool:
    """Whether the interpreter has its own copy, perhaps by another name or written in C."""
    renamed = module.startswith(("importlib._bootstrap", "_pydatetime"))
    return renamed or bool(FrozenImporter.find_spec(module))


def _source_and_bytecode(name: str, tree: ast.Module) -> tuple[bytes, bytes]:
    """The two forms in which a module can ship."""
    # Pyodide copies the docstrings of _pyodide onto its C types, and fails without them.
    whole = name.startswith("_pyodide/")
    if not whole:
        _strip(tree)
    code = compile(tree, name, "exec", dont_inherit=True, optimize=0 if whole else 2)
    return ast.unparse(tree).encode(), _HEADER + marshal.dumps(_one_line_each(code))


def _one_line_each(code: CodeType) -> CodeType:
    """The code without its table of lines. A traceback gives the first line of a function."""
    constants = (
        _one_line_each(one) if isinstance(one, CodeType) else one for one in code.co_consts
    )
    eights, rest = divmod(len(code.co_code) // 2, 8)
    # Each entry covers up to eight instructions, and moves on by no lines.
    lines = b"\xef\0" * eights + (bytes([0xE7 + rest, 0]) if rest else b"")
    return code.replace(co_consts=tuple(constants), co_linetable=lines)


def _strip(node: ast.AST) -> None:
    """Removes what only people and type checkers read."""
    if isinstance(body := getattr(node, "body", None), list) and body:
        runs = not (isinstance(node, ast.If) and _is_never_true(node.test))
        body[:] = [one for one in body if runs and _has_effect(one)] or [_PASS]
    # `singledispatch` reads the annotations of a function that is registered with it.
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and not _has(node, "register"):
        node.returns = None
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            _strip(child)


def _has_effect(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(value=ast.Constant()):  # a docstring
            return False
        case ast.FunctionDef():
            return not _has(statement, "overload")
        case ast.If(test=test, orelse=[]):
            return not _is_never_true(test)
    return True


def _has(function: ast.FunctionDef | ast.AsyncFunctionDef, decorator: str) -> bool:
    return any(ast.unparse(one).rpartition(".")[2] == decorator for one in function.decorator_list)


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
