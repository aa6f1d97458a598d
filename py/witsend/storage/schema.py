"""The save format as a JSON Schema, generated from the models."""

import json
from typing import Any

from pydantic.json_schema import models_json_schema

from witsend.campaign.history import Page, Record
from witsend.campaign.save import FORMAT, Backup
from witsend.model import Model
from witsend.systems.registry import GAMES, system


def save_schema() -> dict[str, Any]:
    """A backup file, with `Page` and `Record` among its definitions."""
    minds = {system_id: system(system_id).mind for system_id in GAMES}
    models: tuple[type[Model], ...] = (Backup, Page, Record, *minds.values())
    refs, schema = models_json_schema([(model, "validation") for model in models])
    schema["$defs"]["Character"]["allOf"] = [
        {
            "if": {"properties": {"system": {"const": system_id}}},
            "then": {"properties": {"mind": refs[mind, "validation"]}},
        }
        for system_id, mind in minds.items()
    ]
    schema["$defs"]["Character"]["properties"]["mind"] = {"type": "object"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Wits' End backup, format {FORMAT}",
        **refs[Backup, "validation"],
        **schema,
    }


if __name__ == "__main__":
    print(json.dumps(save_schema(), indent=1, ensure_ascii=False))
