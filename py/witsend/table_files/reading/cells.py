"""One row's cells as its words and numbers."""

import re
from collections.abc import Sequence

from witsend.base.typed import folded, plain
from witsend.base.words import quoted
from witsend.engine.clock import UNITS
from witsend.engine.tables import THEMES
from witsend.table_files.editing.typed_row import COLUMNS, cell_error
from witsend.table_files.imported import Cells, SourceColumn, worded

NOT_WORDS = ("range", "low", "high", "units", "weight", "skip")
_THEMES = {folded(word): key for key, name in THEMES.items() for word in (key, name)}
_UNIT = re.compile(rf"\b(?:{'|'.join(UNITS)})s?\b", re.IGNORECASE)


def is_blank(cell: str) -> bool:
    """Whether a cell is empty, or has only the dash that stands for nothing."""
    return plain(cell[:20]) in ("", "-")


def bare_number(cell: str) -> str:
    """A whole number without a spreadsheet's formatting, as in `$4`, `1,200`, `4-` or `4E+00`."""
    text = re.sub(r"^DM ?|[$£€] ?| ?[$£€]| (?:points?|pts?)$|[.,]00?$", "", plain(cell[:40]))
    if re.fullmatch(r"-?\d(?:\.\d{1,6})?E\+0\d", text, re.IGNORECASE):
        return f"{float(text):.10g}"
    if re.fullmatch(r"-?[1-9]\d{0,2}(?:[, ]\d{3}|\.(?!000)\d{3})", text):
        return re.sub(r"[,. ]", "", text)
    return re.sub(r"^(\d+)-$", r"-\1", text) if len(cell) < 40 else cell


def cell_value(cell: str, meaning: str, heading: str = "") -> object:
    """A cell as the field of that meaning takes it."""
    if meaning == "value":
        return bare_number(cell)
    if meaning == "themes":
        return tuple(_THEMES.get(folded(word), word) for word in cell.split(","))
    if meaning == "duration" and not _UNIT.search(cell) and (unit := _UNIT.search(heading)):
        return f"{cell} {unit[0]}"
    return cell


def read_cells(cells: Sequence[str], columns: Sequence[SourceColumn], notes: list[str]) -> Cells:
    """A row's words and numbers. Whatever fits no field is kept as words, with a note."""
    found: Cells = {}
    prose: list[tuple[str, SourceColumn]] = []
    strays: list[str] = []
    for cell, column in _with_one_loss(cells, columns):
        heading, _, meaning = column
        if meaning in ("name", "text", "extra"):
            prose.append((cell, column))
        elif meaning not in NOT_WORDS and not is_blank(cell):
            value = cell_value(cell, meaning, heading)
            if meaning in (*found, "passed", "failed") or cell_error(meaning, value):
                strays.append(f"{heading}: {cell}" if heading else cell)
            else:
                found[meaning] = value
    notes += (f"{quoted(stray)} does not fit its column, and is kept as words." for stray in strays)
    prose.sort(key=lambda pair: pair[1].meaning != "name")
    named = len(prose) > 1 or (prose and (strays or prose[0][1].meaning == "name"))
    name = prose.pop(0)[0] if named else ""
    rest = [
        f"{column.heading}: {cell}"
        if index and column.heading and column.meaning == "extra"
        else cell
        for index, (cell, column) in enumerate(prose)
        if cell
    ]
    words = worded(name, " · ".join(rest + strays))
    ranged = any(column.meaning in ("range", "low") for column in columns)
    if not words["whole"] and ranged:  # only figures, as in a table of modifiers
        words = worded(next((str(found[key]) for key in COLUMNS if key in found), ""), "")
    elif words["whole"] and (trigger := found.get("trigger")):
        words["whole"] += f" · Trigger: {trigger}" if words["text"] else f": {trigger}"
    return found | words


def _with_one_loss(
    cells: Sequence[str], columns: Sequence[SourceColumn]
) -> list[tuple[str, SourceColumn]]:
    """The cells with their columns, where a pass and a failure make one loss."""
    pairs = list(zip(cells, columns, strict=True))
    halves = {column.meaning: "0" if is_blank(cell) else cell for cell, column in pairs}
    loss = f"{halves.get('passed')}/{halves.get('failed')}"
    if "passed" not in halves or cell_error("loss", loss):
        return pairs
    others = [pair for pair in pairs if pair[1].meaning not in ("passed", "failed")]
    return [*others, (loss, SourceColumn("Loss", "", "loss"))]
