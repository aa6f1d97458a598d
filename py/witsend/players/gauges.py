"""Where the parts of a meter are drawn, in percent of its width."""

from typing import NamedTuple

from witsend.engine.contract import Meter

_MOST_PIPS = 12
_BELOW_ZERO = 18  # the most of the width that values below zero take
_LETTER = 2.4  # about how wide a letter of a label is, on the narrowest phone


class Threshold(NamedTuple):
    """A tick and its label."""

    place: float
    anchor: str
    name: str
    line: int  # labels that would overlap take turns between two lines


class Gauge(NamedTuple):
    """A meter, laid out."""

    start: float  # of the fill, which runs from zero to the value on either side
    fill: float
    share: float  # of the range above zero alone, for a small meter
    dire: bool  # a quarter or less is left
    parts: list[tuple[float, float, str]]  # start, width, name
    marks: list[Threshold]
    cuts: list[float]  # between pips


def gauge(meter: Meter) -> Gauge:
    """Lay a meter out. Anything out of range is drawn at the nearest end."""
    length, floor = max(1, meter.top - meter.bottom), max(0, meter.bottom)
    zero = min(_BELOW_ZERO, 100 * max(0, -meter.bottom) / length)

    def share(value: int) -> float:
        return min(max((value - floor) / max(1, meter.top - floor), 0), 1)

    def place(value: int) -> float:
        below = min(value / meter.bottom, 1) if max(value, meter.bottom) < 0 else 0
        return round(zero * (1 - below) + (100 - zero) * share(value), 1)

    parts, start = [], meter.bottom if meter.rising else meter.value
    for amount, name in meter.parts:
        parts.append((place(start), round(place(start + amount) - place(start), 1), name))
        start += amount
    shown = sorted(mark for mark in meter.marks if meter.bottom <= mark[0] <= meter.top)
    pips = range(meter.bottom + 1, meter.top) if meter.pips and length <= _MOST_PIPS else ()
    left, right = sorted((place(floor), place(meter.value)))
    return Gauge(
        left,
        round(right - left, 1),
        round(100 * share(meter.value), 1),
        not meter.rising and share(meter.value) <= 0.25,
        parts,
        _thresholds([(place(value), name) for value, name in shown]),
        [place(value) for value in pips],
    )


def _thresholds(marks: list[tuple[float, str]]) -> list[Threshold]:
    """From right to left, so that a label on the second line passes under no other's tick."""
    laid: list[Threshold] = []
    free_to = 101.0
    for place, name in reversed(marks):
        width = len(name) * _LETTER
        before = 0 if place < width / 2 else 1 if place > 100 - width / 2 else 0.5
        line = int(place + width * (1 - before) > free_to and not (laid and laid[-1].line))
        laid.append(Threshold(place, {0: "start", 0.5: "middle", 1: "end"}[before], name, line))
        free_to = place - width * before
    return laid[::-1]
