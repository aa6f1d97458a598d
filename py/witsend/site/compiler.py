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
# No start and no check imports these. They ship as source, which is half the size of bytecode.
SELDOM_USED = (
    "_ast_unparse _markupbase _py_abc _pylong _strptime "
    "_sysconfigdata__emscripten_wasm32-emscripten "
    "_threading_local calendar charset_normalizer compression difflib gzip heapq html "
    "jinja2/constants jinja2/debug locale markdown_it mdurl platform pprint segno xml "
    "snowballstemmer "
    "pydantic/_internal/_dataclasses pydantic/_internal/_validate_call pydantic/dataclasses "
    "pydantic/root_model pydantic/type_adapter pydantic/validate_call_decorator "
    "logging encodings/cp1252 encodings/cp437 encodings/mac_roman "
    "witsend/adventures/reading witsend/sharing witsend/table_files "
    "witsend/campaign/saves/migrations witsend/storage/recovery witsend/web/screens/house "
    "witsend/web/screens/backup witsend/web/screens/handoff witsend/web/screens/packs "
    "witsend/web/screens/adventures witsend/web/screens/horrors witsend/web/screens/invite "
    "witsend/web/screens/scenario witsend/web/screens/rules witsend/web/screens/damaged "
    "witsend/players/building/handoffs witsend/players/spreadsheet witsend/web/screens/previously "
    "witsend/campaign/story/previously witsend/web/screens/secrets witsend/web/screens/journal "
    "witsend/web/screens/session witsend/web/screens/add witsend/web/screens/more "
    "witsend/web/screens/player witsend/web/screens/note witsend/web/screens/group "
    "witsend/players/recaps witsend/players/building/sessions witsend/storage/veils "
    "witsend/adventures/scenarios witsend/adventures/planning witsend/storage/backups"
).split()
# Templates also ship as Python source, except these, which must be drawn quickly in play.
OFTEN_DRAWN = tuple(
    "adventures/next adventures/parts answers ask check dice_choice entries entry fields layout "
    "madness/brought madness/parts odds part secrets.html".split()
)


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
    loader, templates = import_module("jinja2").ModuleLoader, SOURCE / "witsend/web/templates"
    for template in templates.rglob("*.html"):
        name = template.relative_to(templates).as_posix()
        if not name.startswith(OFTEN_DRAWN):
            SELDOM_USED.append(f"witsend/web/compiled/{loader.get_template_key(name)}")
    shutil.rmtree(SOURCE / "witsend/web/templates", ignore_errors=True)
    for template in list(SOURCE.glob("witsend/systems/**/*.html")):
        template.unlink()
    _compile_tree()


def _compile_tree() -> None:
    """Writes files/, with bytecode in place of source, and modules.json, who imports whom."""
    modules = {}
    for path in sorted(filter(Path.is_file, SOURCE.rglob("*"))):
        name, content = path.relative_to(SOURCE).as_posix(), path.read_bytes()
        if path.suffix == ".py":
            tree = ast.parse(content, name)
            imports = set(_imports(tree, name.rpartition("/")[0].replace("/", "."), certain=True))
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            name, content = _shipped(name, tree)
            modules[module] = {
                "file": None if _is_built_in(module) else name,
                "needs": sorted(target for target, certain in imports if certain),
                "may_need": sorted(target for target, certain in imports if not certain),
            }
        target = COMPILED / "files" / name
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
    (COMPILED / "modules.json").write_text(json.dumps(modules))


def _is_built_in(module: str) -> bool:
    """Whether the interpreter has its own copy, perhaps by another name or written in C."""
    renamed = module.startswith(("importlib._bootstrap", "_pydatetime"))
    return renamed or bool(FrozenImporter.find_spec(module))


def _shipped(name: str, tree: ast.Module) -> tuple[str, bytes]:
    """A module's file in the bundle, and its contents."""
    # Pyodide copies the docstrings of _pyodide onto its C types, and fails without them.
    whole = name.startswith("_pyodide/")
    if not whole:
        _drop_signatures(tree)
    if any(name.startswith((f"{seldom}/", f"{seldom}.py")) for seldom in SELDOM_USED):
        _drop_docstrings(tree)
        return name, ast.unparse(tree).encode()
    code = compile(tree, name, "exec", dont_inherit=True, optimize=0 if whole else 2)
    return f"{name}c", _HEADER + marshal.dumps(_one_line_each(code))


def _one_line_each(code: CodeType) -> CodeType:
    """The code without its table of lines. A traceback gives the first line of a function."""
    constants = (
        _one_line_each(one) if isinstance(one, CodeType) else one for one in code.co_consts
    )
    eights, rest = divmod(len(code.co_code) // 2, 8)
    # Each entry covers up to eight instructions, and moves on by no lines.
    lines = b"\xef\0" * eights + (bytes([0xE7 + rest, 0]) if rest else b"")
    return code.replace(co_consts=tuple(constants), co_linetable=lines)


def _drop_docstrings(tree: ast.AST) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            node.body = node.body[1:] or [ast.Pass()]


def _drop_signatures(tree: ast.AST) -> None:
    """Removes functions' annotations, but for those that `singledispatch` reads."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and not any(
            ast.unparse(decorator).endswith(".register") for decorator in node.decorator_list
        ):
            node.returns = None
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None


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
