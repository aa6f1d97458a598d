"""The ways to split a text into lines of cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from witsend.base.errors import Refused
from witsend.table_files.reading.markdown import line_without_markup, table_cells, without_markup

_MOST_LINES = 10_000
_LONGEST_LINE = 100_000
_RULED = re.compile(r"[\s,;|:+]*(?:[-=_*─━—]{2}[-=_*─━—\s,;|:+]*)?|\"?sep=.?\"?[,;\t]*")
_GUARDED = re.compile(r"^'(?=\s*[=+\-@＝＋－＠])")  # as `write_csv` guards text from being run
_ALIGNED = "  "


class Line(NamedTuple):
    """A line that is not blank. A quoted cell may take it over several lines of the text."""

    numbers: range  # of those lines, from 1
    cells: list[str]  # with the spaces around them
    text: str
    apart: bool  # a blank line comes before it

    def cell(self, column: int) -> str:
        """One cell's words, which are empty past the last."""
        return unguarded(self.cells[column]) if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        """How many cells are not empty."""
        return sum(bool(cell.strip()) for cell in self.cells)


class Grid(NamedTuple):
    """A text, split at one kind of delimiter."""

    delimiter: str
    lines: list[Line]
    header: int | None = None  # which of the lines Markdown marks as the header

    @property
    def in_prose(self) -> bool:
        """Whether the delimiter is also found in ordinary sentences."""
        return self.delimiter in (",", ";", _ALIGNED)

    @property
    def joint(self) -> str:
        """The text that rejoins cells which turn out to be one."""
        return {",": ",", ";": ";", "|": " | "}.get(self.delimiter, " ")


def unguarded(cell: str) -> str:
    """A cell's words, without the apostrophe that makes a spreadsheet treat them as text."""
    return _GUARDED.sub("", cell.strip())


def is_ruled(line: str) -> bool:
    """Whether a line holds only delimiters, a rule or Excel's `sep=` hint."""
    return bool(_RULED.fullmatch(line[:500].strip())) and not re.search(r"\w", line[500:])


def plain_lines(text: str) -> list[Line]:
    """Each line as one cell, without its markup."""
    if text.count("\n") > _MOST_LINES:
        raise Refused(f"That is too long for a table: it has over {_MOST_LINES:,} lines.")
    lines = text.split("\n")
    if any(len(line) > _LONGEST_LINE for line in lines):
        raise Refused("A line of that is too long to be a table's row.")
    records = (
        (range(number, number + 1), [line], line_without_markup(line))
        for number, line in enumerate(lines, 1)
    )
    return _kept((numbers, cells, words or cells[0].strip()) for numbers, cells, words in records)


def grids(text: str) -> Iterator[Grid]:
    """The text split at each delimiter that it has, the surest first."""
    lines = text.split("\n")
    if marked := table_cells(lines):
        cells, first = marked
        grid = _grid("|", (_row(n, cells.get(n), line) for n, line in enumerate(lines)))
        heads = (n for n, line in enumerate(grid.lines) if line.numbers[0] == first + 1)
        yield grid._replace(header=next(heads, None))
        return
    for delimiter in "\t;,":
        if delimiter in text:
            yield _grid(delimiter, _records(text, delimiter))
    if "|" in text:
        barred = ([*map(without_markup, line.strip().strip("|").split("|"))] for line in lines)
        yield _grid("|", ((range(n, n + 1), cells) for n, cells in enumerate(barred, 1)))
    if _ALIGNED in text:
        spaced = (re.split(r" {2,}", line_without_markup(line)) for line in lines)
        yield _grid(_ALIGNED, ((range(n, n + 1), cells) for n, cells in enumerate(spaced, 1)))


def _row(index: int, cells: list[str] | None, line: str) -> tuple[range, list[str]]:
    outside = "" if re.fullmatch(r"[\s|:-]*", line) else line_without_markup(line)
    return range(index + 1, index + 2), cells or [outside]


def _records(text: str, delimiter: str) -> list[tuple[range, list[str]]]:
    # A quotation that opens a cell without closing it is speech, not CSV's quoting.
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, quoting=quoting, strict=True)
        records, start = [], 1
        try:
            for cells in reader:
                records.append((range(start, reader.line_num + 1), cells))
                start = reader.line_num + 1
        except csv.Error:
            continue
        return records
    return []


def _grid(delimiter: str, split: Iterable[tuple[range, list[str]]]) -> Grid:
    grid, records = Grid(delimiter, []), list(split)
    # A title may start in the margin; the table itself is in the lines of several cells.
    wide = [cells for _, cells in records if sum(bool(cell.strip()) for cell in cells) > 1]
    margin = min(map(_indent, wide), default=0)
    trimmed = ((numbers, cells[min(margin, _indent(cells)) :]) for numbers, cells in records)
    joined = (
        (numbers, cells, unguarded(grid.joint.join(cell for cell in cells if cell.strip())))
        for numbers, cells in trimmed
    )
    return grid._replace(lines=_kept(joined))


def _kept(records: Iterable[tuple[range, list[str], str]]) -> list[Line]:
    lines, apart = [], False
    for numbers, cells, text in records:
        blank = is_ruled(text) and not (cells and _GUARDED.match(cells[0]))
        if not blank:
            lines.append(Line(numbers, cells, text, apart))
        apart = blank
    return lines


def _indent(cells: list[str]) -> int:
    return next((index for index, cell in enumerate(cells) if cell.strip()), 0)
