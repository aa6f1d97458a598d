"""Every change made to other people's code for the browser, each to shorten start-up.

None alters a result. Versions are locked, and a patch that no longer fits stops the build.
"""

from witsend.site.paths import SITE, Files
from witsend.site.tools import BuildError

_REPLACED = {
    # The app never awaits, and asyncio brings sockets, ssl, logging and subprocesses with it.
    # So there is no event loop (no runPythonAsync), only the names that Pyodide's C code takes.
    "asyncio/__init__.py": "from .coroutines import *\nfrom .exceptions import *",
    "pyodide/webloop.py": "def _initialize_event_loop(): pass",
    # No package is installed at run time (no loadPackage or unpackArchive).
    "pyodide/_package_loader.py": (
        "import pathlib, site\n"
        "SITE_PACKAGES = pathlib.Path(site.getsitepackages()[0])\n"
        "DSO_DIR = pathlib.Path('/usr/lib')\n"
        "def init_loaded_packages(): pass"
    ),
    # Looking for plugins would import importlib.metadata, email and zipfile, and find none.
    "pydantic/plugin/_loader.py": "def get_plugins(): return ()",
    "sitecustomize.py": (SITE / "sitecustomize.py").read_text(encoding="utf-8"),
}

# In each file, text that occurs once, and what takes its place.
_EDITED = (
    # With docstrings stripped, every dataclass would work out its signature to make one up.
    ("dataclasses.py", "if not getattr(cls, '__doc__'):", "if False:"),
    # A dataclass writes its methods as text. The build has compiled those that start-up needs.
    ("dataclasses.py", "import abc\n", "import abc\nfrom _dataclass_methods import COMPILED\n"),
    ("dataclasses.py", "exec(txt, self.globals", "exec(COMPILED.get(txt, txt), self.globals"),
    # The C version is built in.
    ("datetime.py", "from _pydatetime import *", "raise"),
    # Only to report a missing algorithm, and all are built in.
    ("hashlib.py", "import logging\n", "raise\n"),
    # Templates are compiled already; the bytecode cache would import pickle and tempfile.
    (
        "jinja2/__init__.py",
        (
            "from .bccache import BytecodeCache as BytecodeCache\n"
            "from .bccache import FileSystemBytecodeCache as FileSystemBytecodeCache\n"
            "from .bccache import MemcachedBytecodeCache as MemcachedBytecodeCache\n"
        ),
        "",
    ),
    # A hundred TypedDicts that only type checkers read. Calling one still gives a plain dict.
    (
        "pydantic_core/core_schema.py",
        "    from typing import TypedDict\n",
        (
            "    class TypedDict:\n"
            "        def __init_subclass__(cls, **options): pass\n"
            "        def __new__(cls, /, *items, **named): return dict(*items, **named)\n"
        ),
    ),
    # Compiles each quoted annotation just to check its syntax; it is compiled again when needed.
    ("typing.py", "    forward_ref.__forward_code__\n", ""),
    # segno wants two escaping functions from here, not an HTTP client.
    ("xml/sax/saxutils.py", "import os, urllib.parse, urllib.request", "import os, urllib.parse"),
)


# WebKit on iOS 18.3 crashes in CPython's wasm-gc call trampoline (WebKit bug 293113). Pyodide
# up to 314.0.7 looked for iOS here and took its JavaScript trampoline; this one does not look.
_TRAMPOLINE = b"function getPyEMTrampolinePtr(){"


def with_ios_fallback(script: bytes) -> bytes:
    """Pyodide's loader, taking its own slower way to call C wherever the worker asks for that."""
    if script.count(_TRAMPOLINE) != 1:
        raise BuildError(f"Pyodide's trampoline has changed upstream: update {__file__}.")
    return script.replace(_TRAMPOLINE, _TRAMPOLINE + b"if(globalThis.avoidWasmGc)return 0;")


def patched(sources: Files) -> Files:
    changed = sources | {name: text.encode() for name, text in _REPLACED.items()}
    for name, old, new in _EDITED:
        if changed[name].count(old.encode()) != 1:
            raise BuildError(f"{name} has changed upstream: update its entry in {__file__}.")
        changed[name] = changed[name].replace(old.encode(), new.encode())
    return changed
