"""The licence texts that must travel with the site."""

from pathlib import Path

from witsend.site.npm import node_modules
from witsend.site.paths import PROJECT, SITE, read_tree

_NPM = {
    "IM Fell English": "@fontsource/im-fell-english",
    "idiomorph": "idiomorph",
    "MQTT.js": "mqtt",
    "noble-ciphers": "@noble/ciphers",
    "Workbox": "workbox-core",
}


def _license(package: Path) -> bytes:
    return min(package.glob("LICENSE*")).read_bytes()


def licenses_text(library: Path) -> bytes:
    texts = {
        "Wits' End": (PROJECT / "LICENSE").read_bytes(),
        "What this site bundles": (PROJECT / "NOTICES.md").read_bytes(),
        **read_tree(SITE / "licenses"),
        **read_tree(library / "licenses"),
        **{name: _license(node_modules() / path) for name, path in _NPM.items()},
    }
    return b"\n\n".join(
        f"===== {name.removesuffix('.txt')} =====\n\n".encode() + text
        for name, text in texts.items()
    )
