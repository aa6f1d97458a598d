"""Where a build finds its sources and keeps its work, in a checkout or an installed wheel."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path

SITE = Path(__file__).resolve().parent
PACKAGE = SITE.parent
INSTALLED = (SITE / "project").is_dir()
PROJECT = SITE / "project" if INSTALLED else PACKAGE.parents[1]
TABLES = (PACKAGE if INSTALLED else PROJECT) / "tables"

# File contents, by path relative to some folder, with forward slashes.
Files = dict[str, bytes]


def read_tree(folder: Path) -> Files:
    """Every file below a folder, in order, less hidden ones and Python's caches."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: paths[name].read_bytes()
        for name in sorted(paths)
        if paths[name].is_file()
        and not any(part.startswith((".", "__pycache__")) for part in name.split("/"))
    }


def write_tree(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def under(folder: str, files: Mapping[str, bytes]) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def fingerprint(files: Mapping[str, bytes]) -> str:
    """A short name that changes whenever any of the files' names or contents does."""
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + hashlib.sha256(files[name]).digest())
    return digest.hexdigest()[:12]


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """A folder that is filled once. It appears whole or not at all, so builds may overlap."""
    folder = _cache() / name
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # else another build got there first
                    raise
    return folder


def _cache() -> Path:
    if named := os.environ.get("WITSEND_CACHE"):
        return Path(named).resolve()
    if INSTALLED:
        return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "witsend"
    return PROJECT / ".cache"
