"""The chart of one character's meter over game time."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from witsend.campaign.journal.compressed import Compressed
from witsend.campaign.journal.entry import Entry, Part
from witsend.campaign.journal.history import History
from witsend.engine.contract import Meter

LEFT, RIGHT, TOP, BOTTOM = 34, 352, 16, 152  # of the plot, inside a 360 × 180 picture
_LABEL = 12  # a label's height
MOST_PAGES = 4  # journal pages that a chart of the latest events looks through

Move = tuple[Entry, Part]
_known: WeakKeyDictionary[Compressed, dict[str, list[Move]]] = WeakKeyDictionary()  # by character


class Point(NamedTuple):
    """An event, and where it left the character."""

    x: float
    y: float
    entry: Entry
    part: Part


class ScoreHistory(NamedTuple):
    """All that the chart draws."""

    points: list[Point]
    line: str
    levels: list[tuple[float, int, str]]  # height, value, and a threshold's name
    whole: bool  # no earlier events are left out


def score_history(
    history: History, who: str, meter: Meter, most: int | None
) -> ScoreHistory | None:
    """The latest `most` events that moved this character, or None until there is one."""
    events, whole = _latest_moves(history, who, most)
    if not events:
        return None
    values = [events[0][1].before, *(part.after for _, part in events)]
    low, high = min(meter.bottom, *values), max(meter.top, *values)

    def height(value: int) -> float:
        worse = (value - low if meter.rising else high - value) / max(1, high - low)
        return round(TOP + worse * (BOTTOM - TOP), 1)

    places = _places([entry.clock for entry, _ in events])
    points = [Point(x, height(p.after), e, p) for x, (e, p) in zip(places, events, strict=True)]
    steps = "".join(f"H{point.x}V{point.y}" for point in points)
    levels = {at: name for at, name in meter.marks if low <= at <= high}
    for end in (high, low):  # unless a threshold's label is in the way
        if all(abs(height(end) - height(at)) > _LABEL for at in levels):
            levels[end] = ""
    return ScoreHistory(
        points,
        f"M{LEFT} {height(values[0])}{steps}H{RIGHT}",
        [(height(value), value, name) for value, name in levels.items()],
        whole=whole,
    )


def _latest_moves(history: History, who: str, most: int | None) -> tuple[list[Move], bool]:
    """The events that moved a character, oldest first, and whether that is all of them."""
    pages, moves = history.pages, list[Move]()
    recent = history.recent[: len(history.recent) - history.undone]
    for place, piece in reversed(list(enumerate([*pages, *recent]))):
        if most and moves and place < len(pages) - MOST_PAGES:
            return moves[::-1], False
        moves += _moves(piece, who, is_page=place < len(pages))
        if most and len(moves) >= most:
            return moves[:most][::-1], False
    return moves[::-1], True


def _moves(piece: Compressed, who: str, *, is_page: bool) -> list[Move]:
    """A character's moves in one piece of the journal, newest first. The result is cached."""
    known = _known.setdefault(piece, {})
    if who not in known:
        alone = History(pages=[piece]) if is_page else History(recent=[piece])
        known[who] = [
            (entry.but(parts=()), part.but(steps=()))
            for _, entry in alone.newest(mentions=[who])
            for part in entry.parts
            if part.who == who and (part.before != part.after or part.gained)
        ]
    return known[who]


def _places(clocks: list[int]) -> list[float]:
    """Each event's place across the chart: half by game time, half evenly to keep them apart."""
    elapsed = clocks[-1] - clocks[0]
    places = []
    for index, clock in enumerate(clocks, 1):
        order = index / (len(clocks) + 1)
        share = (order + (clock - clocks[0]) / elapsed) / 2 if elapsed else order
        places.append(round(LEFT + share * (RIGHT - LEFT), 1))
    return places
