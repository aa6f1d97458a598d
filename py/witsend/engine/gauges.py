"""Where the parts of a meter are drawn, in percent of its width."""

from typing import NamedTuple

from witsend.engine.contract import Meter

_MOST_PIPS = 12


class Gauge(NamedTuple):
    """A meter, laid out."""

    fill: float
    parts: list[tuple[float, float, str]]  # start, width, name
    marks: list[tuple[float, str, str]]  # place, text anchor, name
    cuts: list[float]  # between pips


def gauge(meter: Meter) -> Gauge:
    """Lay a meter out. Anything out of range is drawn at the nearest end."""
    length = max(1, meter.top - meter.bottom)

    def place(value: int) -> float:
        return round(min(max((value - meter.bottom) / length, 0), 1) * 100, 1)

    parts, start = [], meter.bottom if meter.rising else meter.value
    for amount, name in meter.parts:
        parts.append((place(start), round(place(start + amount) - place(start), 1), name))
        start += amount
    shown = sorted(mark for mark in meter.marks if meter.bottom <= mark[0] <= meter.top)
    marks = [(place(value), _anchor(place(value)), name) for value, name in shown]
    pips = range(meter.bottom + 1, meter.top) if meter.pips and length <= _MOST_PIPS else ()
    return Gauge(place(meter.value), parts, marks, [place(value) for value in pips])


def _anchor(place: float) -> str:
    return "start" if place < 15 else "end" if place > 85 else "middle"
