"""Readings of a text that is laid out in cells: a spreadsheet, CSV or a Markdown table."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from witsend.base.typed import whole
from witsend.base.words import quoted
from witsend.engine.tables import Span
from witsend.table_files.headings import dice_in_heading, meaning_of
from witsend.table_files.imported import SourceColumn, require_room, worded
from witsend.table_files.ranges import is_common, likeliest_dice
from witsend.table_files.reading.cells import NOT_WORDS, is_blank, read_cells
from witsend.table_files.reading.dates import dates_problem, is_date
from witsend.table_files.reading.grid import Grid, Line, unguarded
from witsend.table_files.reading.header import Header, cell_range
from witsend.table_files.reading.line_starts import is_unfinished, starts_of
from witsend.table_files.reading.meanings import Columns
from witsend.table_files.reading.reading import Hints, Reading, ReadRow


def column_readings(grid: Grid, header: Header, hints: Hints) -> Iterator[list[Reading]]:
    """A reading for each possible meaning of the columns, likeliest first."""
    require_room(sum(line.filled > 1 for line in grid.lines[header.end :]) // 2)
    for columns, doubts in Columns(grid, header).layouts(hints):
        reading = Reading(
            above=grid.lines[: header.start],
            header=grid.lines[header.start : header.end],
            columns=columns,
            doubts=doubts,
        )
        body = grid.lines[header.end :]
        if len(body) > 2 and _is_total(body[-1]):
            reading.others.append((body.pop(), "Total, left out"))
        if any(column.meaning in ("range", "low") for column in columns):
            _read_ranged(reading, grid, body)
        else:
            _read_unranged(reading, grid, body)
        del reading.notes[5:]
        yield [reading]


def _is_total(line: Line) -> bool:
    """Whether a line is a spreadsheet's sum of the rows above it."""
    label, *sums = [cell.strip() for cell in line.cells if cell.strip()]
    figures = all(re.fullmatch(r"-?[\d.,]+%?", cell) for cell in sums)
    return label.lower().rstrip(":") in ("total", "sum") and bool(sums) and figures


def turned(grid: Grid) -> Grid | None:
    """Transpose a table that is printed on its side, with a row to each column."""
    wide = [line for line in grid.lines if line.filled > 1]
    if not 2 <= len(wide) <= 4 or wide[0].filled < 4 or any(cell_range(n.cell(0)) for n in wide):
        return None
    width = wide[0].filled
    spans = [cell_range(wide[0].cell(column)) for column in range(1, width)]
    if not all(spans) or any(line.filled > width for line in wide):
        return None
    numbers = range(wide[0].numbers[0], wide[-1].numbers[-1] + 1)
    columns = ([line.cell(column) for line in wide] for column in range(width))
    lines = [Line(numbers, cells, " ".join(cells), apart=False) for cells in columns]
    before = [line for line in grid.lines if line.numbers[0] < numbers[0]]
    after = [line._replace(apart=True) for line in grid.lines if line.numbers[0] > numbers[-1]]
    if len(before) + len(wide) + len(after) < len(grid.lines):
        return None
    return Grid("\t", [*before, *lines, *after], header=len(before))


def _cells(grid: Grid, line: Line, width: int) -> list[str]:
    """A line's cells. Any past the last column were split at a comma in its words."""
    rest = line.cells[width - 1 :]
    while rest and not rest[-1].strip():
        rest.pop()
    return [*map(line.cell, range(width - 1)), unguarded(grid.joint.join(rest))]


def _halves(columns: Sequence[SourceColumn]) -> list[slice]:
    """Which columns make each of the tables that are printed side by side."""
    ranges = [n for n, column in enumerate(columns) if column.meaning in ("range", "low")]
    leading = all(column.meaning in NOT_WORDS for column in columns[: ranges[0]])
    cuts = ranges[1:] if leading else [column + 1 for column in ranges[:-1]]
    return [slice(start, end) for start, end in pairwise([0, *cuts, len(columns)])]


def _written_range(cells: Sequence[str], columns: Sequence[SourceColumn]) -> list[str]:
    """The cell that holds a row's range, or the two that hold its ends."""
    held = {column.meaning: cell for cell, column in zip(cells, columns, strict=True)}
    if held.get("low") == "":
        return []
    return [held[meaning] for meaning in ("range", "low", "high") if held.get(meaning)]


def _span(written: Sequence[str]) -> Span | None:
    spans = [span for cell in written if (span := cell_range(cell))]
    if not spans or len(spans) < len(written):
        return None
    (low, _), (_, high) = spans[0], spans[-1]
    if len(spans) > 1 and high == 0 < low:
        high = 10 ** len(str(low))
    return (0 if len(spans) > 1 and low == 100 != high else low), high


