"""Rewrites a game's text for others: with its house tables, a new heading, or the rules alone."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from witsend.engine.tables import Row, Table
from witsend.rules_text.mistakes import Mistakes
from witsend.rules_text.reading import read_rules
from witsend.rules_text.reading.lines import Line, nested_lines
from witsend.rules_text.reading.tables import THEME_WORDS
from witsend.rules_text.tables import columns
from witsend.rules_text.tree import RollTable, Rules

Rewritten = dict[int, list[str]]  # by the line that a declaration starts on, its new lines
_INDENT = "  "


def with_tables(text: str, tables: Iterable[Table]) -> str:
    """The text with these house tables in place of its own.

    A house table that rewords the conditions is skipped, because the steps refer to their names.
    """
    rules, lines = read_rules(text), _by_number(text)
    new: Rewritten = {}
    for table in tables:
        if table.id in rules.tables:
            printed = rules.tables[table.id]
            new[printed.line] = list(_roll_table(table, printed, lines[printed.line]))
        elif table.id == "situations":
            first, *others = (one.line for one in rules.situations.values())
            new[first] = [line for row in table.rows for line in _situation(row, rules)]
            new |= {line: [] for line in others}
        elif table.id == "numbers":
            for row in table.rows:
                if (number := rules.numbers[row.id]).value != row.value:
                    new[number.line] = [f"number {number.name.words}: {row.value}"]
    return _rewritten(text, lines, new)


def with_heading(text: str, title: str, by: str) -> str:
    """The text with this title and credit."""
    lines, new = _by_number(text), Rewritten()
    for line in lines.values():
        if re.match(r"(?i)game\b", line.text):
            new[line.number] = [f"game {_words(title)}", *([f"by {_words(by)}"] if by else [])]
        elif re.match(r"(?i)by\b", line.text):
            new[line.number] = []
    return _rewritten(text, lines, new)


def rules_alone(text: str) -> str:
    """The text without its comments, listed situations and sample party."""
    lines = _by_number(text).values()
    kept = [line for line in lines if not re.match(r"(?i)(situation|sample)\b", line.text)]
    return "\n".join(_indented(kept, 0))


def _by_number(text: str) -> dict[int, Line]:
    return {line.number: line for line in nested_lines(text, Mistakes())}


def _rewritten(text: str, declarations: Mapping[int, Line], new: Rewritten) -> str:
    lines = re.split(r"\r\n?|\n", text)
    for number in sorted(new, reverse=True):
        last, old = declarations[number], lines[number - 1]
        while last.beneath:
            last = last.beneath[-1]
        margin = old[: len(old) - len(old.lstrip())]
        lines[number - 1 : last.number] = [margin + line for line in new[number]]
    return "\n".join(lines)


def _roll_table(table: Table, printed: RollTable, line: Line) -> Iterator[str]:
    beneath = {one.number: one.beneath for one in line.beneath}
    steps = {
        row.key: [one for one in beneath[row.line] if not re.match(r"(?i)themes?\b", one.text)]
        for row in printed.rows
    }
    yield f"table {printed.name.words}" + (f": {table.dice}" if table.dice else "")
    for row in table.rows:
        span = f"{row.low}+" if row.high is None else f"{row.low} to {row.high}"
        words = f": {_words(row.text)}" if row.text else ""
        yield f"{_INDENT}{row.low if row.low == row.high else span} {_name(row)}{words}"
        yield from _themes(row, 2)
        yield from _indented(steps.get(row.effect, ()), 2)


def _situation(row: Row, rules: Rules) -> Iterator[str]:
    given = dict(rules.situations[row.effect].given) if row.effect else {}
    given |= {field.name.key: getattr(row, column) for column, field in columns(rules).items()}
    fields = ", ".join(f"{rules.fields[key].name.words} {value}" for key, value in given.items())
    yield f"situation {_name(row)}" + (f": {fields}" if fields else "")
    yield from _themes(row, 1)


def _themes(row: Row, depth: int) -> Iterator[str]:
    if row.themes:
        yield f"{_INDENT * depth}theme {', '.join(THEME_WORDS[theme] for theme in row.themes)}"


def _indented(lines: Sequence[Line], depth: int) -> Iterator[str]:
    for line in lines:
        yield _INDENT * depth + line.text
        yield from _indented(line.beneath, depth + 1)


def _name(row: Row) -> str:
    """A colon would end the name."""
    return _words(row.name).replace(":", ",")


def _words(typed: str) -> str:
    """Typed words on one line, without the signs that begin a comment or a code fence."""
    return " ".join(typed.replace("#", "№").replace("`", "'").split())
