"""Writes the players' view as TypeScript types. Run it after changing `players/models.py`."""

import json
import subprocess

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from witsend.players.models import SeatView
from witsend.site.npm import node_modules
from witsend.site.paths import PROJECT
from witsend.site.tools import node

TYPES = PROJECT / "static/js/players/view.d.ts"
_BANNER = "// Generated from players/models.py by `python -m tools.view_types`. Do not edit."


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        """Each title would become a type of its own."""
        return False


def view_types() -> str:
    schema = TypeAdapter(SeatView).json_schema(schema_generator=_Untitled)
    json2ts = node_modules() / "json-schema-to-typescript/dist/src/cli.js"
    command = [node(), json2ts, "--no-additionalProperties", "--bannerComment", _BANNER]
    return subprocess.check_output(command, input=json.dumps(schema), encoding="utf-8")


if __name__ == "__main__":
    TYPES.write_text(view_types(), encoding="utf-8")
