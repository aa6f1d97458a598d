"""Where a grid's rows start, and the headings above them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from witsend.engine.tables import Span
from witsend.table_files.editing.typed_row import cell_error
from witsend.table_files.headings import meaning_of
from witsend.table_files.ranges import read_open_range
from witsend.table_files.reading.cells import bare_number
from witsend.table_files.reading.dates import is_date
from witsend.table_files.reading.grid import Grid, Line
from witsend.table_files.reading.line_starts import starts_of

MOST_COLUMNS = 50
_HEAD = 200  # enough lines to tell a layout by
_FIGURES = ("value", "loss", "duration")
_LABEL = re.compile(r"^[A-Z]{2,3} ?(?=\d)")  # as in "TL 8-11"


class Header(NamedTuple):
    """Where a grid's header is: `grid.lines[start:end]`, which may be empty. The rows follow it."""

    start: int
    end: int
    ranges: int | None  # the column whose cells are ranges
    sure: bool  # nothing but a table is laid out like this


def cell_range(cell: str) -> Span | None:
    """The range in a cell."""
    return read_open_range(bare_number(cell) if "E+" in cell else _LABEL.sub("", cell))


def find_header(grid: Grid) -> Header | None:
    """The grid's layout, or None if its lines are not a table's cells."""
    lines = grid.lines[:_HEAD]
    ranged = _above_ranges(grid, lines)
    reach = ranged.end - 1 if ranged else len(lines)
    known = next((index for index in range(reach) if _is_all_known(grid, index)), None)
    if known is not None and grid.header in (None, known):
        column = _range_column(grid, lines[known + 1 :], lines[known])
        return _with_both_rows(grid, known, column, sure=True)
    return ranged or _above_words(grid, lines)


def _is_all_known(grid: Grid, index: int) -> bool:
    line = grid.lines[index]
    meanings = [meaning_of(cell) for cell in line.cells[:MOST_COLUMNS] if cell.strip()]
    return len(meanings) > 1 and all(meanings) and _has_cells_below(grid, index)


def _has_cells_below(grid: Grid, index: int) -> bool:
    below = grid.lines[index + 1 : index + 21]
    return 2 * sum(len(line.cells) > 1 for line in below) >= len(below) or not any(
        starts_of(line.text) for line in below if len(line.cells) == 1
    )


def _holds_range(line: Line, column: int) -> bool:
    cell = line.cell(column)
    return len(line.cells) > 1 and bool(cell) and bool(cell_range(cell) or is_date(cell))


def _range_column(grid: Grid, lines: Sequence[Line], header: Line | None) -> int | None:
    """The column that holds ranges on most lines."""
    rows = [line for line in lines if line.filled > 1 or starts_of(line.text)]
    width = min(MOST_COLUMNS, max((len(line.cells) for line in rows), default=0))
    headings = [header.cell(column) if header else "" for column in range(width)]
    meanings = [meaning_of(heading) for heading in headings]
    found = []
    for column, meaning in enumerate(meanings):
        held = [line.cell(column) for line in rows if _holds_range(line, column)]
        if not held or 2 * len(held) < len(rows) + (grid.in_prose and not header):
            continue
        wide = any((span := cell_range(cell)) and span[0] != span[1] for cell in held)
        vague = meaning in ("", "text", "dice") or headings[column].lower() in ("number", "value")
        if meaning in ("range", "low") or (vague and (column == 0 or (wide and not meaning))):
            # Skip a column of row numbers if the real ranges are beside it.
            counting = headings[column] in ("", "#") or headings[column].lower()[:2] in ("no", "nr")
            found.append(
                (bool(header) and counting and not wide, not meaning and column > 0, column)
            )
    return min(found)[-1] if found else None


def _above_ranges(grid: Grid, lines: Sequence[Line]) -> Header | None:
    """Find the header by its place: the line of cells above the first range."""
    width = min(MOST_COLUMNS, max((len(line.cells) for line in lines), default=0))
    firsts = {
        next((n for n, line in enumerate(lines) if line.filled > 1 and _holds_range(line, c)), None)
        for c in range(width)
    }
    for first in sorted(index for index in firsts if index is not None):
        start = first
        while start and _is_bare_row(lines[start - 1], lines[start:]):
            start -= 1
        above = _header_above(grid, start)
        column = _range_column(grid, lines[start:], None if above is None else lines[above])
        if column is not None and above is not None:
            return _with_both_rows(grid, above, column, sure=True)
        if column is not None:
            return Header(start, start, column, sure=True)
    return None


def _is_bare_row(line: Line, below: Sequence[Line]) -> bool:
    """Whether a line is a row with its range and words in one cell, not a title like "6 Omens"."""
    starts = starts_of(line.text)
    following = starts_of(below[0].text)
    if not starts or not following:
        return False
    return starts[-1].span[0] < following[0].span[0]


