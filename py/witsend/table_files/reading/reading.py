"""One possible reading of a text: its rows, and what became of every other line."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from witsend.base.pasted import before_split
from witsend.base.typed import folded
from witsend.base.words import quoted
from witsend.engine.tables import Column, Span
from witsend.table_files.imported import Cells, SourceColumn, require_room, worded
from witsend.table_files.reading.grid import Line
from witsend.table_files.reading.line_starts import ends_sentence, is_dangling, is_unfinished

_CONTINUED = re.compile(r"[ ,(-]{0,5}\b(?:continued|cont'?d?\.?)\)?$")
_PAGE = re.compile(r"(?:page|p\.) ?\d{1,4}(?: of \d{1,4})?", re.IGNORECASE)
PAGE_NUMBER = "Page number, left out"


class Hints(NamedTuple):
    """What the GM has said about a text."""

    dice: str = ""
    columns: tuple[str, ...] = ()  # each one's meaning
    wanted: Mapping[Column, str] = {}  # the columns of the table that it is to replace


@dataclass
class ReadRow:
    """A row, and the lines that it is on."""

    span: Span | None
    cells: Cells
    lines: list[Line]


@dataclass
class Reading:
    """One reading of a text. It is usable only if it has no `problems` and its ranges fit dice."""

    rows: list[ReadRow] = field(default_factory=list)
    above: list[Line] = field(default_factory=list)  # the title, then notes
    header: list[Line] = field(default_factory=list)
    subheadings: list[Line] = field(default_factory=list)
    below: list[Line] = field(default_factory=list)
    others: list[tuple[Line, str]] = field(default_factory=list)  # each with what became of it
    columns: tuple[SourceColumn, ...] = ()
    dice: str = ""  # as the header names them
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def spans(self) -> list[Span]:
        """The ranges of its rows. A plain list has none."""
        return [row.span for row in self.rows if row.span]

    def needs_range(self, line: Line) -> None:
        """Note a line that is laid out as a row, but has no range."""
        self.problems.append(f"The row {quoted(line.text)} needs a range, such as 5 or 1-17.")
        self.others.append((line, "Not understood"))

    def repeats(self, line: Line) -> bool:
        """Whether a line is the title or header again, as at the top of a page."""
        words = _CONTINUED.sub("", folded(line.text))
        return any(words == folded(top.text) for top in (*self.above[:3], *self.header))

    def take_rows(self, lines: Sequence[Line], starts: Mapping[int, Sequence[ReadRow]]) -> None:
        """Take the rows that start on some lines, by index, and find a place for the others."""
        require_room(sum(map(len, starts.values())))
        last = max(starts, default=-1)
        subheadings = _subheadings(lines, starts)
        for index, line in enumerate(lines):
            if index in starts:
                self.rows += starts[index]
            elif self.repeats(line):
                self.others.append((line, "Heading again, left out"))
            elif _PAGE.fullmatch(line.text):
                self.others.append((line, PAGE_NUMBER))
            elif index in subheadings:
                self.subheadings.append(line)
                self.notes.append(f"{quoted(line.text)} is taken for a subheading.")
            else:
                self._place(line, past_the_rows=index > last)
        for row in self.rows:
            if len(row.lines) > 1:
                row.cells |= worded("", _joined(row.cells["whole"], row.lines[1:]))
            if not row.cells["whole"]:
                lacks = "has a range, but no words" if row.span else "needs a name"
                self.problems.append(f"The row {quoted(row.lines[0].text)} {lacks}.")
        self._read_last_zero()
        self._note_short_ends()

    def _note_short_ends(self) -> None:
        """Point out the short lines that were joined to a row, if rows seldom run on."""
        ends = [row.lines[-1].text for row in self.rows if len(row.lines) > 1]
        short = [text for text in ends if text[0].isupper() and not is_unfinished(text)]
        if 2 * len(ends) <= len(self.rows):
            joined = (quoted(text) for text in short[:3] if not ends_sentence(text))
            self.notes += (f"{text} has no range, so it joins the row above." for text in joined)

    def _place(self, line: Line, *, past_the_rows: bool) -> None:
        row = self.rows[-1] if self.rows else None
        in_cells = bool(row and len(row.lines[0].cells) > 1)
        waiting = row and not row.cells["whole"] and len(row.lines) == 1
        footnote = line.text[0] in "*†‡" or (in_cells and not self._runs_on(line))
        if not row:
            self.above.append(line)
        elif in_cells and not line.cell(0) and line.text[0].islower() and not line.apart:
            row.lines.append(line)  # a wrapped cell
        elif in_cells and len(line.cells) > 1 and not (past_the_rows and self._is_note(line)):
            self.needs_range(line)
        elif past_the_rows and not waiting and (line.apart or self.below or footnote):
            self.below.append(line)
        else:
            row.lines.append(line)

    def _runs_on(self, line: Line) -> bool:
        return line.text[0].islower() or is_dangling(self.rows[-1].lines[-1].text)

    def _is_note(self, line: Line) -> bool:
        return line.apart or bool(self.below) or (line.filled == 1 and bool(line.cell(0)))

    def _read_last_zero(self) -> None:
        """Read a last row of 0 as a tens die's top face, or a 00 that a spreadsheet shortened."""
        spans = self.spans
        top = max((high or 0 for _, high in spans), default=0)
        counts_up = len(spans) > 1 and spans[0][0] == 1
        if counts_up and spans[-1] == (0, 0) and top in (9, 99, 999):
            self.rows[-1].span = (top + 1, top + 1)


def _subheadings(lines: Sequence[Line], starts: Mapping[int, Sequence[ReadRow]]) -> set[int]:
    """The short lines between ranged rows that head the next rows, and do not end the last."""
    ordered = sorted(index for index, rows in starts.items() if rows and rows[-1].span)
    gaps = [(row, following) for row, following in pairwise(ordered) if following > row + 1]
    last_runs_on = bool(ordered) and ordered[-1] + 1 < len(lines) and not lines[-1].apart
    rows_run_on = 2 * (len(gaps) + last_runs_on) > len(ordered)
    found = set()
    for row, following in gaps:
        line, words = lines[following - 1], starts[row][-1].cells["whole"]
        alone = following == row + 2
        before = words if alone else lines[following - 2].text
        if not before or not _reads_as_heading(line) or is_dangling(before):
            continue
        marked = line.cells[0].lstrip().startswith(("#", "**")) or line.text.endswith(":")
        short = len(line.text.split()) < 4 and not re.search(r"[\d:]", line.text)
        ended = line.apart or len(lines[row].cells) > 1 or not is_unfinished(before)
        if marked or (short and alone and ended and not rows_run_on):
            found.add(following - 1)
    return found


def _reads_as_heading(line: Line) -> bool:
    text = line.text
    in_first_cell = line.filled == 1 and bool(line.cell(0))
    return in_first_cell and text[0].isupper() and len(text) <= 60 and not ends_sentence(text)


def _joined(words: str, lines: Sequence[Line]) -> str:
    for line in lines:
        words = (before_split(words, line.text) or f"{words} ") + line.text
    return words
