"""The live table's files. A first visit fetches none of them, and no offline copy holds them."""

from witsend.site.assets import esbuild
from witsend.site.paths import Files

_SCRIPTS = ("door.js", "host.js", "join.js", "phone.js", "play.js", "ticks.js", "transfer.js")


def live_scripts() -> Files:
    """The scripts, each whole in itself, by file name."""
    built = esbuild([f"js/live/{name}" for name in _SCRIPTS], "esm")
    return {name: built[f"js/live/{name}"] for name in _SCRIPTS}


def needs_a_relay(name: str) -> bool:
    """Whether one of the site's files is of no use without a network."""
    return name in ("join.html", "play.html") or name.startswith("live-")
