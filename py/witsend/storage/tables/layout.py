"""What each column of a grid holds, from its header or else from its cells."""

import re
from typing import NamedTuple

from witsend.campaign.house.ranges import Span, read_range
from witsend.storage.tables.columns import column_headings, dice_in_heading, read_cells, role_of
from witsend.storage.tables.found import Cells
from witsend.storage.tables.grid import Grid, is_date
from witsend.storage.tables.lines import unmarked

_GUARDED = re.compile(r"^'(?=\s*[=+\-@＝＋－＠])")  # as `write_csv` guards text from being run


class Layout(NamedTuple):
    """A heading and a role for each column."""

    delimiter: str
    headings: list[str]
    roles: list[str]

    @property
    def width(self) -> int:
        """How many columns there are."""
        return len(self.roles)

    @property
    def ranged(self) -> bool:
        """Whether a column holds ranges."""
        return "range" in self.roles or "low" in self.roles

    @property
    def dice(self) -> str:
        """The dice that head the ranges, if any do."""
        return next(filter(None, map(dice_in_heading, self.headings)), "")

    @property
    def columns(self) -> dict[str, str]:
        """The columns of numbers, with their headings."""
        return column_headings(self.headings, self.roles)

    def tidy(self, record: list[str]) -> list[str]:
        """A record's cells. Any past the last column were split at a comma in its words."""
        last, joint = self.width - 1, self.delimiter if self.delimiter in ",;" else " "
        cells = [*record[:last], joint.join(record[last:])] if len(record) > last else record
        if self.delimiter == "|":
            return [unmarked(cell) for cell in cells]
        return [_GUARDED.sub("", cell.strip()) for cell in cells]

    def range_cell(self, cells: list[str]) -> str:
        """A record's range, as it is written."""
        by_role = dict(zip(self.roles, cells, strict=False))
        low, high = by_role.get("low", ""), by_role.get("high", "")
        return by_role.get("range") or (f"{low} to {high}" if high and high != low else low)

    def span(self, cells: list[str]) -> Span | None:
        """A record's range."""
        return read_range(self.range_cell(cells))

    def read(self, cells: list[str]) -> Cells:
        """A record's words and numbers."""
        if self.width == 1:
            cells = [unmarked(cells[0])]
        return read_cells(cells + [""] * (self.width - len(cells)), self.headings, self.roles)


def layout_of(grid: Grid, header: int | None) -> Layout:
    """The layout of the records below the header, or of all of them."""
    records = [record for record in grid.records[0 if header is None else header + 1 :] if record]
    wide = [record for record in records if len(record) > 1]
    ranged = [record for record in wide if read_range(record[0]) or is_date(record[0])]
    in_first = bool(ranged) and 2 * len(ranged) >= len(wide)
    if header is None:
        roles = _unheaded(grid.delimiter, ranged) if in_first else []
        roles = roles or [""] * max(map(len, wide), default=1)
        return Layout(grid.delimiter, [""] * len(roles), roles)
    headings = [_GUARDED.sub("", cell.strip().strip("*")) for cell in grid.records[header]]
    roles = [role_of(heading) for heading in headings]
    vague = roles[0] in ("", "text", "dice") or headings[0].lower() in ("number", "value")
    if in_first and vague and not {"range", "low"} & set(roles):
        roles[0] = "range"  # under a heading such as "Result" or "Horror Factor"
    return Layout(grid.delimiter, headings, roles)


def _unheaded(delimiter: str, rows: list[list[str]]) -> list[str]:
    paired = all(len(row) > 2 and row[0].strip().isdecimal() for row in rows) and all(
        row[1].strip().isdecimal() for row in rows
    )
    lead = ["low", "high"] if paired else ["range"]
    widths = {len(row) - len(lead) for row in rows}
    # Typed by hand, a comma in a row's words is not quoted. It shows in the space after it.
    spaced = any(cell.startswith(" ") for row in rows for cell in row[len(lead) + 1 :])
    return lead + [""] * (1 if delimiter in ",;" and spaced else min(max(widths), 50))
