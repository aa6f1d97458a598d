"""Where the parts of a meter are drawn, in percent of its width."""

from typing import TYPE_CHECKING

from witsend.engine.contract import Meter

if TYPE_CHECKING:
    from witsend.players.models import MeterMark, MeterPart, MeterView

_MOST_PIPS = 12
_BELOW_ZERO = 18  # the most of the width that values below zero take
_LETTER = 2.4  # about how wide a letter of a label is, on the narrowest phone


def gauge(meter: Meter) -> "MeterView":
    """Lay a meter out. Anything out of range is drawn at the nearest end."""
    length, floor = max(1, meter.top - meter.bottom), max(0, meter.bottom)
    zero = min(_BELOW_ZERO, 100 * max(0, -meter.bottom) / length)

    def share(value: int) -> float:
        return min(max((value - floor) / max(1, meter.top - floor), 0), 1)

    def place(value: int) -> float:
        below = min(value / meter.bottom, 1) if max(value, meter.bottom) < 0 else 0
        return round(zero * (1 - below) + (100 - zero) * share(value), 1)

    parts: list[MeterPart] = []
    start = meter.bottom if meter.rising else meter.value
    for amount, name in meter.parts:
        width = round(place(start + amount) - place(start), 1)
        parts.append({"name": name, "amount": amount, "at": place(start), "width": width})
        start += amount
    shown = sorted(mark for mark in meter.marks if meter.bottom <= mark[0] <= meter.top)
    pips = range(meter.bottom + 1, meter.top) if meter.pips and length <= _MOST_PIPS else ()
    left, right = sorted((place(floor), place(meter.value)))
    return {
        "label": meter.label,
        "value": meter.value,
        "of": meter.top if meter.limit is None else meter.limit,
        "rising": meter.rising,
        "dire": not meter.rising and share(meter.value) <= 0.25,
        "share": round(100 * share(meter.value), 1),
        "start": left,
        "fill": round(right - left, 1),
        "marks": _marks([(place(value), value, name) for value, name in shown]),
        "parts": parts,
        "cuts": [place(value) for value in pips],
    }


def _marks(marks: list[tuple[float, int, str]]) -> "list[MeterMark]":
    """Place labels from right to left, so that one on the second line crosses no other's tick."""
    laid: list[MeterMark] = []
    free_to = 101.0
    for at, value, name in reversed(marks):
        width = len(name) * _LETTER
        before = 0 if at < width / 2 else 1 if at > 100 - width / 2 else 0.5
        line = int(at + width * (1 - before) > free_to and not (laid and laid[-1]["line"]))
        anchor = {0: "start", 0.5: "middle", 1: "end"}[before]
        laid.append({"name": name, "value": value, "at": at, "anchor": anchor, "line": line})
        free_to = at - width * before
    return laid[::-1]
