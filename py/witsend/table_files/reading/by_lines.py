"""Readings of plain text in which each row starts with its range."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from witsend.engine.tables import Span
from witsend.table_files.headings import DICE, dice_in_heading, meaning_of
from witsend.table_files.imported import require_room, worded
from witsend.table_files.ranges import NO_LOW
from witsend.table_files.reading.grid import Line
from witsend.table_files.reading.line_starts import (
    Start,
    ends_sentence,
    is_dangling,
    is_unfinished,
    starts_of,
)
from witsend.table_files.reading.reading import PAGE_NUMBER, Reading, ReadRow
from witsend.table_files.reading.side_by_side import side_by_side

_HEADER = re.compile(rf"({DICE})(?: \S+){{1,2}}", re.IGNORECASE)

Starts = dict[int, Start]  # by the index of the line


def line_readings(lines: Sequence[Line]) -> Iterator[list[Reading]]:
    """Groups of rival readings, the likeliest group first. A plain list gives none."""
    ways = {index: starts for index, line in enumerate(lines) if (starts := starts_of(line.text))}
    if not _is_numbered(lines, [starts[0].span for starts in ways.values()]):
        return
    tried: list[Starts] = []
    for chosen in (
        _as_the_others_are_marked(ways),
        {index: starts[0] for index, starts in ways.items()},
        {index: starts[-1] for index, starts in ways.items()},
    ):
        if chosen not in tried:
            tried.append(chosen)
            yield _rivals(lines, _without_title(lines, chosen))


def _is_numbered(lines: Sequence[Line], spans: Sequence[Span]) -> bool:
    """Whether the lines have ranges. In a plain list, a few may start with a number."""
    if len(spans) == 1 and len(lines) > 2:
        return spans[0][0] == 1 != spans[0][1]
    wide = any(low != high and low != NO_LOW and high is not None for low, high in spans)
    counting = [low for low, _ in spans[:2]] == [1, 2] or (len(spans) > 2 and (1, 1) in spans)
    return bool(spans) and (wide or counting or len(lines) <= 2 * len(spans) + 1)


def _as_the_others_are_marked(ways: dict[int, list[Start]]) -> Starts:
    """Read an ambiguous start as the other lines are marked, as with the dash in "3 - 10 rats"."""
    marks = Counter(starts[0].mark for starts in ways.values() if len(starts) == 1)
    return {
        index: max(starts, key=lambda start: marks[start.mark]) for index, starts in ways.items()
    }


def header_dice(line: Line) -> str | None:
    """The dice in a header line: "" if it names none, and None if the line is not a header."""
    words = [word for word in re.split(r"[\s,;|]+", line.text[:200]) if word]
    if not 0 < len(words) < 7 or not all(meaning_of(word) for word in words):
        return None
    return next(filter(None, map(dice_in_heading, words)), "")


def _without_title(lines: Sequence[Line], starts: Starts) -> Starts:
    """Drop the starts that belong to a title such as "100 Omens", which may repeat on each page."""
    first, *others = starts
    title, rows = starts[first], [starts[n] for n in others if lines[n].text != lines[first].text]
    if len(rows) < 2 or title.span[0] != title.span[1] or not title.words:
        return starts
    number, top = title.span[0], max(row.span[1] or row.span[0] for row in rows)
    headed = any(header_dice(line) is not None for line in lines[first + 1 : others[0]])
    unlike = title.mark not in {row.mark for row in rows}
    if rows[0].span[0] in (NO_LOW, 0, 1, 11) and (
        number == top > 1 or number > 1_000 or headed or (unlike and number != 1)
    ):
        return {n: starts[n] for n in others if lines[n].text != lines[first].text}
    return starts


def _rivals(lines: Sequence[Line], starts: Starts) -> list[Reading]:
    """The rival readings: each numbered line is a row, some end sentences, or some hold two."""
    pages = _page_numbers(lines, starts)
    starts = {index: start for index, start in starts.items() if index not in pages}
    wrapped = _wrapped(lines, starts)
    require_room(len(starts) - len(wrapped))
    sure = {n for n in wrapped if is_dangling(lines[n - 1].text) and not _is_capital(starts[n])}
    readings = []
    for left_out in dict.fromkeys((frozenset(sure), frozenset(wrapped | _footer(lines, starts)))):
        rows = {index: start for index, start in starts.items() if index not in left_out}
        readings += side_by_side(_reading(lines, rows, pages))
    return readings


def _footer(lines: Sequence[Line], starts: Starts) -> set[int]:
    """The last numbered line, if only it stands apart and it reads like "5 comments"."""
    if len(starts) < 3:
        return set()
    first, *_, before, last = starts
    apart = [index for index in range(first + 1, last + 1) if lines[index].apart]
    unlike = _is_capital(starts[first]) > _is_capital(starts[last]) or starts[last].span[0] > 1_000
    return {last} if apart and apart[0] > before and unlike else set()


def _page_numbers(lines: Sequence[Line], starts: Starts) -> set[int]:
    """Bare numbers that are out of step with rows that all have words."""
    bare = {index for index in starts if lines[index].text.isdecimal()}
    rows = [start for index, start in starts.items() if index not in bare]
    if len(rows) < 2 or not all(row.words for row in rows):
        return set()
    lows, highs = {row.span[0] for row in rows}, {row.span[1] for row in rows}

    def is_page(index: int) -> bool:
        number = starts[index].span[0]
        in_step = number not in lows and (number - 1 in highs or number + 1 in lows)
        return not in_step and (lines[index].apart or not is_dangling(lines[index - 1].text))

    return set(filter(is_page, bare))


def _suspects(lines: Sequence[Line], starts: Starts) -> set[int]:
    """The numbered lines that follow an unfinished sentence, and do not look like the first row."""
    (_, first), *others = starts.items()
    suspects, reach = set(), first.span[1]
    for index, start in others:
        before = starts[index - 1].words if index - 1 in starts else lines[index - 1].text
        in_step = reach is not None and start.span[0] == reach + 1
        plain = _is_capital(first) and not _is_capital(start)
        lower = plain and not start.words[:1].isdigit()
        odd = plain or is_dangling(before) or _is_marked_otherwise(start, first)
        if is_unfinished(before) and not lines[index].apart and (lower or (odd and not in_step)):
            suspects.add(index)
        else:
            reach = start.span[1]
    return suspects


def _wrapped(lines: Sequence[Line], starts: Starts) -> set[int]:
    """The suspects that continue a wrapped sentence: they neither fill a gap nor follow one."""
    (_, first), *others = starts.items()
    suspects = _suspects(lines, starts)
    taken = [start.span for index, start in starts.items() if index not in suspects]
    top, reach, wrapped = max(low for low, _ in taken), first.span[1], set()
    for index, start in others:
        low, high = start.span
        follows = reach is not None and low == reach + 1
        if index not in suspects:
            is_row = True
        elif any(_overlap(start.span, span) for span in taken):
            is_row = False
        elif follows:
            is_row = low < top
        elif _is_marked_otherwise(start, first):
            is_row = False
        else:
            in_sentence = is_dangling(lines[index - 1].text) or ends_sentence(lines[index].text)
            is_row = _is_capital(start) or not (in_sentence or low < top)
        if is_row:
            reach = high
        else:
            wrapped.add(index)
    return wrapped


def _is_marked_otherwise(start: Start, first: Start) -> bool:
    return start.signed > first.signed or start.mark != first.mark


def _is_capital(start: Start) -> bool:
    return start.words.lstrip("\"“‘'(")[:1].isupper()


def _overlap(one: Span, other: Span) -> bool:
    return (one[1] is None or other[0] <= one[1]) and (other[1] is None or one[0] <= other[1])


def _reading(lines: Sequence[Line], starts: Starts, pages: set[int]) -> Reading:
    reading = Reading(others=[(lines[index], PAGE_NUMBER) for index in pages])
    kept = [index for index in range(len(lines)) if index not in pages]
    first = kept.index(min(starts))
    for line in (lines[index] for index in kept[:first]):
        dice = header_dice(line)
        # Below a title, "d20 Terror" is the header.
        if dice is None and reading.above and line is lines[kept[first - 1]]:
            found = _HEADER.fullmatch(" ".join(line.text.split()))
            dice = found[1] if found and not ends_sentence(line.text) else None
        (reading.above if dice is None else reading.header).append(line)
        reading.dice = dice or reading.dice
    rows = {
        place: [ReadRow(starts[index].span, worded("", starts[index].words), [lines[index]])]
        for place, index in enumerate(kept[first:])
        if index in starts
    }
    reading.take_rows([lines[index] for index in kept[first:]], rows)
    return reading
