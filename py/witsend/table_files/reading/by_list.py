"""Readings of a plain list, which has one row to a line and no ranges."""

from collections.abc import Iterator, Sequence

from witsend.base.words import quoted
from witsend.dice import Dice
from witsend.table_files.choosing_dice import dice_in_titles
from witsend.table_files.imported import NO_ROWS, worded
from witsend.table_files.ranges import is_common
from witsend.table_files.reading.by_lines import header_dice
from witsend.table_files.reading.grid import Line
from witsend.table_files.reading.reading import Hints, Reading, ReadRow


def list_readings(lines: Sequence[Line], hints: Hints) -> Iterator[list[Reading]]:
    """The list below any title. If the GM has named dice, the title is whatever makes them fit."""
    if len(lines) < 2:
        why = "That is not a table. Write one row to a line, such as “1-3 Faint”."
        yield [Reading(above=[*lines], problems=[why if lines else NO_ROWS])]
        return
    first = _first_row(lines)
    for start in dict.fromkeys((first, 0, 1, 2) if hints.dice else (first,)):
        if start < len(lines):
            yield [_reading(lines, start, hints)]


def _first_row(lines: Sequence[Line]) -> int:
    for index, line in enumerate(lines[: min(3, len(lines) - 2)]):
        if header_dice(line) is not None:
            return index + 1
    if len(lines) < 3:
        return 0
    titled, mentioned = dice_in_titles([lines[0].text])
    if titled and not any(dice_in_titles([line.text])[0] for line in lines[1:20]):
        return 1
    if f"d{len(lines) - 1}" in (dice.lower().removeprefix("1") for dice in mentioned):
        return int(not lines[0].text[0].isdigit())
    if lines[0].text.startswith(f"{len(lines) - 1} ") and lines[0].text.split()[1][0].isupper():
        return 1
    marks = [line.cells[0].lstrip()[:2] for line in lines]
    bullets = [index for index, mark in enumerate(marks) if mark in ("- ", "* ", "• ", "+ ")]
    if len(bullets) > 1 and bullets == list(range(bullets[0], len(lines))):
        return bullets[0]
    alone = lines[1].apart and not lines[2].apart
    marked = marks[0] in ("# ", "##", "**") and marks[1] != marks[0]
    return int(alone or marked or lines[0].text.endswith(":"))


def _reading(lines: Sequence[Line], first: int, hints: Hints) -> Reading:
    reading = Reading()
    for line in lines[:first]:
        dice = header_dice(line)
        (reading.above if dice is None else reading.header).append(line)
        reading.dice = dice or reading.dice
    rows = {
        index: [ReadRow(None, worded("", line.text), [line])]
        for index, line in enumerate(lines[first : first + 1_001])
        if not reading.repeats(line)
    }
    reading.take_rows(lines[first:], rows)
    if not (first or hints.dice) and is_common(Dice((len(rows) - 1,))):
        title, dice = quoted(lines[0].text), f"1d{len(rows) - 1}"
        reading.notes.append(f"If {title} is its title, set the dice to {dice} and read it again.")
    return reading
