"""Finding entries by their words, as people type them, and by their day."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date

from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.history import History
from witsend.engine.clock import DAY, MONTH_NAMES, moment

_ACCENTS = re.compile("[\u0300-\u036f]")
_ON_A_KEYBOARD = {"'": "‘’ʼ", '"': "“”„", "-": "‐–—−"}
_A_DAY = re.compile(r"\bday (\d[\d,]{0,14})(?!\S)")
_CALENDAR = " ".join(["day", *MONTH_NAMES]).casefold()


def searchable(text: str) -> str:
    """Text without case, accents or typographic quotes and dashes."""
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    for typed, printed in _ON_A_KEYBOARD.items():
        for character in printed:
            text = text.replace(character, typed)
    return text


def search(
    history: History,
    find: str,
    *,
    who: str = "",
    session: int | None = None,
    before: int | None = None,
    first_day: date | None = None,
) -> Iterator[tuple[int, Entry]]:
    """The entries that have every word, with their numbers, newest first.

    `Day 3` is that day, and a date or a time is found too. With `who`, each has only their part.
    """
    query = " ".join(searchable(find).split())
    days = {int(number.replace(",", "")) for number in _A_DAY.findall(query)}
    words = _A_DAY.sub("", query).split()
    # A page is skipped for a missing word only if it would be stored just as it was typed.
    stored = [one for one in words if one not in _CALENDAR and not re.search(r'[\d"]', one)]
    mentions = [*stored, who] if who else stored
    for number, entry in history.newest(
        before, session=session, mentions=mentions, fold=searchable
    ):
        theirs = tuple(part for part in entry.parts if part.who == who)
        if who and not theirs:
            continue
        shown = entry.but(parts=theirs) if who else entry
        text = searchable(f"{shown.words()}\n{moment(entry.clock, first_day)}") if query else ""
        on_the_day = all(
            day == entry.clock // DAY + 1 or re.search(rf"\bday {day}\b(?!,\d)", text)
            for day in days
        )
        if on_the_day and all(word in text for word in words):
            yield number, shown
