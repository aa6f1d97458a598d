"""Every change made to other people's code for the browser. None alters a result.

Each shortens start-up by 15 ms or the download by 50 KB, as `build.py bench patches` measures.
Versions are locked, and a patch that no longer fits stops the build.
"""

from collections.abc import Collection

from witsend.site.paths import SITE, Files
from witsend.site.tools import BuildError

# A file, text that occurs once in it or None for all of it, and what takes its place.
Edit = tuple[str, str | None, str]

PATCHES: dict[str, tuple[Edit, ...]] = {
    # The app never awaits, and asyncio brings sockets, ssl, logging and subprocesses with it.
    # So there is no event loop (no runPythonAsync), only the names that Pyodide's C code takes.
    # Saves 246 KB.
    "No event loop": (
        ("asyncio/__init__.py", None, "from .coroutines import *\nfrom .exceptions import *"),
        ("pyodide/webloop.py", None, "def _initialize_event_loop(): pass"),
    ),
    # No package is installed at run time (no loadPackage or unpackArchive). Saves 71 KB and 22 ms.
    "No package loader": (
        (
            "pyodide/_package_loader.py",
            None,
            (
                "import pathlib, site\n"
                "SITE_PACKAGES = pathlib.Path(site.getsitepackages()[0])\n"
                "DSO_DIR = pathlib.Path('/usr/lib')\n"
                "def init_loaded_packages(): pass"
            ),
        ),
    ),
    # Looking for plugins would import importlib.metadata, email and zipfile, and find none.
    # Saves 172 KB and 19 ms.
    "No pydantic plugins": (("pydantic/plugin/_loader.py", None, "def get_plugins(): return ()"),),
    # Our own importer. Saves 12 KB and at least 29 ms.
    "One read for each import": (
        ("sitecustomize.py", None, (SITE / "sitecustomize.py").read_text(encoding="utf-8")),
    ),
    # A dataclass writes its methods as text. The build has compiled those that start-up needs.
    # Saves 32 ms, and costs 15 KB.
    "Compiled dataclass methods": (
        ("dataclasses.py", "import abc\n", "import abc\nfrom _dataclass_methods import COMPILED\n"),
        ("dataclasses.py", "exec(txt, self.globals", "exec(COMPILED.get(txt, txt), self.globals"),
    ),
    # A hundred TypedDicts that only type checkers read. Calling one still gives a plain dict.
    # Saves 21 ms.
    "Plain TypedDicts": (
        (
            "pydantic_core/core_schema.py",
            "    from typing import TypedDict\n",
            (
                "    class TypedDict:\n"
                "        def __init_subclass__(cls, **options): pass\n"
                "        def __new__(cls, /, *items, **named): return dict(*items, **named)\n"
            ),
        ),
    ),
    # Templates are compiled already, so neither the compiler nor its cache is needed. The build,
    # which does need the compiler, puts its names back. Saves 105 KB and 24 ms.
    "No Jinja compiler": (
        (
            "jinja2/__init__.py",
            (
                "from .bccache import BytecodeCache as BytecodeCache\n"
                "from .bccache import FileSystemBytecodeCache as FileSystemBytecodeCache\n"
                "from .bccache import MemcachedBytecodeCache as MemcachedBytecodeCache\n"
            ),
            "",
        ),
        (
            "jinja2/environment.py",
            "from .compiler import CodeGenerator\nfrom .compiler import generate\n",
            "CodeGenerator = None\n",
        ),
        ("jinja2/environment.py", "from .lexer import get_lexer\nfrom .lexer import Lexer\n", ""),
        ("jinja2/environment.py", "from .lexer import TokenStream\n", ""),
        ("jinja2/environment.py", "from .parser import Parser\n", ""),
    ),
    # The package imports the stemmers of 37 other languages. Saves 84 KB.
    "Only the English stemmer": (("snowballstemmer/__init__.py", None, ""),),
    # segno wants two escaping functions from here, not an HTTP client. Saves 155 KB.
    "No HTTP client for segno": (
        (
            "xml/sax/saxutils.py",
            "import os, urllib.parse, urllib.request",
            "import os, urllib.parse",
        ),
    ),
}

# WebKit on iOS 18.3 crashes in wasm-gc code (WebKit bug 293113). Pyodide has two such modules,
# each with a slower way in JavaScript. It took those on iOS up to 314.0.7, and no longer does.
_IOS_GUARDS: tuple[Edit, ...] = (
    (
        "pyodide.asm.mjs",
        "function getPyEMTrampolinePtr(){",
        "function getPyEMTrampolinePtr(){if(globalThis.avoidWasmGc)return 0;",
    ),
    # Pyodide compiles this one as its script loads, which is before the worker knows its device.
    (
        "pyodide.mjs",
        "throw e}}();async function K(){let e=await ge;",
        "throw e}};async function K(){let e=!globalThis.avoidWasmGc&&await ge();",
    ),
)


def with_ios_guards(scripts: Files) -> Files:
    """Pyodide's scripts, changed to compile no wasm-gc module when the worker says so."""
    return _edited(scripts, _IOS_GUARDS)


def patched(sources: Files, without: Collection[str] = ()) -> Files:
    """The libraries' sources with every patch made, but for those named in `without`."""
    return _edited(
        sources, [edit for key in PATCHES if key not in without for edit in PATCHES[key]]
    )


def _edited(sources: Files, edits: Collection[Edit]) -> Files:
    changed = dict(sources)
    for name, old, new in edits:
        if old is None:
            changed[name] = new.encode()
        elif changed[name].count(old.encode()) == 1:
            changed[name] = changed[name].replace(old.encode(), new.encode())
        else:
            raise BuildError(f"{name} has changed upstream: update its entry in {__file__}.")
    return changed
