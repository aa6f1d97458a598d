"""A row's range as people write it, and the dice that a set of ranges calls for."""

import re
from collections.abc import Sequence
from itertools import pairwise

from witsend.base.typed import plain
from witsend.dice import D66, Dice
from witsend.engine.tables import MOST_TOTAL, Row, Span, span_problems

NO_LOW = -(10**7)  # the low end of a range such as "4 or less", until the dice are known
UPWARDS = r"(?:or|and|&) (?:more|higher|greater|better|above|over|up)"
DOWNWARDS = r"(?:or|and|&) (?:less|lower|fewer|worse|below|under)"
COMPARED = r"[<>]=?|[≤≥]|up to|under|below|less than|over|above|more than|at least"

_SIZES = (4, 6, 8, 10, 12, 20, 100)
_COMMON = {Dice((size,)) for size in _SIZES} | {D66, Dice((6, 6)), Dice((6, 6, 6)), Dice((10, 10))}
_NUMBER = r"[+-]?\d{1,6}"
_RANGE = re.compile(
    rf"(?:(?P<compared>{COMPARED}) ?)?(?P<low>{_NUMBER})(?:\.0{{1,2}})?%?"
    rf"(?: ?(?:-{{1,2}}?|~|\.\.\.?|…|to|through) ?(?P<high>{_NUMBER})%?"
    r"|(?P<more>(?:(?: ?[,&] ?|,? or |,? and )\d{1,6}){1,11})"
    rf"|(?P<up> ?\+| {UPWARDS})|(?P<down>-| {DOWNWARDS}))?"
)


def read_range(typed: str) -> Span | None:
    """`01–17`, `96-00`, `00`, `21+`, `1 to 3`, `1, 2` or `4 or less`. Anything else is None."""
    span = read_open_range(typed)
    return span and closed(span)


def read_open_range(typed: str) -> Span | None:
    """Like `read_range`, but a range such as `4 or less` starts at `NO_LOW`."""
    found = _RANGE.fullmatch(plain(typed[:60]).lower().strip("'()[]*:#. "))
    if not found:
        return None
    low = _face(found["low"])
    if compared := found["compared"]:
        return _compared(compared, low) if found.end() <= found.end("low") + 1 else None
    if found["up"] or found["down"]:
        return (low, None) if found["up"] else (NO_LOW, low)
    if found["more"]:
        listed = [low, *map(_face, re.findall(r"\d+", found["more"]))]
        return (low, listed[-1]) if all(b == a + 1 for a, b in pairwise(listed)) else None
    if found["high"]:
        low, high = int(found["low"]), int(found["high"])
        if high == 0 < low:
            high = 10 ** max(len(found["high"]), len(str(low)))
        return low, high
    return low, low


def _face(digits: str) -> int:
    """Tens dice print their highest face as 00 or 000."""
    return 10 ** len(digits) if digits in ("00", "000") else int(digits)


def _compared(words: str, number: int) -> Span:
    if words in ("<", "under", "below", "less than"):
        return NO_LOW, number - 1
    if words in ("<=", "≤", "up to"):
        return NO_LOW, number
    return number + (words not in (">=", "≥", "at least")), None


def closed(span: Span, least: int = 1) -> Span:
    """The range with an open low end taken down to 1, or to the dice's `least` if that is lower."""
    low, high = span
    return (min(least, 1, high or 0), high) if low == NO_LOW else span


def is_common(dice: Dice) -> bool:
    """Whether tables are often rolled with these dice."""
    return dice in _COMMON


def fits_exactly(spans: Sequence[Span], dice: Dice) -> bool:
    """Whether the ranges cover the dice, and the dice reach every one of them."""
    spans = [closed(span, dice.least) for span in spans]
    reached = all(low <= dice.most and (high or 0) <= dice.most for low, high in spans)
    return reached and not span_problems([(span, "") for span in spans], dice)


def likeliest_dice(spans: Sequence[Span]) -> Dice | None:
    """The dice for ranges that name none, if any dice fit them."""
    first, (start, high) = min(spans, key=lambda span: span[0]), max(spans, key=lambda s: s[0])
    if first[0] == NO_LOW and high is None and 13 <= (first[1] or 0) + start <= 16:
        return Dice((6, 6))  # open at both ends, around 7
    low = closed(first)[0]
    if high is None:  # such a row is often there for modifiers, just past the die
        near = (size for size in _SIZES if start - (len(spans) > 1) <= size <= start * 1.2)
        high = 66 if low == 11 and 61 <= start <= 66 else next(near, start)
    if not 0 <= high - low < MOST_TOTAL or abs(low) > MOST_TOTAL:
        return None
    ends = {end for span in spans for end in span if end is not None}
    if (low, high) == (11, 66) and (ends <= set(D66.totals) or fits_exactly(spans, D66)):
        return D66
    if (low, high) == (0, 99) or (high == 100 and low > 5):  # the second has lost its first rows
        return Dice((100,))
    if 1 < low <= 4 and high % low == 0 and high // low in _SIZES:
        return Dice((high // low,) * low)
    return Dice((high - low + 1,), low - 1)


def dice_for(rows: Sequence[Row]) -> str | None:
    """The formula for rows that name none, if any fits them."""
    dice = likeliest_dice([(row.low or 0, row.high) for row in rows])
    return str(dice) if dice else None


def shared_out(dice: Dice, rows: int) -> list[Span]:
    """The dice's results, shared as evenly as they can be between so many rows."""
    results = [total + dice.plus for total in dice.totals]
    cuts = [index * len(results) // rows for index in range(rows + 1)]
    return [(results[start], results[end - 1]) for start, end in pairwise(cuts)]


def numbered(rows: Sequence[Row]) -> tuple[Row, ...]:
    """A list's rows, one to each side of a die."""
    return tuple(row.but(low=side, high=side) for side, row in enumerate(rows, 1))
