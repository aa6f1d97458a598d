"""Running the programs that a build needs."""

import shutil
import subprocess
from pathlib import Path

_OLDEST_NODE = 20
_GET_NODE = "install it from https://nodejs.org and try again."


class BuildError(Exception):
    """Why the site cannot be built or served, in words for whoever asked."""


def run(*command: str | Path, cwd: Path | None = None, stdin: str = "") -> str:
    """Runs a program and returns what it printed; if it fails, that becomes the error."""
    done = subprocess.run(
        command, cwd=cwd, input=stdin, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode:
        raise BuildError(f"{Path(command[0]).name} failed:\n{done.stdout}{done.stderr}".strip())
    return done.stdout


def node() -> str:
    """The path of a recent enough Node.js."""
    path = shutil.which("node")
    if path is None:
        raise BuildError(f"Wits' End needs Node.js {_OLDEST_NODE} or later: {_GET_NODE}")
    version = run(path, "--version").strip()
    if int(version.lstrip("v").partition(".")[0]) < _OLDEST_NODE:
        raise BuildError(
            f"Wits' End needs Node.js {_OLDEST_NODE} or later, not {version}: {_GET_NODE}"
        )
    return path


def install_npm_packages(folder: Path, *options: str) -> None:
    """Installs what the folder's package-lock.json names, unless that is done already."""
    node()
    lock = (folder / "package-lock.json").read_bytes()
    stamp = folder / "node_modules" / ".installed"
    if stamp.is_file() and stamp.read_bytes() == lock:
        return
    npm = shutil.which("npm")
    if npm is None:
        raise BuildError(f"Wits' End needs npm, which comes with Node.js: {_GET_NODE}")
    print("Installing npm packages...", flush=True)
    run(npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", *options, cwd=folder)
    stamp.write_bytes(lock)
