"""Lists whose every line has its range somewhere other than alone at the start."""

import re
from collections.abc import Iterator, Sequence

from witsend.table_files.reading.grid import Line

_RANGE = r"\d{1,4}(?: ?[-–—] ?\d{1,4}|\+)?"
_PATTERNS = (
    re.compile(
        rf"(?i)(?:on a roll of|on an?|roll(?: of)?) (?P<range>{_RANGE})[,:.]? (?P<words>.+)"
    ),
    re.compile(r"(?P<range>\d{1,3}/\d{1,3})[:.]? (?P<words>.+)"),
    re.compile(rf"(?P<words>.*?[^\s\d:.–—-])[ :.–—-]{{1,40}}[(\[]?(?P<range>{_RANGE})[)\]]?"),
)
_FIRST = re.compile(r"0?1\b")


def respelled(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The lines with each range moved to the start, in each way that holds for all the rows."""
    for pattern in _PATTERNS:
        found = [pattern.fullmatch(line.text[:2_100]) for line in lines[:1_100]]
        first = next((index for index, one in enumerate(found) if one), len(lines))
        rows = [one for one in found[first:] if one]
        if len(rows) < 2 or len(rows) < len(lines) - first or not _FIRST.match(rows[0]["range"]):
            continue
        # At the end of a line, single numbers are likelier to be prices.
        if pattern is _PATTERNS[-1] and all(row["range"].isdecimal() for row in rows):
            continue
        texts = (f"{row['range'].replace('/', '-')}: {row['words']}" for row in rows)
        moved = (line._replace(text=text) for line, text in zip(lines[first:], texts, strict=True))
        yield [*lines[:first], *moved]


def renumbered(lines: Sequence[Line]) -> list[Line]:
    """Number the items of a Markdown list in order, even if each is written as "1."."""
    items = [index for index, line in enumerate(lines) if re.match(r"\d+[.)] ", line.text)]
    if len(items) < 2 or not all(lines[index].text[:2] in ("1.", "1)") for index in items):
        return list(lines)
    numbers = {index: number for number, index in enumerate(items, 1)}
    return [
        line._replace(text=f"{numbers[index]}{line.text[1:]}") if index in numbers else line
        for index, line in enumerate(lines)
    ]
