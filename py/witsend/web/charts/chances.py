"""Chances as a GM reads them: in words, and as the geometry of their charts."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from witsend.engine.contract import Meter

if TYPE_CHECKING:
    from witsend.odds.forecast import Range

MOST_BARS = 10  # besides the one for no loss
LEFT, RIGHT, TOP, BOTTOM = 34, 350, 10, 126


def percent(chance: Fraction | float) -> str:
    """A chance as a percentage, never rounded to 0 or 100."""
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    hundredths = float(chance) * 100
    if not 0.1 <= hundredths <= 99.9:
        return "<0.1%" if hundredths < 1 else ">99.9%"
    return f"{hundredths:.0f}%" if 0.95 < hundredths < 99.05 else f"{hundredths:.1f}%"


def mean(amount: Fraction | float) -> str:
    """An average loss as text, never rounded to 0."""
    if 0 < amount < 0.005:
        return "<0.01"
    return f"{float(amount):.{0 if not amount else 2 if amount < 0.1 else 1}f}"


class Bar(NamedTuple):
    """One line of a chart of chances."""

    label: str
    chance: str
    width: float  # in hundredths of the chart's


def bar(label: str, chance: Fraction) -> Bar:
    """A chance as a bar, which can be seen however small it is."""
    return Bar(label, percent(chance), max(0.5, round(float(chance) * 100, 1)))


def loss_bars(losses: Mapping[int, Fraction]) -> list[Bar]:
    """A bar for each loss. Many losses are grouped, but a loss of 0 always has its own bar."""
    size = max(1, -(-max(losses) // MOST_BARS))
    shared: dict[int, list[int]] = {}
    for lost in sorted(losses):
        shared.setdefault(-(-lost // size), []).append(lost)
    return [
        bar(
            f"{amounts[0]}–{amounts[-1]}" if len(amounts) > 1 else str(amounts[0]),
            sum((losses[lost] for lost in amounts), Fraction()) if len(shared) > 1 else Fraction(1),
        )
        for amounts in shared.values()
    ]


class Band(NamedTuple):
    """A meter's likely range, now and after each step."""

    outline: str  # as SVG points
    middle: str
    xs: list[float]
    levels: list[tuple[float, int, str]]  # lines across: height, value, and a threshold's name


def band(meter: Meter, ranges: Sequence["Range"]) -> Band:
    """Lay out the likely ranges against the whole meter, so that a slight loss looks slight."""
    points = [(meter.value,) * 3, *ranges]
    least = min(meter.bottom, *(low for low, _, _ in points))
    most = max(meter.top, least + 1, *(high for _, _, high in points))
    xs = [round(LEFT + (RIGHT - LEFT) * n / len(ranges), 1) for n in range(len(points))]

    def height(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - least) / (most - least), 1)

    lows, middles, highs = (
        [f"{x},{height(value)}" for x, value in zip(xs, values, strict=True)]
        for values in zip(*points, strict=True)
    )
    levels: list[tuple[float, int, str]] = []
    for value, name in (*meter.marks, (most, ""), (least, "")):
        y = height(value)
        if least <= value <= most and all(abs(y - other) > 11 for other, _, _ in levels):
            levels.append((y, value, name))
    return Band(" ".join(highs + lows[::-1]), " ".join(middles), xs, levels)
