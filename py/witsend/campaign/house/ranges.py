"""A row's range as people write it, and the dice that a set of ranges calls for."""

import re
from collections.abc import Sequence

from witsend.base.typed import plain
from witsend.dice import Dice
from witsend.engine.tables import MOST_TOTAL, Row

Span = tuple[int, int | None]  # no upper end on a row such as 21+

_SIZES = (4, 6, 8, 10, 12, 20, 100)
_RANGE = re.compile(
    r"(?P<low>-?\d{1,6})(?:\.0{1,2})?%?"
    r"(?: ?(?:-{1,2}?|~|\.\.|to) ?(?P<high>-?\d{1,6})%?"
    r"|(?P<up> ?\+| (?:or|and|&) (?:more|higher|above|over|up))"
    r"|(?P<down> (?:or|and|&) (?:less|lower|below|under)))?"
)


def read_range(typed: str) -> Span | None:
    """`01–17`, `96-00`, `00`, `21+`, `1 to 3` or `4 or less`. Anything else is None."""
    text = plain(typed[:60]).lower().strip("'()[]*:. ")
    text = re.sub(r"^(?:≤|<=) ?(.*)", r"\1 or less", text)
    found = _RANGE.fullmatch(re.sub(r"^(?:≥|>=) ?(.*)", r"\1+", text))
    if not found:
        return None
    low = int(found["low"])
    if found["up"]:
        return low, None
    if found["down"]:
        return min(low, 1), low
    # Tens dice print their highest face as 0, 00 or 000.
    if found["high"]:
        high = int(found["high"])
        if high == 0 < low:
            high = 10 ** max(len(found["high"]), len(str(low)))
        return low, high
    if low == 0 and found["low"] in ("00", "000"):
        low = 10 ** len(found["low"])
    return low, low


def dice_for(rows: Sequence[Row]) -> str | None:
    """The likeliest dice for rows that name none, if any dice fit them."""
    low = min(row.low or 0 for row in rows)
    last = max(rows, key=lambda row: row.low or 0)
    high = last.high
    if high is None:  # such a row is often there for modifiers, past the die
        high = (last.low or 0) - ((last.low or 0) - 1 in _SIZES and len(rows) > 1)
    if not 0 <= high - low < MOST_TOTAL or abs(low) > MOST_TOTAL:
        return None
    if 1 < low <= 4 and high % low == 0 and high // low in _SIZES:
        return f"{low}d{high // low}"
    return str(Dice((high - low + 1,), low - 1))


def numbered(rows: Sequence[Row]) -> tuple[Row, ...]:
    """A list's rows, one to each side of a die."""
    return tuple(row.but(low=side, high=side) for side, row in enumerate(rows, 1))
