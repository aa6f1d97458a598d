"""Trying each possible reading of a text, and keeping the one whose rows fit some dice."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from witsend.base.words import counted, listed, quoted
from witsend.dice import Dice
from witsend.engine.tables import dice_problem, written_span
from witsend.table_files.choosing_dice import ChosenDice, NamedDice, choose_dice, dice_in_titles
from witsend.table_files.headings import MEANINGS, meaning_of
from witsend.table_files.imported import (
    NO_ROWS,
    Account,
    ImportedTable,
    UnclearTable,
    assembled,
    summarised,
)
from witsend.table_files.ranges import closed, likeliest_dice, shared_out
from witsend.table_files.reading.by_columns import column_readings, turned
from witsend.table_files.reading.by_lines import line_readings
from witsend.table_files.reading.by_list import list_readings
from witsend.table_files.reading.dates import dates_problem, starts_with_date
from witsend.table_files.reading.grid import Grid, grids, plain_lines
from witsend.table_files.reading.header import Header, cell_range, find_header
from witsend.table_files.reading.meanings import table_columns
from witsend.table_files.reading.reading import Hints, Reading
from witsend.table_files.reading.respelling import renumbered, respelled


class Judged(NamedTuple):
    """A reading, with its dice and all that is wrong with it."""

    reading: Reading
    chosen: ChosenDice
    problems: list[str]


def read_text(text: str, hints: Hints) -> ImportedTable:
    """The first reading that fits. Where none does, or rivals both do, the GM is asked."""
    failed: list[Judged] = []
    for rivals in _readings(text, hints):
        judged = [_judged(reading, hints) for reading in rivals]
        fitting = [one for one in judged if not one.problems]
        fitting = [one for one in fitting if one.chosen.exact] or fitting
        choices = {str(likeliest_dice(one.reading.spans)): one for one in fitting if fitting[1:]}
        if len(choices) > 1:
            raise _either(text, choices)
        if fitting:
            return _imported(text, fitting[0])
        failed.append(min(judged, key=lambda one: len(one.problems)))
    raise UnclearTable(summarised(failed[0].problems), _account(text, failed[0]))


def _readings(text: str, hints: Hints) -> Iterator[list[Reading]]:
    """Groups of rival readings, the likeliest group first."""
    lines = plain_lines(text)
    upright = (turned(grid) or grid for grid in grids(text))
    laid_out = [(grid, header) for grid in upright if (header := find_header(grid))]
    best = max(laid_out, key=lambda pair: _score(*pair), default=None)
    if best and (best[1].sure or hints.columns) and _is_cells(*best):
        tried = list(column_readings(*best, hints))
        yield from tried
        # As in "1, 2 Crows", a comma may be part of the range.
        spans = tried[-1][0].spans
        if spans and not hints.columns and not tried[-1][0].header:
            for rivals in line_readings(lines):
                if others := [one for one in rivals if _is_another(one, spans)]:
                    yield others
    elif dated := [line for line in lines if starts_with_date(line) and line is not lines[0]]:
        yield [Reading(above=lines, problems=[dates_problem(dated)])]
    elif numbered := list(line_readings(renumbered(lines))):
        yield from numbered
    elif best and _is_cells(*best):
        yield from column_readings(*best, hints)
    else:
        for moved in respelled(lines):
            yield from line_readings(moved)
        yield from list_readings(lines, hints)


def _is_another(reading: Reading, spans: Sequence[object]) -> bool:
    return len(reading.spans) == len(spans) and set(reading.spans) != set(spans)


def _score(grid: Grid, header: Header) -> tuple[bool, bool, int]:
    """How much of the text this way of splitting it explains."""
    headings = (cell for line in grid.lines[header.start : header.end] for cell in line.cells[:50])
    column, rows = header.ranges, grid.lines[header.end : header.end + 200]
    ranges = 0 if column is None else sum(bool(cell_range(row.cell(column))) for row in rows)
    known = sum(bool(meaning_of(cell)) for cell in headings)
    return header.sure, known > 1, ranges + known


def _is_cells(grid: Grid, header: Header) -> bool:
    """Whether a grid has real cells. Runs of spaces count only if each line has the same 3+."""
    widths = {line.filled for line in grid.lines[header.start :]}
    return grid.delimiter != "  " or (len(widths) == 1 and min(widths) > 2)


def _judged(reading: Reading, hints: Hints) -> Judged:
    stated = hints.dice or reading.dice
    named = NamedDice((stated,) * bool(stated), *dice_in_titles([n.text for n in reading.above]))
    problems = [*reading.problems] or ([] if reading.rows else [NO_ROWS])
    if stated and (problem := dice_problem(stated)):
        problems.append(problem)
    if reading.rows and not reading.spans and not problems:
        problems += _number_the_list(reading, named)
    if not reading.spans:
        return Judged(reading, ChosenDice(None, guessed=False, exact=False, problems=[]), problems)
    rows = [(row.span, row.cells["name"]) for row in reading.rows if row.span]
    chosen = choose_dice(rows, named)
    return Judged(reading, chosen, problems or chosen.problems)


def _number_the_list(reading: Reading, named: NamedDice) -> list[str]:
    """Give a list's rows the sides of the dice that it names. Returns why not, if they differ."""
    rows = reading.rows
    own = named.stated or (named.titled if not reading.columns else ())
    for formula in (one for one in own if not dice_problem(one)):
        dice = Dice.parse(formula)
        if len(dice.totals) % len(rows):
            return [
                f"{dice} has {len(dice.totals):,} results, but the list has {len(rows):,} rows."
            ]
        for row, span in zip(rows, shared_out(dice, len(rows)), strict=True):
            row.span = span
        return []
    reading.notes.insert(0, "It has no ranges, so each line is a row of its own.")
    return []


