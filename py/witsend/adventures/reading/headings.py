"""A scenario's headings, and the names at the top of its stat blocks."""

import re
from bisect import bisect
from functools import lru_cache
from string import capwords

REACH = 4_000  # characters: a heading further back than a page is about something else

_SHORT_LINE = re.compile(r"(?m)^(#+ *)?(?:\d{1,2}[.)] +)?([^\W\d_][^\n\t|/]{1,69})$")
_FIRST_STAT = re.compile(r"\b(?:STR|Str)\b[ :\t|]{1,4}(?:\d|CON|n/a|[-–—])")
_PART_OF_A_BLOCK = re.compile(
    r"(?i)(?:skills?|combat|attacks?|spells?|armou?r|weapons?|languages?|notes?|special \w+|powers"
    r"|keeper[’']?s? notes?|statistics|stats|san(?:ity)?(?: loss(?:es)?)?|char\b.*|str\b.*|name)"
)
_NAME_END = re.compile(r", | \(| [-–—] |:$")
_NOT_A_HEADING = re.compile(r"[.!?;:,]$|\d[%/dD]|[:\d] \d|[A-Z]{2,3}:? [-+]?\d|: (?![A-Z])")
_SMALL_WORDS = frozenset("a an and at by for from in of on or the to under with".split())


class Headings:
    """Looks up what a place in a tidied text is about."""

    def __init__(self, text: str) -> None:
        lines = _SHORT_LINE.finditer(text)
        self._sections = [(m.start(), name) for m in lines if (name := _heading(m[2], m[1]))]
        self._creatures = [
            (stat.start(), name)
            for stat in _FIRST_STAT.finditer(text)
            if (name := _name_above(text, stat.start()) or self.section(stat.start()))
        ]
        self.title = self._sections[0][1] if self._sections and not self._sections[0][0] else ""

    def section(self, place: int) -> str:
        """The last heading before a place, if it is near."""
        return _last(self._sections, place)[1]

    def creature(self, place: int) -> str:
        """The name on the stat block that a place is in, or else the last heading."""
        return max(_last(self._creatures, place), _last(self._sections, place))[1]


def _last(headings: list[tuple[int, str]], place: int) -> tuple[int, str]:
    index = bisect(headings, (place,)) - 1
    return headings[index] if index >= 0 and place - headings[index][0] <= REACH else (-1, "")


@lru_cache(maxsize=256)  # a book repeats its running heads on every page
def _heading(line: str, marked: str | None) -> str:
    """A line's words if it looks like a heading: marked as one, in capitals, or in title case."""
    name = _NAME_END.split(line, maxsplit=1)[0].strip(" #")
    if _PART_OF_A_BLOCK.fullmatch(name.rstrip(":")):
        return ""
    if not marked:
        words = [word for word in name.split() if word not in _SMALL_WORDS]
        if _NOT_A_HEADING.search(line):
            return ""
        if not words or any(word[0].islower() for word in words):
            return ""
    return in_ordinary_case(name)


def _name_above(text: str, first_stat: int) -> str:
    """The name that runs into a block's first stat, or that opens the line above it."""
    lines = text[max(0, first_stat - 160) : first_stat].rstrip(" \n\t|").rsplit("\n", 1)
    name = _NAME_END.split(lines[-1], maxsplit=1)[0].strip("# .")
    fits = name[:1].isupper() and len(name.split()) <= 5 and not lines[-1].endswith(".")
    return in_ordinary_case(name) if fits and not _PART_OF_A_BLOCK.fullmatch(name) else ""


def in_ordinary_case(name: str) -> str:
    """`The Thing in the Well` for `THE THING IN THE WELL`. Any other case is the writer's own."""
    if not name.isupper():
        return name
    first, *rest = capwords(name).split()
    return " ".join([first, *(w.lower() if w.lower() in _SMALL_WORDS else w for w in rest)])