def _header_above(grid: Grid, first: int) -> int | None:
    """The line just above the rows, or a line of known headings just above that."""
    for index in range(first - 1, max(first - 4, -1), -1):
        line = grid.lines[index]
        known = any(meaning_of(cell) for cell in line.cells[:MOST_COLUMNS])
        next_to = index == first - 1 and not _is_sentence(grid, line, grid.lines[first])
        if index == grid.header or (line.filled > 1 and (known or next_to)):
            return index
    return None


def _is_sentence(grid: Grid, line: Line, row: Line) -> bool:
    """Whether a line's commas have spaces after them where those of the table do not."""

    def spaced(one: Line) -> bool:
        return len(one.cells) > 1 and one.cells[1].startswith(" ")

    return grid.in_prose and spaced(line) and not spaced(row)


def _above_words(grid: Grid, lines: Sequence[Line]) -> Header | None:
    """Find the header of a grid without ranges, by Markdown's rule, its words or its cells."""
    if grid.header is not None:
        return _with_both_rows(grid, grid.header, None, sure=True)
    first = next((n for n, line in enumerate(lines) if line.filled > 1), len(lines))
    for index in range(first, min(first + 5, len(lines) - 1)):
        line, below = lines[index], lines[index + 1 :]
        if line.filled < 2 or starts_of(line.text) or _is_sentence(grid, line, below[0]):
            continue
        if 2 * sum(len(row.cells) > 1 for row in below) < len(below):
            continue
        meanings = [meaning_of(cell) for cell in line.cells[:MOST_COLUMNS]]
        named = meanings[0] or {"name", "text", "trigger", "weight"} & set(meanings)
        if named or (index == first and _heads_figures(line, below)):
            return _with_both_rows(grid, index, None, sure=not grid.in_prose)
    wide = sum(line.filled > 1 for line in lines)
    if not grid.in_prose and 2 * wide > len(lines):
        return Header(first, first, None, sure=False)
    return None


def _heads_figures(line: Line, below: Sequence[Line]) -> bool:
    """Whether some column has words on this line, and only figures below it."""
    for column in range(min(len(line.cells), MOST_COLUMNS)):
        heading, cells = line.cell(column), [row.cell(column) for row in below if row.filled > 1]
        figures = [any(not cell_error(kind, c) for kind in _FIGURES) for c in cells[:20] if c]
        if heading and not re.search(r"\d", heading) and figures and all(figures):
            return True
    return False


def _with_both_rows(grid: Grid, index: int, ranges: int | None, *, sure: bool) -> Header:
    """Extend the header to the line above or below it, if the two make one set of headings."""
    lines = grid.lines
    if index + 2 < len(lines) and _is_lower_half(lines[index], lines[index + 1], ranges):
        return Header(index, index + 2, ranges, sure)
    if index and index != grid.header and _is_upper_half(grid, lines[index - 1], lines[index]):
        return Header(index - 1, index + 1, ranges, sure)
    return Header(index, index + 1, ranges, sure)


def _is_lower_half(upper: Line, lower: Line, ranges: int | None) -> bool:
    if ranges is not None and _holds_range(lower, ranges):
        return False
    if ranges is None and lower.filled == 1 and lower.cell(0) and upper.cell(0):
        return False  # a list's first row, with a name such as "(none)"
    cells = {n: cell for n in range(min(len(lower.cells), MOST_COLUMNS)) if (cell := lower.cell(n))}
    under_blank = any(not upper.cell(column) for column in (*cells, 0)) or not lower.cell(0)
    units = [cell for cell in cells.values() if re.fullmatch(r"\(.*\)|[-$£€%#]", cell)]
    known = all(cell in units or meaning_of(cell) for cell in cells.values())
    return known and (under_blank or len(units) == len(cells)) and lower.text != upper.text


def _is_upper_half(grid: Grid, upper: Line, lower: Line) -> bool:
    if lower.apart and grid.header is None:
        return False
    if _is_sentence(grid, upper, lower) or (upper.filled == 1 and upper.cell(0)):
        return False
    columns = [n for n in range(min(len(upper.cells), MOST_COLUMNS)) if upper.cell(n)]
    return any(
        meaning_of(upper.cell(n))
        or meaning_of(f"{upper.cell(n)} {lower.cell(n)}")
        or (n < len(lower.cells) and not lower.cell(n))
        for n in columns
    )


def headings_of(grid: Grid, header: Header) -> list[tuple[str, str]]:
    """Each column's heading, and its meaning where that is known."""
    lines = grid.lines[header.start : header.end]
    width = max((n + 1 for line in lines for n, c in enumerate(line.cells) if c.strip()), default=0)
    headings = []
    for column in range(width):
        parts = [cell for line in lines if (cell := line.cell(column).strip("*-$£€ "))]
        heading = " ".join(dict.fromkeys(parts))
        meanings = (meaning_of(words) for words in (heading, *reversed(parts)))
        headings.append((heading, next(filter(None, meanings), "")))
    return headings
