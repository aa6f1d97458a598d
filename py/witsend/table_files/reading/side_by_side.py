"""Plain text with several rows to a line: halves printed side by side, or one long paragraph."""

import re
from dataclasses import replace

from witsend.base.words import quoted
from witsend.engine.tables import MOST_ROWS, Span
from witsend.table_files.imported import worded
from witsend.table_files.reading.line_starts import Start, starts_of
from witsend.table_files.reading.reading import Reading, ReadRow

_NUMBER = re.compile(r"(?<=\s)[(\[#]?\d")

Split = tuple[ReadRow, ReadRow, bool]  # the two rows, and whether the second is clearly a row


def side_by_side(reading: Reading) -> list[Reading]:
    """The reading, or the same with its lines cut into rows, or both if either may be meant."""
    splits = _down(reading.rows) or _across(reading.rows)
    if not splits:
        return [reading]
    rows, clear = splits
    cut = replace(reading, rows=rows, problems=[*reading.problems])
    if len(reading.rows) > 1 and (run_on := [row for row in reading.rows if row.lines[1:]]):
        words = quoted(run_on[0].lines[1].text)
        cut.problems.append(f"{words} could belong to either of the rows above it.")
    return [cut] if clear else [reading, cut]


def _down(column: list[ReadRow]) -> tuple[list[ReadRow], bool] | None:
    """Order the rows down each column in turn. The last column may be shorter."""
    done: list[ReadRow] = []
    clear = False
    while len(column) > 1:
        splits: list[Split] = []
        after = column[-1].span
        for row in column:
            if not (split := _split(row, after)):
                break
            splits.append(split)
            after = split[1].span
        if len(splits) < max(2, len(column) - 2 - len(column) // 3):
            break
        done += [*(left for left, _, _ in splits), *column[len(splits) :]]
        column, clear = [right for _, right, _ in splits], clear or any(s[2] for s in splits)
    return (done + column, clear) if done else None


def _across(rows: list[ReadRow]) -> tuple[list[ReadRow], bool] | None:
    """Order the rows across each line in turn."""
    done: list[ReadRow] = []
    clear = False
    for row in rows:
        rest = row
        while len(done) < MOST_ROWS and (split := _split(rest, rest.span)):
            done.append(split[0])
            rest, clear = split[1], clear or split[2]
        done.append(rest)
    # A single number on the last line, as in "3 Lose 4 Sanity", is far likelier to be words.
    only_at_end = len(done) == len(rows) + 1 > 2 and done[-2].span == rows[-1].span and not clear
    return (done, clear and len(rows) == 1) if len(done) > len(rows) and not only_at_end else None


def _split(row: ReadRow, after: Span | None) -> Split | None:
    """The row cut in two where its words hold the range that follows `after`."""
    words: str = row.cells["whole"]
    if after is None or after[1] is None:
        return None
    follows = {after[1] + 1} | ({after[1] + 5} if after[1] % 10 == 6 and after[1] > 10 else set())
    for found in _NUMBER.finditer(words[:2_000]):
        for start in starts_of(words[found.start() :]):
            if start.span[0] in follows and _reads_as_row(start, words):
                left = replace(row, cells=worded("", words[: found.start()].rstrip(" |")))
                gap = words[found.start() - 2 : found.start()] == "  "
                clear = start.span[0] != start.span[1] or start.mark in (".", ")", "()", "#") or gap
                return left, ReadRow(start.span, worded("", start.words), row.lines[:1]), clear
    return None


def _reads_as_row(start: Start, line: str) -> bool:
    return bool(start.words) and start.words[0].isupper() >= line[0].isupper()
