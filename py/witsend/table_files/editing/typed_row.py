"""One row as a GM has typed it, which may not be a valid row yet."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Self

from witsend.base.errors import Refused
from witsend.base.words import figure, quoted
from witsend.engine.tables import MOST_ROWS, Column, Row
from witsend.table_files.ranges import read_range

COLUMNS: tuple[Column, ...] = ("loss", "duration", "dice", "value", "trigger")


class TypedRow(NamedTuple):
    """A row's cells as text."""

    id: str
    range: str = ""
    name: str = ""
    text: str = ""
    loss: str = ""
    duration: str = ""
    dice: str = ""
    value: str = ""
    trigger: str = ""
    effect: str = ""
    group: str = ""
    themes: tuple[str, ...] = ()
    bounds: tuple[int, int] | None = None

    @classmethod
    def of(cls, row: Row) -> Self:
        """A row, ready to edit."""
        value = "" if row.value is None else figure(row.value)
        cells = (row.loss or "", row.duration or "", row.dice or "", value, row.trigger)
        rest = (row.effect, row.group, row.themes, row.bounds)
        return cls(row.id, row.range, row.name, row.text, *cells, *rest)

    def but(self, cells: Mapping[str, Any]) -> Self:
        """This row with some cells changed."""
        return self._replace(**cells)


class Checked(NamedTuple):
    """As much of a row as could be read, and what is wrong with the rest, by field."""

    row: Row
    errors: dict[str, str]


def cell_error(field: str, cell: object) -> str:
    """Why a row cannot hold this in that field, if it cannot."""
    try:
        Row.parse({"id": "row", "name": "row", field: cell})
    except Refused as refused:
        cause = str(refused).split(": ", 2)[-1]  # past the names of the row and the field
        return cause[0].upper() + cause[1:]
    return ""


# Every row is checked again at each keystroke, and only one has changed.
@lru_cache(maxsize=2 * MOST_ROWS)
def check_row(typed: TypedRow, needed: tuple[str, ...]) -> Checked:
    """Read each cell. Those in `needed` may not be blank."""
    given = {
        field: cell
        for field, cell in typed._asdict().items()
        if (cell.strip() if isinstance(cell, str) else cell)
    }
    errors = {field: "This is needed." for field in ("name", *needed) if field not in given}
    if written := given.pop("range", ""):
        span = read_range(written)
        if span and not any(cell_error("low", end) for end in span):
            given["low"], given["high"] = span
        else:
            errors["range"] = f"{quoted(written)} is not a range. Write 5, 1-17 or 21+."
    try:
        row = Row.parse({"name": "Unnamed", **given})
    except Refused:
        errors |= {field: why for field, cell in given.items() if (why := cell_error(field, cell))}
        row = Row.parse({"name": "Unnamed"} | {f: c for f, c in given.items() if f not in errors})
    if row.bounds and row.value is not None and not row.bounds[0] <= row.value <= row.bounds[1]:
        least, most = map(figure, row.bounds)
        errors["value"] = f"The rules can work with {least} to {most}."
    return Checked(row, errors)
