"""Readings of the clock in words: a day's number or the story's date, and the time of day."""

from datetime import date, timedelta
from typing import Annotated

from pydantic import Field

from witsend.base.words import counted
from witsend.engine.clock import DAY, HOUR, MINUTE, MONTH, WEEK

MONTH_NAMES = (
    "January February March April May June July August September October November December"
).split()
# How far the story's date has been moved without time passing, in seconds.
Shift = Annotated[int, Field(ge=-(10**14), le=10**14)]


def story_date(clock: int, first_day: date | None) -> date | None:
    """The date at a reading of the clock, if the story has one and the calendar reaches it."""
    if first_day and 1 <= first_day.toordinal() + clock // DAY <= date.max.toordinal():
        return first_day + timedelta(clock // DAY)
    return None


def written_date(day: date) -> str:
    """`14 March 1926`."""
    return f"{day.day} {MONTH_NAMES[day.month - 1]} {day.year}"


def month_number(word: str) -> int:
    """A month's number from its name or its first three letters or more, or else 0."""
    names = enumerate(map(str.lower, MONTH_NAMES), 1)
    return next((number for number, name in names if len(word) > 2 and name.startswith(word)), 0)


def day_of(clock: int, first_day: date | None, shift: int = 0) -> str:
    """`Day 3`, or `14 March 1926` by the story's date."""
    today = story_date(clock + shift, first_day)
    return written_date(today) if today else f"Day {clock // DAY + 1:,}"


def moment(clock: int, first_day: date | None = None, shift: int = 0) -> str:
    """`Day 3, 21:05`, or `14 March 1926, 21:05` by the story's date. Rounds add the seconds."""
    rest = (clock + shift if first_day else clock) % DAY
    seconds = f":{rest % MINUTE:02}" if rest % MINUTE else ""
    time = f"{rest // HOUR:02}:{rest % HOUR // MINUTE:02}{seconds}"
    return f"{day_of(clock, first_day, shift)}, {time}"


def time_since(then: int, now: int) -> str:
    """How long ago a real moment was, roughly: `3 hours ago`, `2 weeks ago`."""
    passed = now - then
    units = {"year": 365 * DAY, "month": MONTH, "week": WEEK, "day": DAY, "hour": HOUR}
    for unit, length in units.items():
        if passed >= (length if unit in ("day", "hour") else 2 * length):
            return f"{counted(passed // length, unit)} ago"
    return "in the last hour"
