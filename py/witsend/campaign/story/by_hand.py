"""What the GM adds to the story by hand: notes in the journal, and the date."""

import re
from datetime import date, timedelta

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.base.typed import Notes, plain
from witsend.base.words import quoted
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry
from witsend.engine.clock import DAY, MONTH_NAMES, written_date

_EXAMPLE = "such as 14 March 1926"
_FILLERS = (
    r"(?<=\d)(st|nd|rd|th)\b|\b(the|of|(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?)\b"
)


class _Note(Frozen):
    text: Notes = Field(title="Note")
    public: bool = Field(title="Shared")


def note(campaign: CampaignCore, text: str, *, shared: bool) -> Entry:
    """Write a note in the journal. Players read it only if it is shared."""
    written = _Note.parse({"text": text, "public": shared})
    if not (words := written.text.replace("\r\n", "\n").strip()):
        raise Refused("Write something in the note first.", "text")
    return campaign.commit(campaign.state, "note", "Note", secret=not written.public, text=words)


def set_date(campaign: CampaignCore, today: date | str | None) -> Entry:
    """Say what today's date is in the story. With none, days are counted from 1 again."""
    state = campaign.state
    if today is None or not str(today).strip():
        return campaign.commit(state.but(first_day=None), "prep", "Days are counted from 1")
    day = read_date(today.isoformat()[:10] if isinstance(today, date) else str(today))
    if day.toordinal() <= state.clock // DAY:
        raise Refused("The campaign would have begun before the year 1.", "date")
    first_day = day - timedelta(state.clock // DAY)
    return campaign.commit(state.but(first_day=first_day), "prep", f"It is {written_date(day)}")


def read_date(typed: str) -> date:
    """A date from `14 March 1926`, `Mar. 14th, 1926`, `1926-03-14` or `14/3/1926`."""
    words = re.findall(r"[0-9]+|[^\W0-9]+", re.sub(_FILLERS, " ", plain(typed[:100]).lower()))
    numbers = [word for word in words if word.isascii() and word.isdigit()]
    months = [_month(word) for word in words if word not in numbers]
    years = [number for number in numbers if len(number) in (3, 4)]
    if len(words) != 3 or len(years) != 1 or len(months) > 1 or 0 in months:
        raise Refused(f"Write the day, the month and the whole year, {_EXAMPLE}.", "date")
    rest = [int(number) for number in numbers if number not in years]
    if months:
        month, day = months[0], rest[0]
    elif words[0] in years or rest[1] > 12 or rest[0] == rest[1]:
        month, day = rest
    elif rest[0] > 12:
        day, month = rest
    else:
        raise Refused(f"{quoted(typed)} can be read two ways. Name the month, {_EXAMPLE}.", "date")
    try:
        return date(int(years[0]), month, day)
    except (ValueError, OverflowError):
        raise Refused(f"The calendar has no {quoted(typed)}.", "date") from None


def _month(word: str) -> int:
    """A month's number from its name or the first three letters or more, or else 0."""
    names = enumerate(map(str.lower, MONTH_NAMES), 1)
    return next((number for number, name in names if len(word) > 2 and name.startswith(word)), 0)
