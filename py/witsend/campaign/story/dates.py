"""The story's date: reading it as it is typed, and setting it."""

import re
from datetime import date, datetime, timedelta

from witsend.base.errors import Refused
from witsend.base.typed import plain
from witsend.base.words import quoted
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry
from witsend.campaign.state import State
from witsend.campaign.story.timestamps import month_number
from witsend.engine.clock import DAY, HOUR, MINUTE

_EXAMPLE = "such as 14 March 1926"
_FILLERS = (
    r"(?<=\d)(st|nd|rd|th)\b|\b(the|of|(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?)\b"
)
_TIME = re.compile(
    r"(?:\bat |(?<=\d)t|\b)(?:(?P<word>noon|midday|midnight)\b"
    r"|(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d))? ?(?P<half>[ap])\.? ?m\b\.?"
    r"|(?P<hour24>\d\d?)[:h](?P<minute24>\d\d)(?::\d\d)?\b)"
)


def set_date(campaign: CampaignCore, today: date | str | None) -> Entry:
    """Say what the date is in the story, and perhaps the time. No time passes.

    The first date also dates what came before it. After that, the past keeps its dates.
    With no date, days are counted from 1 again.
    """
    state = campaign.state
    if today is None or not str(today).strip():
        return campaign.commit(state.but(first_day=None), "prep", "Days are counted from 1")
    day, time = _read(today)
    if state.first_day is None:
        days = (state.clock + state.shift) // DAY
        if not 1 <= day.toordinal() - days <= date.max.toordinal():
            raise Refused("The campaign would have begun before the year 1.", "date")
        state = state.but(first_day=day - timedelta(days))
    state = state.but(shift=state.shift + seconds_until(state, today))
    return campaign.commit(
        state, "prep", f"It is {state.day() if time is None else state.moment()}"
    )


def seconds_until(state: State, then: date | str) -> int:
    """How far ahead a date is: less than 0 if it is past, and 0 while the story has no date."""
    day, time = _read(then)
    if state.first_day is None:
        return 0
    return (
        (day - state.first_day).days * DAY + (state.now % DAY if time is None else time) - state.now
    )


def _read(given: date | str) -> tuple[date, int | None]:
    """A date, and the seconds since its midnight if a time of day is given."""
    if isinstance(given, datetime):
        return given.date(), given.hour * HOUR + given.minute * MINUTE
    if isinstance(given, date):
        return given, None
    text = plain(str(given)[:100])
    if not (found := _TIME.search(text.lower())):
        return read_date(text), None
    return read_date(f"{text[: found.start()]} {text[found.end() :]}".strip(" ,")), _time(found)


def _time(found: re.Match[str]) -> int:
    if found["word"]:
        return 0 if found["word"] == "midnight" else 12 * HOUR
    hour = int(found["hour"] or found["hour24"])
    minute = int(found["minute"] or found["minute24"] or 0)
    if minute > 59 or hour not in (range(1, 13) if found["half"] else range(24)):
        raise Refused(f"{quoted(found[0])} is not a time of day, such as 21:30 or 9 pm.", "date")
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "p")
    return hour * HOUR + minute * MINUTE


def read_date(typed: str) -> date:
    """A date from `14 March 1926`, `Mar. 14th, 1926`, `1926-03-14` or `14/3/1926`."""
    words = re.findall(r"[0-9]+|[^\W0-9]+", re.sub(_FILLERS, " ", plain(typed[:100]).lower()))
    numbers = [word for word in words if word.isascii() and word.isdigit()]
    months = [month_number(word) for word in words if word not in numbers]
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
