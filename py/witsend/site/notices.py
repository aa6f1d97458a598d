"""The licence texts that must travel with the site."""

import json
from pathlib import Path

from witsend.site.npm import node_modules
from witsend.site.paths import PROJECT, SITE, read_tree

_NPM = {
    "IM Fell English": "@fontsource/im-fell-english",
    "idiomorph": "idiomorph",
    "mqtt-packet": "mqtt-packet",
    "noble-ciphers": "@noble/ciphers",
    "noble-curves": "@noble/curves",
    "noble-hashes": "@noble/hashes",
    "Workbox": "workbox-core",
}


def _license(package: Path) -> bytes:
    return min(package.glob("LICENSE*")).read_bytes()


def _inside_mqtt_packet() -> dict[str, bytes]:
    """The licences of the packages that mqtt-packet depends on."""
    packages = json.loads((PROJECT / "package-lock.json").read_bytes())["packages"]
    names = ["mqtt-packet"]
    for name in names:
        needs = packages.get(f"node_modules/{name}", {}).get("dependencies", {})
        names += [one for one in needs if one not in names and not one.startswith("@types/")]
    folders = {name: node_modules() / name for name in sorted(names[1:])}
    return {name: _license(path) for name, path in folders.items() if any(path.glob("LICENSE*"))}


def licenses_text(library: Path) -> bytes:
    texts = {
        "Wits' End": (PROJECT / "LICENSE").read_bytes(),
        "What this site bundles": (PROJECT / "NOTICES.md").read_bytes(),
        **read_tree(SITE / "licenses"),
        **read_tree(library / "licenses"),
        **{name: _license(node_modules() / path) for name, path in _NPM.items()},
        **_inside_mqtt_packet(),
    }
    return b"\n\n".join(
        f"===== {name.removesuffix('.txt')} =====\n\n".encode() + text
        for name, text in texts.items()
    )
