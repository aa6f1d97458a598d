"""A table from a forum post or a spreadsheet: its title, its header and its rows."""

import re
from typing import NamedTuple

from witsend.base.errors import Refused
from witsend.base.typed import plain
from witsend.base.words import listed, quoted
from witsend.campaign.house.ranges import Span
from witsend.storage.tables import columns
from witsend.storage.tables.found import Cells, Found, assembled, require_room, worded
from witsend.storage.tables.grid import Grid, header_at, is_date, read_grid, starts_with_date
from witsend.storage.tables.layout import Layout, layout_of
from witsend.storage.tables.lines import split_line, unmarked


class Line(NamedTuple):
    """A record that is not blank."""

    cells: list[str]
    text: str  # all of it
    span: Span | None
    rest: str | None  # the words after the range, where the two share a cell
    apart: bool  # a blank line comes before it


def read_pasted(text: str) -> Found:
    """Rows that start with ranges, or a plain list."""
    grid = read_grid(text.replace("\u00a0", " ").replace("\u202f", " "))
    header = header_at(grid.records)
    layout = layout_of(grid, header)
    start = 0 if header is None else header + 1
    above = [" ".join(layout.tidy(record)).strip() for record in grid.records[: header or 0]]
    above, lines = list(filter(None, above)), _lines(grid, start, layout)
    _refuse_dates(lines, layout)
    dice, notes = layout.dice, []
    if layout.ranged or (header is None and _is_numbered(lines)):
        first = _first_row(lines)
        for line in lines[:first]:
            heading, named = _as_header(line)
            dice = dice or named
            if heading and not named:
                notes.append(f"{quoted(line.text)} is taken as a header, not a row.")
            above += [] if heading else [line.text]
        rows, below = _ranged_rows(lines[first:], layout)
        # Headings that are not known, above rows that start late, may be a row that lost its range.
        if first and len(lines[first - 1].cells) > 1 and _starts_late(rows):
            raise _unranged(lines[first - 1])
    else:
        first = int(header is None and _starts_with_title(lines))
        above += [line.text for line in lines[:first]]
        require_room(len(lines) - first)
        if header is None and len(lines) == 1:
            raise Refused("That is not a table. Write one row to a line, such as “1-3 Faint”.")
        rows, below = [layout.read(line.cells) for line in lines[first:]], []
        for line, row in zip(lines[first:], rows, strict=True):
            if not row["whole"]:
                raise Refused(f"The row {quoted(line.text)} needs a name.")
        notes.append("It has no ranges, so each line is a row of its own.")
    hinted = re.search(rf"\b{columns.DICE}(?!\w)", plain(" ".join(above)[:500]).lower())
    return assembled(
        rows,
        title=above[0].removesuffix(":") if above else "",
        about="\n".join(above[1:] + below),
        columns={k: v for k, v in layout.columns.items() if any(k in row for row in rows)},
        dice=dice,
        hinted=hinted[0] if hinted else "",
        notes=notes,
    )


def _lines(grid: Grid, start: int, layout: Layout) -> list[Line]:
    lines, apart = [], False
    for record in grid.records[start:]:
        if not record or (start and record == grid.records[start - 1]):  # the header again
            apart = True
            continue
        cells, joint = layout.tidy(record), grid.delimiter if grid.delimiter in ",;" else " "
        text = unmarked(joint.join(record).lstrip(joint))
        span, rest = layout.span(cells), None
        if span is None and (split := split_line(text)):
            span, rest = split
        lines.append(Line(cells, text, span, rest, apart))
        apart = False
    return lines


def _refuse_dates(lines: list[Line], layout: Layout) -> None:
    dated = [
        line.text
        for line in lines
        if (len(line.cells) > 1 and is_date(layout.range_cell(line.cells)))
        or (len(line.cells) == 1 and layout.width < 2 and starts_with_date(line.text))
    ]
    if dated:
        rows = listed([*map(quoted, dated[:5]), *[f"{len(dated) - 5} more"] * (len(dated) > 5)])
        raise Refused(
            f"A spreadsheet has turned a range into a date in {rows}. "
            "Format that column as text, and type those ranges again."
        )


def _is_numbered(lines: list[Line]) -> bool:
    """Whether the lines have ranges. In a plain list, one or two may start with a number."""
    spans = [line.span for line in lines if line.span]
    return len(spans) > 2 or len(lines) <= 3 * len(spans) or any(low != high for low, high in spans)


def _first_row(lines: list[Line]) -> int:
    """Where the rows start. A title may start with a number, as in “100 Omens”."""
    starts = [index for index, line in enumerate(lines) if line.span]
    if len(starts) > 2 and lines[starts[0]].rest:
        spans = [line.span for line in lines if line.span]
        count = len(spans) - 1
        if spans == [(number, number) for number in (count, *range(1, count + 1))]:
            return starts[1]
    return starts[0] if starts else len(lines)


def _as_header(line: Line) -> tuple[bool, str]:
    """Whether a line above the rows only heads their columns, and any dice that it names."""
    words = line.text.split()
    known = len(words) < 5 and all(map(columns.role_of, words))
    dice = columns.dice_in_heading(words[0]) if known and words else ""
    return known or len(line.cells) > 1, dice


def _starts_late(rows: list[Cells]) -> bool:
    """Whether no common dice begin where these rows do."""
    lows = [row["low"] for row in rows]
    ends = min(lows, default=1), max((row["high"] or row["low"] for row in rows), default=1)
    return ends[0] > 1 and ends not in ((2, 12), (3, 18), (2, 20))


def _unranged(line: Line) -> Refused:
    return Refused(f"The row {quoted(line.text)} needs a range, such as 5 or 1-17.")


def _starts_with_title(lines: list[Line]) -> bool:
    if len(lines) < 3:
        return False
    alone = lines[1].apart and not lines[2].apart
    return alone or lines[0].text.endswith(":") or lines[0].cells[0].startswith("#")


def _ranged_rows(lines: list[Line], layout: Layout) -> tuple[list[Cells], list[str]]:
    """The rows, each with any lines that it runs on to, and the notes below the last."""
    starts = [index for index, line in enumerate(lines) if line.span]
    require_room(len(starts))
    rows, below = [], []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        line, after = lines[start], lines[start + 1 : end]
        if end == len(lines):
            run_on = line.rest is not None or len(line.cells) == 1
            cut = next((n for n, each in enumerate(after) if each.apart or not run_on), len(after))
            after, below = after[:cut], after[cut:]
        for stray in after + [each for each in below if not each.apart]:
            if len(stray.cells) > 1 and line.rest is None:
                raise _unranged(stray)
        row = layout.read(line.cells) if line.rest is None else worded("", line.rest)
        if after:
            row |= worded("", " ".join([row["whole"], *(each.text for each in after)]))
        if not row["whole"]:
            raise Refused(f"The row {quoted(line.text)} has a range, but no words.")
        rows.append(row | dict(zip(("low", "high"), line.span or (), strict=True)))
    # A last row of 0 is the top face of a tens die, or a 00 that a spreadsheet has shortened.
    if len(rows) > 1 and rows[-1]["high"] == 0 and rows[-2]["high"] in (9, 99, 999):
        rows[-1] |= dict.fromkeys(("low", "high"), rows[-2]["high"] + 1)
    return rows, [line.text for line in below]
