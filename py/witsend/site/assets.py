"""The page's scripts and styles, each joined and minified, and lowered for older browsers."""

import json
import tempfile
from pathlib import Path

from witsend.site.npm import node_modules, run_script
from witsend.site.paths import PROJECT, Files, read_tree

_FONT = "@fontsource/im-fell-english/files/im-fell-english-latin-400-normal.woff2"
_PLAYERS = "js/players/mount.js"
_IMPORTS_OF_PLAYERS = ("./players/mount.js", "../players/mount.js")
# Pyodide's own minimum, but for Firefox, which gained :has() and toWellFormed() later.
# boot.js and the README name these too.
OLDEST_BROWSERS = ("chrome 112", "firefox 121", "safari 16.4")


def boot_script() -> str:
    """The script inside index.html. A browser that is too old must still be able to run it."""
    return esbuild(["js/boot.js"], "iife", "es2017")["js/boot.js"].decode().strip()


def page_assets(bundle: object) -> Files:
    """What the page loads from static/. `bundle` tells runtime.js where Python's files are."""
    styles = ["css/app.css", "css/players.css", "css/sample_phone.css"]
    scripts = ["js/main.js", "js/worker.js", "js/live/window.js", "js/sample_phone.js", _PLAYERS]
    files = esbuild([*styles, *scripts], "esm", BUNDLE=bundle)
    return files | {"fonts/display.woff2": (node_modules() / _FONT).read_bytes()}


def service_worker(precache: object) -> Files:
    return esbuild(["sw.js"], "iife", PRECACHE=precache)


def esbuild(entries: list[str], module_format: str, target: str = "", **constants: object) -> Files:
    with tempfile.TemporaryDirectory() as folder:
        options = {
            "absWorkingDir": PROJECT / "static",
            "entryPoints": entries,
            "outbase": ".",
            "outdir": folder,
            "nodePaths": [node_modules()],
            "bundle": True,
            "minify": True,
            "format": module_format,
            "target": target or [name.replace(" ", "") for name in OLDEST_BROWSERS],
            # Where the players' drawing is built too, the other scripts share that one copy.
            "external": ["*.woff2", *(_IMPORTS_OF_PLAYERS if _PLAYERS in entries else ())],
            # mqtt-packet needs only the list in `bl`, and not its far larger stream.
            "alias": {"bl": "bl/BufferList.js"},
            "loader": {".svg": "dataurl"},
            "define": {name: json.dumps(value) for name, value in constants.items()},
            "logLevel": "silent",
        }
        run_script("esbuild", options)
        if styles := list(Path(folder).rglob("*.css")):
            run_script("lightningcss", {"files": styles, "browsers": OLDEST_BROWSERS})
        return read_tree(Path(folder))
