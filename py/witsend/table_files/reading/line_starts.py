"""The range that a line of plain text starts with, and whether that line starts a row."""

import re
from typing import NamedTuple

from witsend.engine.tables import Span
from witsend.table_files.ranges import COMPARED, DOWNWARDS, UPWARDS, read_open_range

_DASH = "[-−–—‐‑‒－~]"
_NUMBER = r"[-−–+]?\d{1,6}%?"
_TIGHT = (
    rf"(?:[<>]=?|[≤≥])\s?{_NUMBER}|{_NUMBER}"
    rf"(?:(?:{_DASH}{{1,2}}|\.\.|\sto\s|\sthrough\s){_NUMBER}|[+＋]|\s{UPWARDS}|\s{DOWNWARDS})?"
)
# Each of these could also be a shorter range and the start of its words, as in "5 - 10 rats".
_LOOSE = (
    rf"(?:{COMPARED})\s{_NUMBER}|{_NUMBER}(?:\s?{_DASH}\s?\d{{1,6}}%?"
    rf"|(?:(?:,\s?|,?\sor\s|\s&\s)\d{{1,6}})+|[-−–](?=\s))"
)
_MARK = (
    r"\s?(?:\.{2,}|…+)(?![\d.])|(?=(?-i:[A-Z][a-z]))|"
    rf"[)\]]?[.:)\]：,;](?!\d)(?:\s+{_DASH}(?=\s))?|\s{{0,3}}(?:{_DASH}|[=|:])(?=\s)"
    rf"|{_DASH}{{1,2}}(?=[^\W\d])|(?=\s|$)"
)
_STARTS = [
    re.compile(rf"([(\[#]?)({written})({_MARK})\s*(.*)", re.DOTALL | re.IGNORECASE)
    for written in (_LOOSE, _TIGHT)
]
_ENDED = re.compile(r"[.!?…][\"”’')\]]?$")
_DANGLING = re.compile(
    r"(?:,|\b(?:a|about|against|an|and|at|by|every|for|from|gains?|gives?|in|loses?|next|of|on"
    r"|or|suffers?|takes?|than|the|to|up to|with|within))$"
)


class Start(NamedTuple):
    """A range, the punctuation around it, and the words after it."""

    span: Span
    mark: str
    words: str
    signed: bool


def starts_of(line: str) -> list[Start]:
    """The ways in which a line starts with a range, the longest range first."""
    starts: list[Start] = []
    for pattern in _STARTS:
        found = pattern.fullmatch(line)
        span = found and read_open_range(found[2])
        if not (found and span) or any(start.span == span for start in starts):
            continue
        mark, signed = found[1] + found[3].strip()[:2], found[2][0] in "-−–+"
        mark += "%" * found[2].endswith("%")
        adjective = re.search(rf"\d{_DASH}[a-z]", line[: found.end(3) + 1]) and found[3] == "-"
        if not adjective:  # as in "10-foot pole"
            starts.append(Start(span, mark, found[4], signed))
    if len(starts) == 2 and (not starts[0].words or (starts[0].span[1] or 0) < starts[0].span[0]):
        spaced_once = not re.search(rf"\d\s{_DASH}\s\d|,|\sor\s", line[:20])
        return starts[1:] if starts[0].words or (spaced_once and starts[1].words) else starts[:1]
    return starts


def is_unfinished(words: str) -> bool:
    """Whether these words could be the first part of a sentence that was wrapped."""
    return is_dangling(words) or (len(words.split()) > 2 and not _ENDED.search(words[-3:]))


def is_dangling(words: str) -> bool:
    """Whether they end on a word that no sentence ends on."""
    return bool(_DANGLING.search(words[-20:].lower()))


def ends_sentence(words: str) -> bool:
    """Whether they end with a full stop or the like."""
    return bool(_ENDED.search(words[-3:]))
