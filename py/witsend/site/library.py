"""The standard library and our dependencies, compiled once for the browser and cached."""

import importlib.util
import sys
import tempfile
import zipfile
from functools import partial
from pathlib import Path

from witsend.site.bytecode import compile_sources
from witsend.site.npm import node_modules
from witsend.site.patches import patched
from witsend.site.paths import PROJECT, SITE, Files, cached, fingerprint, write_tree
from witsend.site.tools import BuildError, run

PYDANTIC_CORE = "pydantic_core/_pydantic_core.cpython-314-wasm32-emscripten.so"

_LOCK = PROJECT / "requirements-browser.lock"
_TARGET = (
    "--python-version=3.14",
    "--platform=pyemscripten_2026_0_wasm32",
    # MarkupSafe has no wheel for the browser; any other will do without its C speed-up.
    "--platform=manylinux2014_x86_64",
)


def compiled_library(*without: str) -> Path:
    """A folder with files/ and modules.json, uncut, and the wheels' licences/.

    The benchmark names patches to leave out.
    """
    names = ("library.py", "patches.py", "sitecustomize.py", "compiler.py", "node/python.mjs")
    recipe = [SITE / name for name in names]
    inputs = [*recipe, _LOCK, node_modules() / "pyodide/package.json"]
    key = fingerprint(
        {path.name: path.read_bytes() for path in inputs} | dict.fromkeys(without, b"")
    )
    return cached(f"library-{key}", partial(_compile, without))


def _compile(without: tuple[str, ...], folder: Path) -> None:
    print("Compiling Python's libraries for the browser (done once)...", flush=True)
    files = _unzip(node_modules() / "pyodide/python_stdlib.zip") | browser_wheels()
    sources = {name: files[name] for name in files if name.endswith(".py") or name == PYDANTIC_CORE}
    compile_sources("library", patched(sources, without), folder)
    licences = {
        f"{name.partition('-')[0]}.txt": content
        for name, content in files.items()
        if name.partition(".dist-info/licenses/")[2].startswith(("LICENSE", "COPYING"))
    }
    write_tree(folder / "licenses", licences)


def browser_wheels() -> Files:
    """The files of our dependencies, as published."""
    if importlib.util.find_spec("pip") is None:
        raise BuildError("Building the site needs pip: install it beside witsend and try again.")
    files: Files = {}
    with tempfile.TemporaryDirectory() as folder:
        options = ("--require-hashes", "--no-deps", "--only-binary=:all:", *_TARGET)
        run(sys.executable, "-m", "pip", "download", *options, "-r", _LOCK, "-d", folder)
        for wheel in sorted(Path(folder).iterdir()):
            files |= _unzip(wheel)
    return files


def _unzip(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
