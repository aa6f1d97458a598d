"""Text as records of cells, split at whichever of tab, semicolon, comma or bar it uses."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from witsend.base.errors import Refused
from witsend.base.typed import plain
from witsend.campaign.house.ranges import read_range
from witsend.storage.tables.columns import role_of

_MOST_LINES = 10_000
_MOST_COLUMNS = 50
_HEAD = 40  # the records that are enough to tell a layout by
_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_SURE_DATE = rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}|\d\d?-{_MONTH}(?:-\d{{2,4}})?|{_MONTH}-\d\d?"
_DATE = re.compile(
    rf"(?:{_SURE_DATE}|\d\d?/\d\d?|\d\d?\.? {_MONTH}(?: \d{{4}})?|{_MONTH} \d\d?(?:, \d{{4}})?"
    r"|4[3-7]\d{3})(?:[ t][\d:]{4,8}(?: [ap]m)?)?"  # a date shown as a number is about 45,000
)


class Grid(NamedTuple):
    """A blank line is an empty record."""

    delimiter: str
    records: list[list[str]]


def read_grid(text: str) -> Grid:
    """Split the text, and drop the empty columns at its edges."""
    if text.count("\n") > _MOST_LINES or text.count("\r") > _MOST_LINES:
        raise Refused(f"That is too long for a table: it has over {_MOST_LINES:,} lines.")
    text = re.sub(r'\A"?sep=.?"?[,;\t]*(?=[\r\n])', "", text)  # Excel's own hint
    scores = {mark: _score(_records(text, mark, _HEAD)) for mark in "\t;,|"}
    delimiter = max(scores, key=scores.__getitem__)
    records = [_trimmed(record) for record in _records(text, delimiter)]
    # Below a header, many commas may only be a long sentence.
    header = header_at(records)
    counted = records if delimiter in "\t|" else [] if header is None else [records[header]]
    if any(len(record) > _MOST_COLUMNS for record in counted):
        raise Refused(f"A table can have at most {_MOST_COLUMNS} columns.")
    # A title may start in the margin; the table itself is in the records of several cells.
    wide = [record for record in records if sum(map(bool, map(str.strip, record))) > 1]
    margin = min(map(_indent, wide), default=0)
    return Grid(delimiter, [record[min(margin, _indent(record)) :] for record in records])


def is_date(cell: str) -> bool:
    """Whether a spreadsheet has made a date of what was a range."""
    return bool(_DATE.fullmatch(plain(cell[:60]).lower()))


def starts_with_date(line: str) -> bool:
    """The same for a line that has lost its cells."""
    return bool(re.match(rf"(?:{_SURE_DATE})\b", plain(line[:60]).lower()))


def header_at(records: Sequence[Sequence[str]]) -> int | None:
    """Which record holds the headings, if one above the rows does."""
    for index, record in enumerate(records[:_HEAD]):
        cells = [cell for cell in record if cell.strip()]
        if len(cells) > 1:
            if read_range(cells[0]) or is_date(cells[0]):
                return None
            # Dice head only the first column: further right, they are a row's own.
            if role_of(cells[0]) or any(role_of(cell) not in ("", "range") for cell in cells):
                return index
    return None


def _records(text: str, delimiter: str, most: int | None = None) -> list[list[str]]:
    # A quotation that opens a cell without closing it is speech, not CSV's quoting.
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
        lines = io.StringIO(text, newline=None)
        try:
            return list(
                islice(csv.reader(lines, delimiter=delimiter, quoting=quoting, strict=True), most)
            )
        except csv.Error:
            continue
    raise Refused("A line of that is too long to be a table's row.")


def _score(records: list[list[str]]) -> int:
    """How much these look like a table's cells."""
    filled = [[cell for cell in record if cell.strip()] for record in records]
    ranged = sum(len(c) > 1 and bool(read_range(c[0]) or is_date(c[0])) for c in filled)
    header = header_at(records)
    return ranged + (0 if header is None else sum(bool(role_of(c)) for c in records[header]))


def _trimmed(record: list[str]) -> list[str]:
    if all(re.fullmatch(r"\s*(?::?[-=_]{2,}:?\s*)?", cell) for cell in record):
        return []  # blank, or a ruled line
    while not record[-1].strip():
        record.pop()
    return record


def _indent(record: Sequence[str]) -> int:
    return next((index for index, cell in enumerate(record) if cell.strip()), 0)
