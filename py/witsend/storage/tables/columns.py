"""A spreadsheet's columns: what each heading means, and a table written out under them."""

import re
from collections.abc import Sequence

from witsend.base.spreadsheet import write_csv
from witsend.base.typed import folded, plain
from witsend.campaign.house.typed_row import COLUMNS, cell_error
from witsend.engine.tables import THEMES, Row, Table
from witsend.storage.tables.found import Cells, worded

DICE = r"\d{0,3}d(?:\d{1,4}|%)(?:\+\d{1,3}d\d{1,4})*(?:[+-]\d{1,4})?"
_HEADINGS = {
    "range": "roll, range, die, die roll, dice roll, #, no, nr, %, percent, percentile, total",
    "low": "from, low, min",
    "high": "to, high, max",
    "name": "name, title",
    "text": "text, description, result, results, effect, outcome, details, entry, notes",
    "loss": "loss, sanity loss, san loss, san",
    "duration": "duration, lasts",
    "dice": "dice",
    "value": "value, number, price, cost, difficulty, modifier, bonus",
    "trigger": "trigger, triggers, triggered by, set off by",
    "effect": "rule",
    "group": "group",
    "themes": "themes",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split(", ")}
_MARKED = re.compile(r"(.*) \((loss|duration|dice|value|trigger)\)")  # as in "Needs (value)"
_THEMES = {folded(word): key for key, name in THEMES.items() for word in (key, name)}


def role_of(heading: str) -> str:
    """What a column under this heading holds, or nothing if it is not known."""
    word = plain(heading[:200]).lower().strip("*.: ")
    if marked := _MARKED.fullmatch(word):
        return marked[2]
    return "range" if dice_in_heading(word) else _ROLES.get(word, "")


def dice_in_heading(heading: str) -> str:
    """The dice in a heading such as `d100` or `Roll (2d6)`."""
    word = plain(heading[:200]).lower().strip("*.: ")
    found = re.fullmatch(rf"(?:roll )?\(?({DICE})\)?(?: roll| result)?", word)
    return found[1] if found else ""


def column_headings(headings: Sequence[str], roles: Sequence[str]) -> dict[str, str]:
    """The columns of numbers, as a table lists them."""
    return {
        role: (marked[1] if (marked := _MARKED.fullmatch(heading)) else heading)[:120]
        for heading, role in zip(headings, roles, strict=True)
        if role in COLUMNS
    }


def read_cells(record: Sequence[str], headings: Sequence[str], roles: Sequence[str]) -> Cells:
    """A row's words and numbers. Whatever fits no field is kept as words, under its heading."""
    cells: Cells = {}
    prose: list[tuple[str, str, str]] = []
    strays = []
    for cell, heading, role in zip(record, headings, roles, strict=True):
        if role in ("name", "text", ""):
            prose.append((role, heading, cell))
        elif role not in ("range", "low", "high") and plain(cell) not in ("", "-"):
            value: object = re.sub(r"[.,]00?$", "", cell) if role == "value" else cell
            if role == "themes":
                value = [_THEMES.get(folded(word), word) for word in cell.split(",")]
            if role in cells or cell_error(role, value):
                strays.append(f"{heading}: {cell}")
            else:
                cells[role] = value
    prose.sort(key=lambda column: column[0] != "name")
    name = prose.pop(0)[2] if len(prose) > 1 or (prose and strays) else ""
    rest = [
        f"{heading}: {cell}" if index and heading and not role else cell
        for index, (role, heading, cell) in enumerate(prose)
        if cell
    ]
    return cells | worded(name, " · ".join(rest + strays))


def write_table_csv(table: Table) -> str:
    """The title and note, then a header and the rows."""
    fields = {"name": "Name", "text": "Text"}
    if table.ranged:
        fields = {"range": table.dice or "Range", **fields}
    for column, heading in table.columns.items():
        fields[column] = heading if role_of(heading) == column else f"{heading} ({column})"
    for field, heading in (("effect", "Rule"), ("group", "Group"), ("themes", "Themes")):
        if any(getattr(row, field) for row in table.rows):
            fields[field] = heading
    rows = ([_cell(row, field) for field in fields] for row in table.rows)
    above = [[line] for line in (table.title, table.about) if line]
    return write_csv([*above, fields.values(), *rows])


def _cell(row: Row, field: str) -> object:
    """A range has an en dash, and a loss has spaces, so that neither is taken for a date."""
    if field == "themes":
        return ", ".join(THEMES[theme] for theme in row.themes)
    if field == "loss" and row.loss:
        return row.loss.replace("/", "\u00a0/\u00a0")
    return getattr(row, field)
