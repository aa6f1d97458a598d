"""An empty page on unmodified Pyodide, importing pydantic and Jinja2 from source."""

import io
import zipfile

from witsend.site.library import browser_wheels
from witsend.site.npm import node_modules

PYODIDE = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json"
PAGE = b"""<!doctype html><script>
new Worker("worker.js", { type: "module" }).onmessage = () =>
  document.documentElement.toggleAttribute("data-ready", true);
</script>"""
WORKER = b"""import { loadPyodide } from "./pyodide.mjs";
const libraries = fetch("libraries.zip").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await libraries, "zip");
pyodide.runPython("import jinja2\\nfrom pydantic import BaseModel\\nclass One(BaseModel): n: int");
postMessage("ready");"""


def baseline_files():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as libraries:
        for name, content in browser_wheels().items():
            if (
                not name.startswith(("charset", "markdown", "mdurl", "segno"))
                and "linux" not in name
            ):
                libraries.writestr(name, content)
    files = {name: (node_modules() / "pyodide" / name).read_bytes() for name in PYODIDE.split()}
    return files | {"index.html": PAGE, "worker.js": WORKER, "libraries.zip": archive.getvalue()}
