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
    "No event loop": (
        ("asyncio/__init__.py", None, "from .coroutines import *\nfrom .exceptions import *"),
        ("pyodide/webloop.py", None, "def _initialize_event_loop(): pass"),
    ),
    # No package is installed at run time (no loadPackage or unpackArchive).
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
    "No pydantic plugins": (("pydantic/plugin/_loader.py", None, "def get_plugins(): return ()"),),
    "One read for each import": (
        ("sitecustomize.py", None, (SITE / "sitecustomize.py").read_text(encoding="utf-8")),
    ),
    # With docstrings stripped, every dataclass would work out its signature to make one up.
    "No dataclass docstrings": (
        ("dataclasses.py", "if not getattr(cls, '__doc__'):", "if False:"),
    ),
    # A dataclass writes its methods as text. The build has compiled those that start-up needs.
    "Compiled dataclass methods": (
        ("dataclasses.py", "import abc\n", "import abc\nfrom _dataclass_methods import COMPILED\n"),
        ("dataclasses.py", "exec(txt, self.globals", "exec(COMPILED.get(txt, txt), self.globals"),
    ),
    # The C version is built in.
    "No Python datetime": (("datetime.py", "from _pydatetime import *", "raise"),),
    # Only to report a missing algorithm, and all are built in.
    "No logging in hashlib": (("hashlib.py", "import logging\n", "raise\n"),),
    # Templates are compiled already; the bytecode cache would import pickle and tempfile.
    "No Jinja bytecode cache": (
        (
            "jinja2/__init__.py",
            (
                "from .bccache import BytecodeCache as BytecodeCache\n"
                "from .bccache import FileSystemBytecodeCache as FileSystemBytecodeCache\n"
                "from .bccache import MemcachedBytecodeCache as MemcachedBytecodeCache\n"
            ),
            "",
        ),
    ),
    # Nor is Jinja's compiler needed. The build, which does need it, puts these names back.
    "No Jinja compiler": (
        (
            "jinja2/environment.py",
            "from .compiler import CodeGenerator\nfrom .compiler import generate\n",
            "CodeGenerator = None\n",
        ),
        ("jinja2/environment.py", "from .lexer import get_lexer\nfrom .lexer import Lexer\n", ""),
        ("jinja2/environment.py", "from .lexer import TokenStream\n", ""),
        ("jinja2/environment.py", "from .parser import Parser\n", ""),
    ),
    # A hundred TypedDicts that only type checkers read. Calling one still gives a plain dict.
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
    # Compiles each quoted annotation just to check its syntax; it is compiled again when needed.
    "No syntax check of annotations": (("typing.py", "    forward_ref.__forward_code__\n", ""),),
    # segno wants two escaping functions from here, not an HTTP client.
    "No HTTP client for segno": (
        (
            "xml/sax/saxutils.py",
            "import os, urllib.parse, urllib.request",
            "import os, urllib.parse",
        ),
    ),
}

# WebKit on iOS 18.3 crashes in CPython's wasm-gc call trampoline (WebKit bug 293113). Pyodide
# up to 314.0.7 looked for iOS here and took its JavaScript trampoline; this one does not look.
_TRAMPOLINE = b"function getPyEMTrampolinePtr(){"


def with_ios_fallback(script: bytes) -> bytes:
    """Pyodide's loader, taking its own slower way to call C wherever the worker asks for that."""
    if script.count(_TRAMPOLINE) != 1:
        raise BuildError(f"Pyodide's trampoline has changed upstream: update {__file__}.")
    return script.replace(_TRAMPOLINE, _TRAMPOLINE + b"if(globalThis.avoidWasmGc)return 0;")


def patched(sources: Files, without: Collection[str] = ()) -> Files:
    """The libraries' sources with every patch made, but for those named in `without`."""
    changed = dict(sources)
    for name, old, new in (edit for key in PATCHES if key not in without for edit in PATCHES[key]):
        if old is None:
            changed[name] = new.encode()
        elif changed[name].count(old.encode()) == 1:
            changed[name] = changed[name].replace(old.encode(), new.encode())
        else:
            raise BuildError(f"{name} has changed upstream: update its entry in {__file__}.")
    return changed
