"""The page's scripts and styles, each joined and minified by esbuild."""

import json
import tempfile
from pathlib import Path

from witsend.site.npm import node_modules, run_script
from witsend.site.paths import PROJECT, Files, read_tree

_FONT = "@fontsource/im-fell-english/files/im-fell-english-latin-400-normal.woff2"


def page_assets(bundle: object) -> Files:
    """What the page loads from static/. `bundle` tells runtime.js where Python's files are."""
    files = _esbuild(["css/app.css", "js/main.js", "js/worker.js"], "esm", BUNDLE=bundle)
    return files | {"fonts/display.woff2": (node_modules() / _FONT).read_bytes()}


def service_worker(precache: object) -> Files:
    return _esbuild(["sw.js"], "iife", PRECACHE=precache)


def _esbuild(entries: list[str], module_format: str, **constants: object) -> Files:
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
            "target": ["chrome112", "firefox115", "safari16.4"],
            "external": ["*.woff2"],
            "loader": {".svg": "dataurl"},
            "define": {name: json.dumps(value) for name, value in constants.items()},
            "logLevel": "silent",
        }
        run_script("esbuild", options)
        return read_tree(Path(folder))
