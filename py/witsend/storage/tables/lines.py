"""One line of a forum post: its range, if it starts with one, and its words."""

import re

from witsend.campaign.house.ranges import Span, read_range

_DASH = "[-−–—‐‑‒－~]"
_MARKUP = re.compile(r"\*\*|\[/?(?:[biu]|list|\*|code|quote)\]|^#{1,6} ", re.IGNORECASE)
_BULLET = re.compile(r"^[-*•·] +")
_ROW = re.compile(
    rf"[(\[]?((?:[≤≥]\s?|[-−])?\d{{1,6}}%?"
    # A dash has a space on both sides or neither: "5 -2 to hit" is row 5.
    rf"(?:(?:{_DASH}{{1,2}}|\s{_DASH}\s|\.\.|\sto\s)\d{{1,6}}%?|[+＋]"
    r"|\s(?:or|and)\s(?:more|higher|above|over|up|less|lower|below|under))?)"
    rf"(?:[)\]]?[.:)\]：,;](?!\d)|\s{{0,3}}(?:{_DASH}|=)(?=\s)|(?=\s|$))\s*(.*)",
    re.DOTALL | re.IGNORECASE,
)


def unmarked(line: str) -> str:
    """A line without the bullets and emphasis of Markdown and BBCode."""
    return _BULLET.sub("", _MARKUP.sub("", line.strip()).strip())


def split_line(line: str) -> tuple[Span, str] | None:
    """The range that a line starts with, and the rest of it."""
    found = _ROW.fullmatch(line)
    span = found and read_range(found[1])
    return (span, re.sub(rf"^(?:{_DASH}|[:|])\s+", "", found[2])) if found and span else None
