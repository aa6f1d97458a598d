"""Ranges that a spreadsheet has turned into dates."""

import re
from collections.abc import Sequence

from witsend.base.typed import plain
from witsend.base.words import listed, quoted
from witsend.table_files.reading.grid import Line

_SHORT_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
_MONTH = rf"{_SHORT_MONTH}[a-z]{{0,6}}\.?"
_SURE_DATE = rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}|\d\d?-{_MONTH}(?:-\d{{2,4}})?|{_MONTH}-\d\d?"
_DATE = re.compile(
    rf"(?:{_SURE_DATE}|[1-9]\d?/[1-9]\d?|\d\d?\.? {_MONTH}(?: \d{{4}})?"
    rf"|{_MONTH} \d\d?(?:, \d{{4}})?"
    r"|4[3-7]\d{3})(?:[ t][\d:]{4,8}(?: [ap]m)?)?"  # a date shown as a number is about 45,000
)
_STARTS_DATED = re.compile(
    rf"(?:\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}|\d\d?-{_SHORT_MONTH}|{_SHORT_MONTH}-\d\d?) "
)


def is_date(cell: str) -> bool:
    """Whether a cell holds a date."""
    return bool(_DATE.fullmatch(plain(cell[:60]).lower()))


def starts_with_date(line: Line) -> bool:
    """Whether a line that is not split into cells starts with a date."""
    return bool(_STARTS_DATED.match(plain(line.text[:60]).lower()))


def dates_problem(lines: Sequence[Line]) -> str:
    """What to tell the GM about the lines whose ranges are dates."""
    more = [f"{len(lines) - 5} more"] * (len(lines) > 5)
    rows = listed([*(quoted(line.text) for line in lines[:5]), *more])
    return (
        f"A spreadsheet has turned a range into a date in {rows}. "
        "Format that column as text, and type those ranges again."
    )
