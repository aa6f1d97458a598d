"""Pages drawn from the same data and models as the app."""

import json
from pathlib import Path

from pydantic.json_schema import models_json_schema

from witsend.campaign.journal.history import Record
from witsend.campaign.journal.pages import Page
from witsend.campaign.saves.save import FORMAT, Backup
from witsend.engine.games import GAMES, shipped
from witsend.engine.house import House
from witsend.engine.reference import reference

DOCS = Path(__file__).parents[2] / "docs"
NOTICE = "<!-- Made by `python3 build.py docs`. -->"
FORM_ONLY = ("other", "own", "typed_for")  # fields that only steer a form


def save_schema():
    """A backup file, with `Page` and `Record` among its definitions."""
    minds = {game: shipped(game).rules.mind for game in GAMES}
    models = (Backup, Page, Record, *minds.values())
    refs, schema = models_json_schema([(model, "validation") for model in models])
    character = schema["$defs"]["State"]["properties"]["characters"]["items"]
    character["properties"]["mind"] = {"type": "object"}
    character["allOf"] = [
        {
            "if": {"properties": {"system": {"const": game}}},
            "then": {"properties": {"mind": refs[mind, "validation"]}},
        }
        for game, mind in minds.items()
    ]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Wits' End backup, format {FORMAT}",
        **refs[Backup, "validation"],
        **schema,
    }


def rulings():
    lines = ["# Rulings and stand-ins", "", NOTICE, ""]
    lines += [
        "A ruling is what the app does where a source is silent, garbled or wrong. A stand-in is",
        "ours, because the source has nothing. Numbers from the base games come from fan wikis and",
        "open-source sheets, not from the publishers' books. The app's rules reference has all",
        "this, with the rules and every table.",
    ]
    for game, title in GAMES.items():
        text = reference(House().book(game))
        tables = (shipped(game).tables[name] for name in shipped(game).tables)
        stand_ins = [f"- **{topic.title}.** {topic.text}" for topic in text.stand_ins]
        stand_ins += [f"- **Table: {t.title}.** {t.about}".strip() for t in tables if t.stand_in]
        lines += ["", f"## {title}", "", text.credit, "", "### Rulings", ""]
        lines += [f"- **{topic.title}.** {topic.text}" for topic in text.rulings]
        lines += ["", "### Stand-ins", "", *stand_ins]
    return "\n".join(lines) + "\n"


def _code(names):
    return ", ".join(f"`{name}`" for name in names) or "none"


def names():
    lines = ["# Names in the API", "", NOTICE, ""]
    lines += ["What [the Python API](api.md) takes and gives, game by game."]
    for game, title in GAMES.items():
        rules = shipped(game).rules
        kinds = (row.id for row in shipped(game).tables["conditions"].rows)
        lines += ["", f"## {title}: `{game}`", "", "| What | Names |", "| --- | --- |"]
        lines += [
            f"| Inputs | {_code(rules.inputs.model_fields)} |",
            f"| Tracked | {_code(rules.tracked)} |",
            f"| Options | {_code(rules.options.model_fields)} |",
            f"| Conditions | {_code(kinds)} |",
            f"| Rolls and decisions | {_code(sorted(rules.questions))} |",
        ]
        for name, action in rules.actions.items():
            fields = (field for field in action.model_fields if field not in FORM_ONLY)
            lines.append(f"| Action `{name}` | {_code(fields)} |")
    return "\n".join(lines) + "\n"


def pages():
    schema = json.dumps(save_schema(), indent=1, ensure_ascii=False) + "\n"
    return {"rulings.md": rulings(), "api-names.md": names(), "save.schema.json": schema}
