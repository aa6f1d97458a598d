"""The site's Python, in two halves: the runtime, which seldom changes, and the app."""

import json
import tempfile
from pathlib import Path

from witsend.site import often_used
from witsend.site.bytecode import (
    Module,
    archive,
    compile_sources,
    joined,
    modules_in,
    read_compiled,
)
from witsend.site.library import PYDANTIC_CORE
from witsend.site.npm import node_modules
from witsend.site.patches import with_ios_guards
from witsend.site.paths import PACKAGE, TABLES, Files, read_tree, under
from witsend.site.reachable import RUNTIME_ROOTS, reachable


def runtime_files(library: Path) -> Files:
    """Pyodide, and the libraries that it and the app run on."""
    modules = modules_in(library)
    names = reachable(RUNTIME_ROOTS, modules)
    often = reachable(often_used.LIBRARY, modules, deferred=False) - often_used.NEVER_NEEDED
    pyodide = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
    files = {name: (node_modules() / "pyodide" / name).read_bytes() for name in pyodide}
    return with_ios_guards(files) | {
        "python_stdlib.zip": b"",  # Pyodide asks for it, but the library is in the tar
        "library.tar": _archive("library", read_compiled(library, names, often), modules),
        # On its own, so that the browser can compile it while the rest arrives.
        "pydantic_core.wasm": (library / "files" / PYDANTIC_CORE).read_bytes(),
    }


def pyodide_info() -> object:
    """All that Pyodide needs of its lock file when it is to load no packages."""
    return json.loads((node_modules() / "pyodide/pyodide-lock.json").read_bytes())["info"]


def app_archive(library: Path) -> bytes:
    """The witsend package, its templates and tables, and any module that only it imports."""
    package = {name: data for name, data in read_tree(PACKAGE).items() if name[:5] != "site/"}
    sources = under("witsend", package | under("tables", read_tree(TABLES)))
    modules = modules_in(library)
    with tempfile.TemporaryDirectory() as scratch:
        compiled = Path(scratch)
        compile_sources("app", sources, compiled, library)
        own = modules_in(compiled)
        often = reachable(often_used.app_modules(), modules | own, deferred=False)
        names = (name for name in read_tree(compiled / "files") if not name.endswith(".pyc"))
        files = read_compiled(compiled, names, often)
    imported = [name for module in own.values() for name in module["needs"] + module["may_need"]]
    extras = reachable(imported, modules) - reachable(RUNTIME_ROOTS, modules)
    return _archive("app", files | read_compiled(library, extras, often), modules)


def _archive(name: str, files: Files, modules: dict[str, Module]) -> bytes:
    # The benchmark also builds a library without our importer, which alone reads joined bytecode.
    return archive(joined(name, files) if "sitecustomize" in modules else files)
