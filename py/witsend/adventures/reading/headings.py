"""A scenario's headings, and the names at the top of its stat blocks."""

import re
from bisect import bisect
from functools import lru_cache
from string import capwords
from typing import NamedTuple

REACH = 4_000  # characters: a heading further back than a page is about something else
QUOTES = '"“”„«»「」 '

_SHORT_LINE = re.compile(r"(?m)^(#{1,6} ?)?(?:\d{1,2}[.)] )?([\"“„«]? ?[^\W\d_][^\n\t|/]{1,69})$")
# In any language, a block has three abbreviations in a row, each with its score.
_STAT = r"[A-ZÀ-Ž]{1,4}[ :\t|]{1,4}(?:\d{1,3}|n/a|[-–—])[\s,;|]{1,4}"
_STATS = re.compile(rf"\b(?:(?:{_STAT}){{3}}|(?:STR|Str)\b[ :\t|]{{1,4}}(?:\d|CON|n/a|[-–—]))")
_PART_OF_A_BLOCK = re.compile(
    r"(?i)(?:skills?|combat|attacks?|spells?|armou?r|weapons?|languages?|notes?|special \w+|powers"
    r"|keeper[’']?s? notes?|statistics|stats|san(?:ity)?(?: loss(?:es)?)?|char\b.*|str\b.*|name)"
)
_NAME_END = re.compile(r", | \(| [-–—] |:$")
_NOT_A_HEADING = re.compile(r"[.!?;:,]$|\d[%/dD]|[:\d] \d|[A-Z]{2,3}:? [-+]?\d|: (?![A-Z])")
_SMALL_WORDS = frozenset("a an and at by de der du for from in of on or the to under with".split())


class Above(NamedTuple):
    """What stands above a place in the text."""

    heading: str
    creature: str | None  # the name on the last stat block, which may have none
    heading_is_nearer: bool
    close: bool  # the heading is no more than a few lines up


class Headings:
    """Looks up what a place in a tidied text is about."""

    def __init__(self, text: str) -> None:
        lines = _SHORT_LINE.finditer(text)
        self._sections = [(m.start(), name) for m in lines if (name := _heading(m[2], m[1]))]
        self._creatures: list[tuple[int, str]] = []
        runs = list(_STATS.finditer(text))
        # Later rows of a block, such as its hit points, open with another abbreviation.
        for run in (one for one in runs if one[0][:2].upper() in ("ST", runs[0][0][:2])):
            place, heading = _last(self._sections, run.start())
            its_own = heading if place > _last(self._creatures, run.start())[0] else ""
            self._creatures.append((run.start(), _name_above(text, run.start()) or its_own))
        self.title = self._sections[0][1] if self._sections and not self._sections[0][0] else ""

    def above(self, place: int) -> Above:
        """The last heading and the last stat block before a place, if they are near."""
        section, block = _last(self._sections, place), _last(self._creatures, place)
        creature = block[1] if block[0] >= 0 else None
        return Above(section[1], creature, section[0] > block[0], place - section[0] < 400)


def _last(headings: list[tuple[int, str]], place: int) -> tuple[int, str]:
    index = bisect(headings, (place,)) - 1
    return headings[index] if index >= 0 and place - headings[index][0] <= REACH else (-1, "")


@lru_cache(maxsize=256)  # a book repeats its running heads on every page
def _heading(line: str, marked: str | None) -> str:
    """A line's words if it looks like a heading: marked as one, in capitals, or in title case."""
    name = _NAME_END.split(line, maxsplit=1)[0].strip(f"#{QUOTES}")
    words = [word for word in name.split() if word not in _SMALL_WORDS]
    plain = _NOT_A_HEADING.search(line) or not words or any(word[0].islower() for word in words)
    if _PART_OF_A_BLOCK.fullmatch(name.rstrip(":")) or (plain and not marked):
        return ""
    return in_ordinary_case(name)


def _name_above(text: str, first_stat: int) -> str:
    """The name that runs into a block's first stat, or that opens the line above it."""
    line = text[max(0, first_stat - 160) : first_stat].rstrip(" \n\t|").rpartition("\n")[2]
    name = _NAME_END.split(line, maxsplit=1)[0].strip(f"#.{QUOTES}")
    is_prose = name[:1].islower() or len(name.split()) > 6 or line.endswith(".") or ": " in name
    fits = name[:1].isalpha() and not is_prose and not _PART_OF_A_BLOCK.fullmatch(name)
    return in_ordinary_case(name) if fits else ""


def in_ordinary_case(name: str) -> str:
    """`The Thing in the Well` for `THE THING IN THE WELL`. Any other case is the writer's own."""
    if not name.isupper():
        return name
    first, *rest = capwords(name).split()
    return " ".join([first, *(w.lower() if w.lower() in _SMALL_WORDS else w for w in rest)])