def _either(text: str, choices: dict[str, Judged]) -> UnclearTable:
    said = {}
    for dice, one in choices.items():
        last = one.reading.rows[-1].cells["whole"]
        said[dice] = (
            f"{counted(len(one.reading.rows), 'row')} on {dice}, ending with {quoted(last)}"
        )
    message = f"That could be {listed(said.values(), 'or')}. Say which dice it is rolled with."
    return UnclearTable(message, Account(text), said)


def _imported(text: str, judged: Judged) -> ImportedTable:
    reading, dice = judged.reading, judged.chosen.dice
    cells = []
    for row in reading.rows:
        span = row.span and closed(row.span, dice.least if dice else 1)
        cells.append(row.cells | ({"low": span[0], "high": span[1]} if span else {}))
    title, *about = [line.text for line in reading.above] or [""]
    columns = {
        column: heading or MEANINGS[column]
        for column, heading in table_columns(reading.columns).items()
        if any(column in row for row in cells)
    }
    note = "\n".join([*about, *(line.text for line in (*reading.subheadings, *reading.below))])
    table = assembled(cells, title.removesuffix(":"), note, columns, str(dice) if dice else None)
    return table._replace(
        dice_guessed=judged.chosen.guessed,
        notes=(*reading.notes, *table.notes),
        doubts=tuple(reading.doubts),
        account=_account(text, judged),
    )


def _account(text: str, judged: Judged) -> Account:
    reading = judged.reading
    uses = {n: "Ruled line" for n, line in enumerate(text.split("\n"), 1) if line.strip()}
    rows: dict[int, list[str]] = {}
    for place, row in enumerate(reading.rows, 1):
        label = written_span(*closed(row.span)) if row.span else str(place)
        for number in row.lines[0].numbers:
            rows.setdefault(number, []).append(label)
    used = [
        *((line, "Note") for line in (*reading.above, *reading.below)),
        *((line, "Subheading, kept in the note") for line in reading.subheadings),
        *((line, "Header") for line in reading.header),
        *((line, "Title") for line in reading.above[:1]),
        *((line, "Joined to the row above") for row in reading.rows for line in row.lines[1:]),
    ]
    uses |= {number: use for line, use in used for number in line.numbers}
    for number, labels in rows.items():
        uses[number] = f"Row {labels[0]}" if len(labels) == 1 else f"Rows {listed(labels)}"
    uses |= {number: use for line, use in reading.others for number in line.numbers}
    return Account(text, uses, reading.columns)
