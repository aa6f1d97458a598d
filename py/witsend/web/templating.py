"""The Jinja environment: templates from source, or as the build compiled them."""

from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

import jinja2

_WEB = Path(__file__).parent

# The browser's bundle has modules here, in place of the templates' sources.
COMPILED = _WEB / "compiled"


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Copy the globals into a dict, as every import reads them and a `ChainMap` is slow."""
        return {**self.globals, **(d or {})}


def environment() -> jinja2.Environment:
    """Finds "x.html" in web/templates, and "systems/<id>/x.html" in that system's package."""
    return _Environment(
        loader=_loader(),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def _loader() -> jinja2.BaseLoader:
    if not (_WEB / "templates").is_dir():
        return jinja2.ModuleLoader(COMPILED)
    return jinja2.ChoiceLoader(
        [
            jinja2.FileSystemLoader(_WEB / "templates"),
            jinja2.PrefixLoader({"systems": jinja2.FileSystemLoader(_WEB.parent / "systems")}),
        ]
    )
