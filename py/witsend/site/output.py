"""Writing the site to a folder without harming what else is there."""

import re
import shutil
from pathlib import Path

from witsend.site.paths import Files, write_tree
from witsend.site.tools import BuildError

_HASHED_FOLDER = re.compile(r"(app|icons|live|python)-[0-9a-f]{12}")
_TOP_FILES = (
    "index.html",
    "join.html",
    "licenses.txt",
    "manifest.webmanifest",
    "play.html",
    "sw.js",
    "window.html",
)


def check_folder(folder: Path) -> None:
    """Refuses a folder in which a build would replace a file that no build wrote."""
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is a file: name a folder to build into.")
    taken = [name for name in _TOP_FILES if (folder / name).exists()]
    if taken and not _earlier_build(folder):
        raise BuildError(f"{folder} has its own {taken[0]}: build into a new or empty folder.")


def write_site(folder: Path, files: Files) -> None:
    """Replaces an earlier build, and leaves the rest (a CNAME, a .git) alone."""
    check_folder(folder)
    current = {name.partition("/")[0] for name in files}
    stale = [path for path in _earlier_build(folder) if path.name not in current]
    write_tree(folder, files)
    for path in stale:
        shutil.rmtree(path)


def _earlier_build(folder: Path) -> list[Path]:
    if not any(folder.glob("app-*/app.tar")):
        return []
    return [path for path in folder.iterdir() if _HASHED_FOLDER.fullmatch(path.name)]
