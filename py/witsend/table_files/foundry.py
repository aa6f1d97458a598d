"""Foundry VTT's RollTable: rows with `text`, and from version 13, `name` and `description`."""

import json
import re
from typing import Any

from pydantic_core import from_json

from witsend.base.errors import Refused
from witsend.base.typed import plain, whole
from witsend.base.words import quoted
from witsend.engine.tables import Row, Table
from witsend.table_files.choosing_dice import NamedDice, choose_dice
from witsend.table_files.foundry_html import from_html, to_html
from witsend.table_files.imported import (
    Cells,
    ImportedTable,
    assembled,
    require_room,
    summarised,
    worded,
)
from witsend.table_files.ranges import dice_for, numbered
from witsend.table_files.wording import numbers_of

_FLAG = "wits-end"  # Foundry keeps other apps' data under `flags`
_OURS = {"loss", "duration", "dice", "value", "trigger", "effect", "group", "themes"}
_NUMBERS = '<p class="numbers">'  # for people to read; the flags hold the same for us
_D66 = re.compile(r"^\(?(?:1?d6 ?\* ?10|10 ?\* ?1?d6)\)? ?\+ ?1?d6")
_OPEN_END = 9_999  # Foundry has no range such as 21+


def write_roll_table(table: Table) -> str:
    """A file for a RollTable's “Import Data”."""
    rows = table.rows if table.ranged else numbered(table.rows)
    zero = {"dice": table.dice} if table.from_zero else {}
    document = {
        "name": table.title,
        "description": to_html(table.about),
        "formula": _formula(table, table.dice or dice_for(rows) or ""),
        "replacement": True,
        "displayRoll": True,
        "results": [_result(table, row) for row in rows],
        "flags": {_FLAG: {"columns": table.columns, "list": not table.ranged, **zero}},
    }
    return json.dumps(document, ensure_ascii=False, indent=2)


def _formula(table: Table, dice: str) -> str:
    """The dice as Foundry must roll them: its d66 has 66 sides, and its d100 never shows 0."""
    if table.from_zero:
        return f"{dice}-1"
    return re.sub(r"^d66", "1d6 * 10 + 1d6", plain(dice))


def _result(table: Table, row: Row) -> dict[str, Any]:
    low = row.low or 0
    high = max(low, _OPEN_END) if row.high is None else row.high
    numbers = numbers_of(table, row)
    description = to_html(row.text) + to_html(numbers).replace("<p>", _NUMBERS)
    ours = row.model_dump(mode="json", include=_OURS, exclude_defaults=True)
    # "type" is left out: it is a number up to version 11 and a word after, and defaults to text.
    return {
        "name": row.name,
        "description": description,
        "text": to_html(row.name) + description,
        "range": [low, high],
        "weight": 1 if row.high is None else high - low + 1,
        "drawn": False,
        "flags": {_FLAG: ours | ({"open": True} if row.high is None else {})},
    }


def read_roll_table(text: str, dice: str = "") -> ImportedTable:
    """The table in a RollTable's “Export Data” file, on these dice if any are given."""
    document = _document(text)
    results, ours = document["results"], _flags(document)
    require_room(len(results))
    cells = [_cells(number, result) for number, result in enumerate(results, 1)]
    columns = _mapping(ours.get("columns"))
    head = _text(document, "name"), from_html(_text(document, "description")), columns
    if ours.get("list") or not cells:
        cells = [row | {"low": None, "high": None} for row in sorted(cells, key=lambda r: r["low"])]
        return assembled(cells, *head, None)
    formula = _text(ours, "dice") or _text(document, "formula").strip()
    formula = _D66.sub("d66", formula)
    rows = [((row["low"], row["high"]), row["name"]) for row in cells]
    chosen = choose_dice(rows, NamedDice(stated=(dice or formula,)))
    if chosen.problems and not dice:
        # Foundry rolls again when the dice miss every row, so its formula need not fit them.
        chosen = choose_dice(rows, NamedDice())
    if chosen.problems:
        raise Refused(summarised(chosen.problems))
    imported = assembled(cells, *head, str(chosen.dice) if chosen.dice else None)
    differs = f"Its formula is {quoted(formula)}, but its rows call for {chosen.dice}."
    notes = (differs,) if formula and chosen.guessed else ()
    return imported._replace(dice_guessed=chosen.guessed, notes=(*notes, *imported.notes))


def _document(text: str) -> dict[str, Any]:
    try:
        # `json.loads` is avoided, as deep nesting overflows the browser's stack and kills Python.
        document = from_json(text.strip().encode(errors="replace"))
    except ValueError as error:
        if "trailing characters" in str(error):
            raise Refused(
                "That holds several documents, or more than a table. Export one."
            ) from None
        raise Refused(f"That JSON is cut short or damaged: {error}.") from None
    if isinstance(document, list) and document:
        if len(document) > 1:
            raise Refused(f"That file holds {len(document):,} documents. Export one table from it.")
        document = document[0]
    if not isinstance(document, dict) or not isinstance(document.get("results"), list):
        raise Refused("That JSON is not a Foundry RollTable: it has no list of “results”.")
    return document


def _cells(number: int, result: object) -> Cells:
    if not isinstance(result, dict):
        raise Refused(f"Result {number} of that RollTable is damaged.")
    name, ours = _text(result, "name"), _flags(result)
    body = _text(result, "description") or _text(result, "text")
    body = from_html(body.partition(_NUMBERS)[0])
    words = worded(name, "" if body == name else body)
    if not words["whole"]:
        words = worded("No text", "")
    try:
        low, high = map(whole, result.get("range") or ())
    except (TypeError, ValueError):
        raise Refused(f"Result {number}, {quoted(words['name'])}, needs a range.") from None
    cells = {key: ours[key] for key in _OURS if key in ours}
    return cells | words | {"low": low, "high": None if ours.get("open") else high}


def _text(document: dict[str, Any], key: str) -> str:
    value = document.get(key)
    return str(value).replace("\0", "") if isinstance(value, str | int | float) else ""


def _flags(document: dict[str, Any]) -> dict[str, Any]:
    return _mapping(_mapping(document.get("flags")).get(_FLAG))


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
