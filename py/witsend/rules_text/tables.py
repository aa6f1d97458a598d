"""A game's tables as printed, so that house tables, lines and veils work on them as on any."""

from collections.abc import Iterator

from witsend.base.words import figure
from witsend.dice import Dice
from witsend.engine.tables import Column, Row, Table, counts_from_zero
from witsend.rules_text.tree import Example, HorrorField, RollTable, Rules

NO_CARE = "none"
# A game with no conditions has this one, so that the GM can still add one by hand.
_ANY_CONDITION = Row(id="condition", name="Condition")


def printed_tables(rules: Rules) -> dict[str, Table]:
    """The text's own tables, and those made from its conditions, numbers and situations."""
    source = rules.by or rules.title
    tables = [_roll_table(table, source) for table in rules.tables.values()]
    return {table.id: table for table in (*tables, *_made_tables(rules, source))}


def _made_tables(rules: Rules, source: str) -> Iterator[Table]:
    kinds = [
        Row(id=key, name=one.name.words, text=one.words) for key, one in rules.conditions.items()
    ]
    rows = tuple(kinds or [_ANY_CONDITION])
    yield Table(id="conditions", title="Conditions", source=source, fixed=True, rows=rows)
    if care := [row for row in kinds if rules.conditions[row.id].care]:
        rows = (Row(id=NO_CARE, name="No care"), *care)
        yield Table(id="care", title="Care", source=source, fixed=True, rows=rows)
    if numbers := rules.numbers:
        yield Table(
            id="numbers",
            title="House numbers",
            source=source,
            fixed=True,
            columns={"value": "Number"},
            rows=tuple(Row(id=key, name=n.name.words, value=n.value) for key, n in numbers.items()),
        )
    if rules.situations:
        yield Table(
            id="situations",
            title="Situations",
            source=source,
            columns={column: field.name.words for column, field in columns(rules).items()},
            rows=tuple(_situation(one, rules) for one in rules.situations.values()),
        )


def _roll_table(table: RollTable, source: str) -> Table:
    rows = [
        Row(
            id=row.key,
            name=row.name,
            text=row.words,
            low=row.low,
            high=row.high,
            themes=row.themes,
            effect=row.key if row.steps else "",
        )
        for row in table.rows
    ]
    if table.dice:
        # A roll past either end takes the nearest row, so the ends may as well say so.
        dice, first, last = Dice.parse(table.dice), table.rows[0], table.rows[-1]
        if not counts_from_zero([(row.low, row.high) for row in table.rows], dice):
            rows[0] = rows[0].but(low=min(first.low, dice.least))
            rows[-1] = rows[-1].but(high=None if last.high is None else max(last.high, dice.most))
    return Table(
        id=table.name.key, title=table.name.words, source=source, dice=table.dice, rows=tuple(rows)
    )


def columns(rules: Rules) -> dict[Column, HorrorField]:
    """The horror's first loss and first number, which are columns of the table of situations."""
    found: dict[Column, HorrorField] = {}
    for field in rules.fields.values():
        if field.name.kind != "choice":
            found.setdefault("loss" if field.name.kind == "loss" else "value", field)
    return found


def other_fields(situation: Example, rules: Rules) -> str:
    """What a situation fills in besides the columns, in words. It is the row's effect."""
    shown = {field.name.key for field in columns(rules).values()}
    return ", ".join(
        f"{rules.fields[key].name.words}: {figure(value) if isinstance(value, int) else value}"
        for key, value in situation.given.items()
        if key not in shown
    )


def _situation(situation: Example, rules: Rules) -> Row:
    cells: dict[str, object] = {
        column: situation.given.get(field.name.key, field.usual)
        for column, field in columns(rules).items()
    }
    effect = situation.key if other_fields(situation, rules) else ""
    named = {"id": situation.key, "name": situation.name, "themes": situation.themes}
    return Row.parse(named | cells | {"effect": effect})
