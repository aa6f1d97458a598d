"""Puts the site together.

Folders are named after their contents, so no cache can ever mix two versions.
"""

import base64
import hashlib
import re

from witsend.site.assets import boot_script, page_assets, service_worker
from witsend.site.library import compiled_library
from witsend.site.live_assets import live_scripts, needs_a_relay
from witsend.site.notices import licenses_text
from witsend.site.paths import PROJECT, Files, fingerprint, read_tree, under
from witsend.site.python import app_archive, pyodide_info, runtime_files
from witsend.site.relay import OWN_RELAY, relay_placeholders
from witsend.site.tools import BuildError


def site_files(relay: str = OWN_RELAY) -> Files:
    """Every file of the site. Unless a relay is named, it uses that of its own server."""
    placeholders = relay_placeholders(relay)
    library = compiled_library()
    runtime = runtime_files(library)
    runtime_folder = f"python-{fingerprint(runtime)}"

    live = live_scripts()
    live_folder = f"live-{fingerprint(live)}"

    app = {"app.tar": app_archive(library)}
    # Gzip hides a download's full size from the browser, so give the sizes to the progress bar.
    sizes = {name: len(content) for name, content in (runtime | app).items()}
    app |= page_assets(
        {"runtime": runtime_folder, "live": live_folder, "sizes": sizes, "pyodide": pyodide_info()}
    )
    app_folder = f"app-{fingerprint(app)}"

    icons = read_tree(PROJECT / "static/icons")
    icons_folder = f"icons-{fingerprint(icons)}"

    moved = {name: f"{app_folder}/{name}" for name in app}
    moved |= {f"icons/{name}": f"{icons_folder}/{name}" for name in icons}
    moved |= {f"js/live/{name}": f"{live_folder}/{name}" for name in live}
    files = {
        **under(live_folder, live),
        **under(runtime_folder, runtime),
        **under(app_folder, app),
        **under(icons_folder, icons),
        "index.html": _with_boot_script(_relinked("index.html", moved | placeholders)),
        "join.html": _relinked("join.html", moved | placeholders),
        "play.html": _relinked("play.html", moved | placeholders),
        "window.html": _relinked("window.html", moved),
        "manifest.webmanifest": _relinked("static/manifest.webmanifest", moved),
        "licenses.txt": licenses_text(library),
    }
    precache = [
        _precache_entry(name, files[name]) for name in sorted(files) if not needs_a_relay(name)
    ]
    return files | service_worker(precache) | {".nojekyll": b""}


def _relinked(source: str, moved: dict[str, str]) -> bytes:
    """The file, with each "static/…" pointing to where that has gone, and each %NAME% filled."""

    def relink(match: re.Match[str]) -> str:
        if match[1] not in moved:
            raise BuildError(f"{source} refers to {match[0]}, which the build does not produce.")
        return moved[match[1]]

    text = (PROJECT / source).read_text(encoding="utf-8")
    text = re.sub(r"%[A-Z]+%", lambda match: moved[match[0]], text)
    return re.sub(r'(?<=")static/([\w./-]+)', relink, text).encode()


def _with_boot_script(page: bytes) -> bytes:
    """The page with its one inline script, which the security policy allows by its hash."""
    script = boot_script().encode()
    page = page.replace(b"'BOOT_HASH'", f"'{_integrity(script)}'".encode())
    return page.replace(b"/* static/js/boot.js */", script)


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _precache_entry(name: str, content: bytes) -> dict[str, str | None]:
    return {
        "url": name,
        "revision": None if "/" in name else hashlib.sha256(content).hexdigest()[:12],
        # This fails an update if a stale CDN or a captive portal answers with something else.
        "integrity": _integrity(content),
    }
