"""Finding a Chromium for the tests, the benchmark and the screenshots."""

import os
import shutil

from witsend.site.tools import BuildError

# Keeps the browser from calling home while it is being driven.
QUIET_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)

# The headless shell comes first: it has no interface of its own to draw, so tests run sooner.
_NAMES = (
    "chromium-headless-shell chromium chromium-browser google-chrome google-chrome-stable chrome"
).split()


def find_chromium() -> str | None:
    """The one named in WITSEND_CHROMIUM, else one on PATH, else None for Playwright's own."""
    if named := os.environ.get("WITSEND_CHROMIUM"):
        if path := shutil.which(named):
            return path
        raise BuildError(f"WITSEND_CHROMIUM names {named}, which is not a program.")
    return next(filter(None, map(shutil.which, _NAMES)), None)
