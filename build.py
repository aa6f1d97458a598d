#!/usr/bin/env python3
"""Build, serve, test, benchmark or document Wits' End, first setting up whatever that needs.

python3 build.py                           write the site to dist/
python3 build.py serve [--host] [--port]   build it, and serve it on this machine
python3 build.py test [pytest arguments]   run the checks; --all adds the slowest
python3 build.py bench [measures]          measure speed and size in Chromium
python3 build.py docs                      remake the generated docs and the screenshots
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def succeeds(*command: str | Path, cwd: Path = ROOT) -> bool:
    return subprocess.call(command, cwd=cwd) == 0


def set_up_python() -> None:
    """Makes .venv match requirements.lock, unless it does already."""
    lock = ROOT / "requirements.lock"
    stamp = VENV / ".installed"
    wanted = os.fsencode(ROOT) + lock.read_bytes()  # a moved environment no longer works
    if PYTHON.exists() and stamp.is_file() and stamp.read_bytes() == wanted:
        return
    print("Installing Python packages into .venv...", flush=True)
    python = os.path.realpath(sys.executable)
    if subprocess.call([python, "-m", "venv", "--clear", VENV], stdout=subprocess.DEVNULL):
        sys.exit("Wits' End needs Python's venv module: on Debian or Ubuntu, install python3-venv.")
    options = ("--quiet", "--require-hashes", "--no-compile")
    if not succeeds(PYTHON, "-m", "pip", "install", *options, "-r", lock):
        sys.exit("The Python packages could not be installed: check the connection and try again.")
    # As an editable install would, this lets anything run in .venv import the checkout.
    for packages in VENV.glob("[Ll]ib/**/site-packages"):
        # Relative, because Python reads this file in the system's encoding, whatever the path's.
        checkout = os.path.relpath(ROOT / "py", packages)
        (packages / "witsend.pth").write_text(checkout, encoding="ascii")
    stamp.write_bytes(wanted)


def set_up_chromium() -> None:
    """Gets a Chromium for Playwright to drive, unless there is one."""
    from tools.chromium import find_chromium

    if find_chromium():
        return
    if succeeds(PYTHON, "-m", "playwright", "install", "--only-shell", "chromium"):
        return
    if sys.platform == "linux" and os.geteuid() == 0 and shutil.which("apt-get"):
        succeeds("apt-get", "update", "-qq")
        if succeeds("apt-get", "install", "-qq", "-y", "chromium-headless-shell"):
            return
    sys.exit("The tests need Chromium: install it, or set WITSEND_CHROMIUM to its path.")


def test(arguments: list[str]) -> int:
    """Runs every check, even after one fails, so that one run shows all there is to mend."""
    from witsend.site.tools import node

    biome = "node_modules/@biomejs/biome/bin/biome"
    checks: dict[str, list[str | Path]] = {
        "ruff check": [PYTHON, "-m", "ruff", "check"],
        "ruff format": [PYTHON, "-m", "ruff", "format", "--check"],
        "mypy": [PYTHON, "-m", "mypy"],
        "Biome": [node(), biome, "check", "--error-on-warnings"],
        "tsc": [node(), "node_modules/typescript/bin/tsc", "--project", "static"],
    }
    with ThreadPoolExecutor(1) as beside:  # while the tests are still being collected
        failures = beside.submit(lambda: [name for name in checks if not succeeds(*checks[name])])
        passed = succeeds(PYTHON, "-m", "pytest", "-n", "auto", "--dist", "worksteal", *arguments)
    failed = failures.result() + ([] if passed else ["pytest"])
    if failed:
        print(f"Failed: {', '.join(failed)}.", file=sys.stderr)
    return 1 if failed else 0


def dispatch(command: str, arguments: list[str]) -> int:
    """The part that runs inside .venv."""
    from witsend.site.tools import BuildError, install_npm_packages

    try:
        if command in ("build", "serve"):
            from witsend.site.cli import main as witsend

            return witsend([command, *arguments])
        install_npm_packages(ROOT)
        set_up_chromium()
    except BuildError as error:
        sys.exit(str(error))
    if command == "test":
        return test(arguments)
    package = "tools.benchmark" if command == "bench" else "tools.docs"
    # The tools drive the browser with the tests' own helpers.
    environment = os.environ | {"PYTHONPATH": str(ROOT / "tests")}
    return subprocess.call([PYTHON, "-m", package, *arguments], cwd=ROOT, env=environment)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is what an older Python gets to see
        sys.exit("Wits' End needs Python 3.11 or later: get it from https://www.python.org.")
    command, *arguments = sys.argv[1:] or ["build", str(ROOT / "dist")]
    if command not in ("build", "serve", "test", "bench", "docs"):
        print(__doc__)
        return 0 if command in ("-h", "--help") else 2
    set_up_python()
    if Path(sys.prefix).resolve() == VENV.resolve():
        return dispatch(command, arguments)
    again = [str(PYTHON), __file__, command, *arguments]
    if os.name != "nt":  # on Windows, exec would hand the prompt back at once
        os.execv(PYTHON, again)
    return subprocess.call(again)


if __name__ == "__main__":
    sys.exit(main())