def _tens_and_units(tens: Span | None, units: Span | None) -> Span | None:
    """The d66 range that two dice make, if they make an unbroken one."""
    if not (tens and units and tens[1] and units[1]) or (tens[0] != tens[1] and units != (1, 6)):
        return None
    return 10 * tens[0] + units[0], 10 * tens[1] + units[1]


def _read_ranged(reading: Reading, grid: Grid, body: Sequence[Line]) -> None:
    columns, starts, dated = reading.columns, dict[int, list[ReadRow]](), list[Line]()
    ranged = [column.heading for column in columns if column.meaning in ("range", "low")]
    cells_above = (cell for line in reading.header for cell in line.cells)
    reading.dice = next(filter(None, map(dice_in_heading, (*ranged, *cells_above))), "")
    for index, line in enumerate(body):
        if reading.repeats(line):
            continue
        cells, rows, unread = _cells(grid, line, len(columns)), [], False
        for half in _halves(columns):
            written = _written_range(cells[half], columns[half])
            span, meanings = _span(written), [column.meaning for column in columns[half]]
            if "units" in meanings:
                units = cell_range(cells[half][meanings.index("units")])
                span, reading.dice = _tens_and_units(span, units), "d66"
            if any(map(is_date, written)) and len(line.cells) > 1:
                dated.append(line)
            elif span:
                rows.append(
                    ReadRow(span, read_cells(cells[half], columns[half], reading.notes), [line])
                )
            else:
                unread = unread or not all(map(is_blank, cells[half]))
        if rows:
            starts[index] = rows
            if unread:
                reading.needs_range(line)
        elif line not in dated[-1:]:
            starts |= _in_one_cell(reading, body, index, bool(starts))
    reading.take_rows(body, starts)
    if dated:
        reading.problems = [dates_problem(dated)]
    _check_header(reading)


def _in_one_cell(
    reading: Reading, body: Sequence[Line], index: int, after_a_row: bool
) -> dict[int, list[ReadRow]]:
    """The row on a line whose range and words share a cell, unless it ends a sentence."""
    line = body[index]
    start = next(iter(starts_of(line.text)), None)
    wrapped = start and index and is_unfinished(body[index - 1].text) and start.words[:1].islower()
    if start and line.cell(0) and not wrapped:
        return {index: [ReadRow(start.span, worded("", start.words), [line])]}
    if not after_a_row and (line.filled > 1 or not line.cell(0)):
        reading.needs_range(line)
    return {}


def _check_header(reading: Reading) -> None:
    """Flag unknown headings above rows that start late: they may be a row that lost its range."""
    last = reading.header[-1] if reading.header else None
    if not last or not reading.spans or any(map(meaning_of, last.cells)):
        return
    dice, low = likeliest_dice(reading.spans), min(low for low, _ in reading.spans)
    figures = any(column.meaning in ("loss", "value", "dice") for column in reading.columns)
    if low > 1 and not (dice and is_common(dice) and dice.least == low) and not figures:
        reading.header.pop()
        reading.needs_range(last)


def _read_unranged(reading: Reading, grid: Grid, body: Sequence[Line]) -> None:
    columns, starts = reading.columns, dict[int, list[ReadRow]]()
    wide = [index for index, line in enumerate(body) if len(line.cells) > 1]
    marked = grid.header is not None
    # Below the cells, a line that stands apart is a note.
    notes = (n for n, line in enumerate(body) if line.apart and n > max(wide, default=0))
    end = next(notes, len(body)) if wide or marked else len(body)
    require_room(end)
    weight = next((n for n, column in enumerate(columns) if column.meaning == "weight"), None)
    reach = 0
    for index, line in enumerate(body[:end]):
        if reading.repeats(line) and line.filled > 1:
            continue
        cells = _cells(grid, line, len(columns))
        starts[index] = [row := ReadRow(None, read_cells(cells, columns, reading.notes), [line])]
        if weight is not None:
            if share := _weight(cells[weight]):
                row.span, reach = (reach + 1, reach + share), reach + share
            else:
                reading.problems.append(f"The row {quoted(line.text)} needs a whole weight.")
    reading.take_rows(body, starts)
    if weight is not None:
        reading.notes.append("Each row takes as many sides of the die as its weight.")
    elif len(columns) == 1:
        reading.dice = dice_in_heading(columns[0].heading)
        reading.above += [line for line in reading.header if not meaning_of(line.text)]


def _weight(cell: str) -> int:
    try:
        return max(0, whole(cell.removesuffix("%").removesuffix(".0")))
    except ValueError:
        return 0
