"""The build's Node side: its packages, and the scripts in node/ that use them."""

import json
from functools import cache
from pathlib import Path

from witsend.site.paths import INSTALLED, PROJECT, SITE, cached, fingerprint, write_tree
from witsend.site.tools import install_npm_packages, node, run


@cache
def node_modules() -> Path:
    """The folder of the locked npm packages, installed if need be."""
    if not INSTALLED:
        install_npm_packages(PROJECT)
        return PROJECT / "node_modules"
    manifests = {
        name: (PROJECT / name).read_bytes() for name in ("package.json", "package-lock.json")
    }

    def install(folder: Path) -> None:
        write_tree(folder, manifests)
        install_npm_packages(folder, "--omit=dev")

    return cached(f"npm-{fingerprint(manifests)}", install) / "node_modules"


def run_script(name: str, request: object) -> None:
    """Runs node/<name>.mjs, which reads its request as JSON and finds packages from its cwd."""
    script = SITE / "node" / f"{name}.mjs"
    run(node(), script, cwd=node_modules().parent, stdin=json.dumps(request, default=str))
