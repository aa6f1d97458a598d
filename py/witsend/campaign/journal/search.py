"""Finding entries by their words, as people type them, and by their day."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.note_edits import as_edited
from witsend.campaign.state import State
from witsend.campaign.story.timestamps import MONTH_NAMES, month_number, story_date
from witsend.engine.clock import DAY

_ACCENTS = re.compile("[\u0300-\u036f]")
_ON_A_KEYBOARD = {"'": "‘’ʼ", '"': "“”„", "-": "‐–—−"}
_A_DAY = re.compile(r"\bday (\d[\d,]{0,14})(?!\S)")
_CALENDAR = " ".join(["day", *MONTH_NAMES]).casefold()
_MONTH = "|".join(f"{name}|{name[:3]}" for name in map(str.casefold, MONTH_NAMES)) + "|sept"
_NTH, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?:,? (?P<year>\d{3,4}))?"
_DATES = (
    rf"(?:the )?{_NTH} (?:of )?(?P<month>{_MONTH})\.?{_YEAR}",
    rf"(?P<month>{_MONTH})\.? (?:the )?{_NTH}{_YEAR}",
    r"(?P<year>\d{3,4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?P<day>1[3-9]|[23]\d)[-/.](?P<month>\d\d?)[-/.](?P<year>\d{4})",
    r"(?P<month>\d\d?)[-/.](?P<day>1[3-9]|[23]\d)[-/.](?P<year>\d{4})",
)


class _Date(NamedTuple):
    """A date in a search."""

    typed: str
    year: int | None
    month: int
    day: int

    def is_of(self, entry: Entry, state: State) -> bool:
        """Whether an entry was made on that day, or speaks of it in the same words."""
        then = story_date(entry.clock + entry.shift, state.first_day)
        if then and (then.year, then.month, then.day) == (self.year or then.year, *self[2:]):
            return True
        return _has(searchable(entry.words()), self.typed)


def searchable(text: str) -> str:
    """Text without case, accents or typographic quotes and dashes."""
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    for typed, printed in _ON_A_KEYBOARD.items():
        for character in printed:
            text = text.replace(character, typed)
    return text


def search(
    campaign: CampaignCore,
    find: str,
    *,
    who: str = "",
    session: int | None = None,
    before: int | None = None,
) -> Iterator[tuple[int, Entry]]:
    """The entries that have every word, with their numbers, newest first.

    `Day 3` or a date finds that day. With `who`, each entry has only that character's part.
    """
    state, query = campaign.state, " ".join(searchable(find).split())
    days = {int(number.replace(",", "")) for number in _A_DAY.findall(query)}
    dates, rest = _dates_in(_A_DAY.sub("", query))
    words = rest.split()
    # A page is skipped for a missing word only if it would be stored just as it was typed.
    elsewhere = " ".join([_CALENDAR, *(searchable(one.text or "") for one in state.note_edits)])
    stored = [one for one in words if one not in elsewhere and not re.search(r'[\d"]', one)]
    mentions = [*stored, who] if who else stored
    found = campaign.history.newest(before, session=session, mentions=mentions, fold=searchable)
    for number, written in found:
        entry = as_edited(written, state.note_edits)
        theirs = tuple(part for part in entry.parts if part.who == who)
        if entry.what == "note_deleted" or (who and not (theirs or entry.about == who)):
            continue
        entry = entry.but(parts=theirs) if who else entry
        text = searchable(f"{entry.words()}\n{state.moment(entry)}") if query else ""
        if (
            all(day == entry.clock // DAY + 1 or _has(text, f"day {day}") for day in days)
            and all(one.is_of(entry, state) for one in dates)
            and all(_has(text, word) if word.isdecimal() else word in text for word in words)
        ):
            yield number, entry


def _dates_in(query: str) -> tuple[list[_Date], str]:
    """The dates in a query, and the rest of it."""
    dates = []
    for pattern in _DATES if re.search(r"\d", query) else ():
        whole = rf"(?<!\S){pattern},?(?!\S)"
        for found in re.finditer(whole, query):
            month = (
                int(found["month"]) if found["month"].isdecimal() else month_number(found["month"])
            )
            year = int(found["year"]) if found["year"] else None
            dates.append(_Date(found[0], year, month, int(found["day"])))
        query = re.sub(whole, "", query)
    return dates, query


def _has(text: str, words: str) -> bool:
    """Whether a text has these words, and not just as part of a longer number."""
    return bool(re.search(rf"(?<!\d){re.escape(words)}(?!,?\d)", text))
