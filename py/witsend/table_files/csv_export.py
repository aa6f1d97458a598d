"""A table as CSV."""

from witsend.base.spreadsheet import write_csv
from witsend.engine.tables import THEMES, Row, Table
from witsend.table_files.headings import meaning_of


def write_table_csv(table: Table) -> str:
    """The title and note, then a header and the rows."""
    fields = {"name": "Name", "text": "Text"}
    if table.ranged:
        fields = {"range": table.dice or "Range", **fields}
    for column, heading in table.columns.items():
        fields[column] = heading if meaning_of(heading) == column else f"{heading} ({column})"
    for field, heading in (("effect", "Rule"), ("group", "Group"), ("themes", "Themes")):
        if any(getattr(row, field) for row in table.rows):
            fields[field] = heading
    rows = ([_cell(row, field) for field in fields] for row in table.rows)
    above = [[_plain_breaks(line)] for line in (table.title, table.about) if line]
    return write_csv([*above, fields.values(), *rows])


def _plain_breaks(text: str) -> str:
    """A word processor's line breaks as plain ones, which CSV knows to quote."""
    return text.replace("\f", "\n").replace("\u2028", "\n")


def _cell(row: Row, field: str) -> object:
    """Write a cell. A range gets an en dash, and a loss spaces, so neither is taken for a date."""
    if field == "themes":
        return ", ".join(THEMES[theme] for theme in row.themes)
    if field == "loss" and row.loss:
        return row.loss.replace("/", "\u00a0/\u00a0")
    value = getattr(row, field)
    return _plain_breaks(value) if isinstance(value, str) else value
