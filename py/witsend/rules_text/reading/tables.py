"""The grammar of tables, listed situations and the sample party."""

from collections.abc import Callable, Collection, Mapping, Sequence

from witsend.base.errors import Refused
from witsend.base.words import figure, listed, quoted
from witsend.dice import Loss
from witsend.engine.tables import MOST_ROWS, THEMES, Theme, dice_problem, span_problems
from witsend.rules_text.limits import MOST_TABLE_NUMBER
from witsend.rules_text.mistakes import Mistakes
from witsend.rules_text.reading.lines import Line
from witsend.rules_text.reading.names import Names, key_of, unused_key
from witsend.rules_text.reading.tokens import Tokens, hint, short_enough
from witsend.rules_text.tree import Example, HorrorField, Name, RollTable, RuleSteps, TableRow

THEME_WORDS = {theme: theme.replace("_", "-") for theme in THEMES}


def read_table(
    line: Line,
    name: Name,
    tokens: Tokens,
    steps: Callable[[Sequence[Line]], RuleSteps],
    mistakes: Mistakes,
) -> RollTable:
    """A table whose name has been taken from its first line."""
    dice = tokens.until() if tokens.take(":") else ""
    if dice and (problem := dice_problem(dice)):
        mistakes.add(line.number, problem)
        dice = "1d6"  # so that rolling on it is not a second mistake
    if not 1 <= len(line.beneath) <= MOST_ROWS:
        raise Refused(f"A table needs 1 to {MOST_ROWS:,} rows beneath it, as “1-3 Name: words”.")
    rows: dict[str, TableRow] = {}
    for one in line.beneath:
        themes, others = _themes(one.beneath, mistakes)
        effect = steps(others)
        with mistakes.on(one.number):
            row = _row(one, rows, themes, effect)
            rows[row.key] = row
    in_order = sorted(rows.values(), key=lambda row: row.low)
    if len(rows) == len(line.beneath):  # a row that could not be read would be a gap too
        _check_ranges(in_order, dice, mistakes)
    return RollTable(line.number, name, dice or None, tuple(in_order))


def _row(
    line: Line, used: Collection[str], themes: tuple[Theme, ...], steps: RuleSteps
) -> TableRow:
    tokens = Tokens(line.text)
    if not tokens.next.lstrip("-").isdigit() and tokens.next != "-":
        raise Refused("A row begins with its number or range, as in “1-3 Name: words”.")
    low = tokens.number(MOST_TABLE_NUMBER)
    high: int | None = low
    if tokens.take("+"):
        high = None
    elif tokens.ahead(2) in (("-", "00"), ("to", "00")):  # as percentile tables print 100
        tokens.place, high = tokens.place + 2, 100
    elif "".join(tokens.ahead(3)[1:]).lstrip("-")[:1].isdigit() and tokens.take("-", "to"):
        high = tokens.number(MOST_TABLE_NUMBER)
    tokens.take(".", ":", ")", "-")
    if not (name := short_enough(tokens.until(":"), 120)):
        raise Refused("The row needs a name, as in “1-3 Name: words”.")
    words = short_enough(tokens.written(tokens.place + 1, len(tokens.all)), 2_000)
    return TableRow(line.number, unused_key(name, used), low, high, name, words, themes, steps)


def _check_ranges(rows: Sequence[TableRow], dice: str, mistakes: Mistakes) -> None:
    """Note each gap and overlap on its row. Rows need not reach the ends of the dice."""
    tens_and_units = dice.casefold().startswith("d66")
    for place, row in enumerate(rows):
        pair = rows[max(0, place - 1) : place + 1]
        if tens_and_units and (pair[0].high or 0) % 10 == 6 and row.low == (pair[0].high or 0) + 5:
            pair = [row]
        problems = span_problems([((one.low, one.high), one.name) for one in pair], None)
        for problem in problems[-1:]:
            mistakes.add(row.line, problem)


def _themes(lines: Sequence[Line], mistakes: Mistakes) -> tuple[tuple[Theme, ...], list[Line]]:
    """The themes among the lines beneath a row, and the other lines."""
    themes: dict[Theme, None] = {}
    others = []
    for line in lines:
        tokens = Tokens(line.text)
        if not tokens.take("theme", "themes"):
            others.append(line)
            continue
        with mistakes.on(line.number):
            tokens.take(":")
            themes[_theme(tokens.until(","))] = None
            while tokens.take(","):
                themes[_theme(tokens.until(","))] = None
    return tuple(themes), others


def _theme(words: str) -> Theme:
    for theme, title in THEMES.items():
        if key_of(words) in (theme, key_of(title)):
            return theme
    known = THEME_WORDS.values()
    raise Refused(f"{quoted(words)} is not a theme. Use {listed(known, 'or')}.{hint(words, known)}")


def read_example(
    line: Line,
    tokens: Tokens,
    fields: Mapping[str, HorrorField],
    used: Collection[str],
    mistakes: Mistakes,
) -> Example:
    """`NAME: FIELD VALUE, FIELD VALUE`, for a situation's fields or a sample's stats."""
    if not (name := short_enough(tokens.until(":"), 120)):
        raise Refused("The name is missing.")
    names = Names("field or stat", (field.name for field in fields.values()))
    given: dict[str, int | str] = {}
    while tokens.take("," if given else ":"):
        field = fields[names.take(tokens).key]
        given[field.name.key] = _given(field, tokens)
    tokens.end()
    for field in fields.values():
        if field.name.kind == "loss" and field.name.key not in given:
            raise Refused(f"It needs its loss, as in “{field.name.words} 1/1d6”.")
    themes, others = _themes(line.beneath, mistakes)
    if others:
        mistakes.add(others[0].number, "It is indented, but only a theme can go here.")
    return Example(line.number, unused_key(name, used), name, given, themes)


def _given(field: HorrorField, tokens: Tokens) -> int | str:
    label = field.name.words
    if field.name.kind == "loss":
        return str(Loss.parse(tokens.until(",")))
    if field.name.kind == "choice":
        words = tokens.until(",")
        for choice in field.choices:
            if key_of(choice) == key_of(words):
                return choice
        raise Refused(f"{label} can be {listed(field.choices, 'or')}.{hint(words, field.choices)}")
    if not field.low <= (number := tokens.number()) <= field.high:
        raise Refused(f"{label} goes from {figure(field.low)} to {figure(field.high)}.")
    return number
