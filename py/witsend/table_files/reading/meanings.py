"""What each column of a grid could hold, from its heading or else from its cells."""

from collections.abc import Iterator, Sequence

from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.base.words import quoted
from witsend.table_files.editing.typed_row import COLUMNS, cell_error
from witsend.table_files.headings import dice_in_heading, shown_heading
from witsend.table_files.imported import SourceColumn
from witsend.table_files.reading.cells import NOT_WORDS, cell_value, is_blank
from witsend.table_files.reading.grid import Grid, Line
from witsend.table_files.reading.header import MOST_COLUMNS, Header, cell_range, headings_of
from witsend.table_files.reading.reading import Hints

Layout = tuple[tuple[SourceColumn, ...], list[str]]  # the columns, and any doubts about them
_ALSO_WORDS = ("group", "themes", "effect", "trigger")


class Columns:
    """A grid's columns: their headings, and the cells below each."""

    def __init__(self, grid: Grid, header: Header) -> None:
        top = {line.text for line in grid.lines[: header.end]}
        rows = [row for row in grid.lines[header.end :] if row.text not in top]
        rows = [row for row in rows if row.filled > 1] or rows
        headings = headings_of(grid, header)
        self.headed, self.ranges = bool(headings), header.ranges
        width = self._width(grid, rows, len(headings))
        if width > MOST_COLUMNS:
            raise Refused(f"A table can have at most {MOST_COLUMNS} columns.")
        headings += [("", "")] * (width - len(headings))
        self.headings = [heading for heading, _ in headings]
        self.known = [meaning for _, meaning in headings]
        self.cells = [
            [cell for row in rows[:1_001] if not is_blank(cell := row.cell(column))]
            for column in range(width)
        ]

    def _width(self, grid: Grid, rows: Sequence[Line], headings: int) -> int:
        """How many columns there are. A comma followed by a space is part of a row's words."""
        last = (n + 1 for row in rows for n, cell in enumerate(row.cells) if cell.strip())
        widest = max(last, default=1)
        if grid.delimiter not in ",;":
            return max(headings, widest)
        if headings:
            return max(headings, (self.ranges or 0) + 1)
        paired = all(row.filled > 2 and row.cell(1).isdecimal() for row in rows)
        lead = max(1 + paired, (self.ranges or 0) + 1)
        spaced = any(cell.startswith(" ") for row in rows for cell in row.cells[lead + 1 :])
        return min(widest, lead + 1 if spaced else MOST_COLUMNS)

    def layouts(self, hints: Hints) -> Iterator[Layout]:
        """The possible meanings of the columns, likeliest first."""
        if len(hints.columns) == len(self.headings):
            yield self._layout(hints.columns), []
            return
        if hints.columns:
            count = len(self.headings)
            raise Refused(f"That has {count} columns, so it takes {count} meanings.", "columns")
        for meanings in self._with_ranges():
            doubts = self._find_wanted(meanings, hints)
            yield self._layout(self._with_words(meanings)), doubts

    def _layout(self, meanings: Sequence[str]) -> tuple[SourceColumn, ...]:
        columns = zip(self.headings, self.cells, meanings, strict=True)
        return tuple(
            SourceColumn(shown_heading(heading), "".join(cells[:1])[:60], meaning)
            for heading, cells, meaning in columns
        )

    def _spans(self, column: int) -> list[tuple[int, int | None]]:
        """A column's ranges, if that is all that it holds."""
        spans = self._ranges_in(column) if column < len(self.cells) else []
        return spans if spans and len(spans) == len(self.cells[column]) else []

    def _ranges_in(self, column: int) -> list[tuple[int, int | None]]:
        return [span for cell in self.cells[column] if (span := cell_range(cell))]

    def _with_ranges(self) -> Iterator[list[str]]:
        """Each way to place the ranges: in one column or two, perhaps again in a second half."""
        first, meanings = self.ranges, list(self.known)
        if first is None:
            yield meanings
            return
        for column, meaning in enumerate(self.known):
            counts = self._spans(column) and column < first and not self._has_words(column, first)
            if counts and meaning in ("", "range") and column + 1 == first:
                meanings[column] = "skip"
            elif meaning in ("range", "weight"):
                meanings[column] = ""
        meanings[first] = "low" if "high" in meanings and meanings[first] != "text" else "range"
        if [dice_in_heading(one)[-2:] for one in self.headings[first : first + 2]] == ["d6"] * 2:
            meanings[first + 1] = "units"
        later = [n for n in range(first + 2, len(meanings)) if self._starts_half(n, first)]
        if later and not (self.headed and meanings[first] == "low"):
            yield ["range" if n in (first, *later) else one for n, one in enumerate(meanings)]
            spans = [span for n in later for span in self._ranges_in(n)]
            # Read as one table, halves with a faulty cell would quietly make a smaller die.
            carries_on = any(low - 1 == high for low, _ in spans for _, high in self._spans(first))
            if self.headed or carries_on or any(low != high for low, high in spans):
                return
        ends = self._spans(first + 1) if meanings[first + 1 : first + 2] == [""] else []
        single = all(low == high for low, high in (*self._spans(first), *ends))
        if ends and single and self._has_words(first + 2, len(meanings)):
            yield [*meanings[:first], "low", "high", *meanings[first + 2 :]]
        yield meanings

    def _has_words(self, start: int, end: int) -> bool:
        return any(self.cells[column] and not self._spans(column) for column in range(start, end))

    def _starts_half(self, column: int, first: int) -> bool:
        if self.headings[column]:
            return self.headings[column] == self.headings[first]
        spans, left = self._ranges_in(column), {low for low, _ in self._spans(first)}
        mostly = 2 * len(spans) > len(self.cells[column]) and bool(left)
        apart = mostly and all(low > min(left) and low not in left for low, _ in spans)
        return apart and column + 1 < len(self.cells) and bool(self.cells[column + 1])

    def _find_wanted(self, meanings: list[str], hints: Hints) -> list[str]:
        """Find the columns that the table to be replaced has. Returns what is only a guess."""
        doubts = []
        halves = max(1, meanings.count("range"))
        for wanted, heading in hints.wanted.items():
            if wanted in meanings or (wanted == "loss" and "passed" in meanings):
                continue
            free = [n for n, one in enumerate(meanings) if one not in (*NOT_WORDS, *hints.wanted)]
            same = [n for n in free if folded(self.headings[n]) == folded(heading)]
            fitting = [n for n in free if meanings[n] != "name" and self._holds(n, wanted)]
            for column in (same or fitting)[:halves]:
                meanings[column] = wanted
            if not same and fitting and len(free) > halves and wanted != "loss":
                sample = quoted(self.headings[fitting[0]] or self.cells[fitting[0]][0])
                doubts.append(f"The column that starts with {sample} is taken as “{heading}”.")
        return doubts

    def _holds(self, column: int, meaning: str) -> bool:
        values = (cell_value(cell, meaning, self.headings[column]) for cell in self.cells[column])
        filled = bool(self.cells[column]) and meaning != "trigger"
        return filled and not any(cell_error(meaning, value) for value in values)

    def _with_words(self, meanings: Sequence[str]) -> list[str]:
        """Label the other columns: in each half, the first is the name and the next the text."""
        size = len(meanings)
        starts = [n for n, one in enumerate(meanings) if one in ("range", "low")][1:]
        if starts and meanings[0] not in NOT_WORDS:  # each half ends with its range
            starts = [n + 1 for n, one in enumerate(meanings) if one == "range"][:-1]
        whole = []
        for start, end in zip([0, *starts], [*starts, size], strict=True):
            half = [
                one or ("extra" if self.cells[n] else "skip")
                for n, one in enumerate(meanings[start:end], start)
            ]
            if not {"passed", "failed"} <= set(half):
                half = ["extra" if one in ("passed", "failed") else one for one in half]
            words = [n for n, one in enumerate(half) if one in ("name", "text", "extra")]
            # A table's only words may be under a heading such as "Group" or "Trigger".
            words = words or [n for n, one in enumerate(half) if one in _ALSO_WORDS][:1]
            if "name" not in half and words:
                half[words[0]] = "name" if words[1:] else "text"
            if "text" not in half and "extra" in half:
                half[half.index("extra")] = "text"
            whole += half
        return whole


def table_columns(columns: Sequence[SourceColumn]) -> dict[str, str]:
    """The columns of numbers with their headings, as a table lists them."""
    found = {one.meaning: one.heading for one in columns if one.meaning in COLUMNS}
    return found | ({"loss": "Loss"} if any(one.meaning == "passed" for one in columns) else {})
