"""Game time, counted in seconds from 00:00 on day 1."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator

from witsend.base.errors import Refused
from witsend.base.typed import plain
from witsend.base.words import counted, listed, quoted
from witsend.dice import Dice

ROUND = 15
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
LONGEST_SPAN = 1_200 * MONTH
LONGEST_IN_ROUNDS = 10 * MINUTE
UNITS = {"month": MONTH, "week": WEEK, "day": DAY, "hour": HOUR, "minute": MINUTE, "round": ROUND}
UNIT_NAMES = tuple(f"{unit}s" for unit in reversed(UNITS))  # shortest first
_TYPED_UNITS = UNITS | {"year": 365 * DAY, "mo": MONTH, "wk": WEEK, "w": WEEK, "d": DAY}
_TYPED_UNITS |= {"hr": HOUR, "h": HOUR, "min": MINUTE, "m": MINUTE, "rd": ROUND, "r": ROUND}


class Duration(NamedTuple):
    """A length of time that may need rolling, such as `1d4 rounds`."""

    dice: Dice
    unit: str

    @staticmethod
    @lru_cache(maxsize=128)
    def parse(text: str) -> "Duration":
        """Read a formula followed by a unit, or refuse it."""
        formula, _, unit = plain(text).lower().removesuffix("s").rpartition(" ")
        if unit not in UNITS or not formula:
            raise Refused(f"Write dice or a number, then {_unit_names()}, such as 1d4 rounds.")
        return Duration(Dice.parse(formula), unit)

    def __str__(self) -> str:
        return f"{self.dice} {self.unit}{'' if self.dice == Dice((), 1) else 's'}"


def _tidy(value: object) -> str:
    try:
        return str(Duration.parse(str(value)[:200]))
    except Refused as refused:
        raise ValueError(str(refused)) from None


DurationFormula = Annotated[str, BeforeValidator(_tidy)]


def seconds_in(lengths: Mapping[str, object]) -> int:
    """The sum of lengths such as `{"hours": 1.5}`, in seconds."""
    total = 0.0
    for units, amount in lengths.items():
        if units not in UNIT_NAMES:
            raise Refused(f"{quoted(units)} is not a unit. Use {_unit_names()}.", "unit")
        if not re.fullmatch(r"\+?(\d{1,12}|\d{0,12}\.\d+)", text := plain(str(amount))):
            raise Refused(f"{quoted(amount)} is not a number of {units} ahead.", "amount")
        total += float(text) * UNITS[units[:-1]]
    if not 1 <= total <= LONGEST_SPAN:
        raise Refused(f"The clock moves forward, by up to {span(LONGEST_SPAN)}.", "amount")
    return round(total)


def _unit_names() -> str:
    return listed(UNIT_NAMES, "or")


def rounds(seconds: int) -> str:
    """A length of time in rounds, rounded up."""
    return counted(-(-seconds // ROUND), "round")


def span(seconds: int) -> str:
    """A length of time in its two largest units, or in rounds if short and not whole minutes."""
    if seconds < MINUTE or (seconds % MINUTE and seconds < LONGEST_IN_ROUNDS):
        return rounds(seconds)
    if seconds % WEEK == 0 and seconds % MONTH and seconds < 26 * WEEK:
        return counted(seconds // WEEK, "week")
    parts: list[str] = []
    for unit in ("month", "day", "hour", "minute"):
        number, seconds = divmod(seconds, UNITS[unit])
        if number or parts:
            parts.append(counted(number, unit) if number else "")
    return " ".join(parts[:2]).strip()


def read_length(typed: str) -> int:
    """The seconds in a length as people type it: `3 hours`, `1.5h`, `a day`, `1 hour 30 min`."""
    text = re.sub(r"\b(?:an?|one) ", "1 ", plain(typed[:200]).lower()).removesuffix(".")
    if re.search(r"d[\d%]", text) and not re.search(r"\d[hm]", text):
        raise Refused("Roll the dice yourself, and give a plain length, such as 3 hours.")
    total = 0.0
    for piece in re.split(r"(?<=[a-z])(?:,? and |, ?| ?)(?=[\d.])", text.removeprefix("for ")):
        found = re.fullmatch(r"(\d{1,9}|\d{0,9}\.\d+) ?([a-z]+?)s?", piece)
        if not found or found[2] not in _TYPED_UNITS:
            raise Refused(f"Write a number, then {_unit_names()}, such as 3 hours.")
        total += float(found[1]) * _TYPED_UNITS[found[2]]
    if not 1 <= total <= LONGEST_SPAN:
        raise Refused(f"Give a length from 1 round to {span(LONGEST_SPAN)}.")
    return round(total)
