"""Tables, checked as they are loaded: a gap, an overlap or a bad formula names its row."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, ModelWrapValidatorHandler, ValidationError, model_validator

from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.base.typed import Id, Label, Name, Text, Whole
from witsend.base.words import figure, quoted
from witsend.dice import D100, Dice, Formula, LossFormula
from witsend.engine.clock import DurationFormula

MOST_ROWS = 1_000
MOST_TOTAL = 1_000  # the highest total of a table's dice, as the row for every total is listed

Theme = Literal["sex", "eating", "addiction", "torture", "bodily", "self_harm"]
THEMES: dict[Theme, str] = {
    "sex": "Sexual disorders",
    "eating": "Eating disorders",
    "addiction": "Addiction",
    "torture": "Torture",
    "bodily": "Loss of bodily control",
    "self_harm": "Self-harm",
}
Column = Literal["loss", "duration", "dice", "value", "trigger"]
Number = Annotated[Whole, Field(ge=-100_000, le=100_000)]
Span = tuple[int, int | None]  # a row's range, with no upper end on one such as 21+


class Row(Frozen):
    """One row. The rules read its `id` and `effect`, never its wording."""

    id: Id
    name: Name
    text: Text = ""
    low: Number | None = Field(None, title="From")
    high: Number | None = Field(None, title="To")  # left out on an open last row, such as 21+
    loss: LossFormula | None = None
    duration: DurationFormula | None = None
    dice: Formula | None = None
    value: Number | None = None
    bounds: tuple[int, int] | None = None  # what the rules can work with as `value`
    trigger: Text = ""  # what sets off a madness. A row may always leave it blank.
    effect: Label = ""
    group: Label = ""
    themes: tuple[Theme, ...] = ()

    @model_validator(mode="wrap")
    @classmethod
    def _name_the_row(cls, data: object, handler: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return handler(data)
        except ValidationError as error:
            name = data.get("name") or data.get("id") if isinstance(data, dict) else None
            raise ValueError(f"Row {quoted(name or '?')}: {cls.refusal(error)}") from None

    @property
    def range(self) -> str:
        """`1–17`, `99` or `21+`."""
        return "" if self.low is None else written_span(self.low, self.high)

    def covers(self, number: int) -> bool:
        """Whether the number falls in this row's range."""
        low, high = self.low, self.high
        return low is not None and low <= number and (high is None or number <= high)

    def distance(self, number: int) -> int:
        """How far outside this row's range the number falls."""
        above = 0 if self.high is None else number - self.high
        return max(0, above, (self.low or 0) - number)


class Table(Frozen):
    """Rows to roll on, look up by number, or choose from."""

    id: Id
    title: Name
    about: Text = ""
    source: Label = ""  # where its numbers come from
    stand_in: bool = False  # ours, because the source has none
    dice: Formula | None = None
    fixed: bool = False  # the rules use every row, so none can be switched off
    columns: dict[Column, Label] = {}  # with their headings
    optional: tuple[Column, ...] = ()
    rows: tuple[Row, ...] = Field(min_length=1, max_length=MOST_ROWS)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.dice and (problem := dice_problem(self.dice)):
            raise ValueError(problem)
        problems = [*self._row_problems(), *range_problems(self.rows, self.dice)]
        if not (self.source or self.stand_in):
            problems.append("A table names its source, or is marked as a stand-in.")
        if problems:
            raise ValueError(" ".join(problems[:5]))
        return self

    def _row_problems(self) -> list[str]:
        ids = Counter(row.id for row in self.rows)
        problems = [f"Two rows have the id {quoted(key)}." for key, n in ids.items() if n > 1]
        for row in self.rows:
            problems += [
                f"Row {quoted(row.name)} needs its {heading.lower()}."
                for column, heading in self.columns.items()
                if getattr(row, column) is None and column not in self.optional
            ]
            if row.bounds and not row.bounds[0] <= (row.value or 0) <= row.bounds[1]:
                least, most = map(figure, row.bounds)
                problems.append(f"Row {quoted(row.name)} takes a number from {least} to {most}.")
        return problems

    @property
    def ranged(self) -> bool:
        """Whether rows are found by number."""
        return self.rows[0].low is not None

    @property
    def keeps_rows(self) -> bool:
        """Whether the rules ask for each row by id, so that none can come or go."""
        return self.fixed and not self.ranged

    @property
    def from_zero(self) -> bool:
        """Whether the top face of its die reads as 0."""
        spans = [(row.low or 0, row.high) for row in self.rows]
        return self.dice is not None and counts_from_zero(spans, Dice.parse(self.dice))

    def lookup(self, number: int) -> Row:
        """The row that covers this number."""
        for row in self.rows:
            if row.covers(number):
                return row
        raise Refused(f"{self.title} has no row for {figure(number)}.")


def dice_problem(formula: str) -> str:
    """Why a table cannot be rolled with this formula, if it cannot."""
    try:
        total = sum(Dice.parse(formula).sides)
    except Refused as refused:
        return str(refused)
    if not 1 <= total <= MOST_TOTAL:
        return f"A table is rolled with dice that add up to at most {MOST_TOTAL:,}, such as 1d100."
    return ""


def counts_from_zero(spans: Sequence[Span], dice: Dice) -> bool:
    """Whether the rows run 0–9 on a d10, or 00–99 on a d100, so that the top face reads as 0."""
    if dice not in (Dice((10,)), D100) or not spans:
        return False
    first, last = min(spans, key=_low), max(spans, key=_low)
    return first[0] == 0 and last[1] == dice.most - 1


def range_problems(rows: Sequence[Row], formula: str | None = None) -> list[str]:
    """Every gap and overlap, as a sentence that names the rows."""
    bare = [row for row in rows if row.low is None]
    if not rows or (len(bare) == len(rows) and not formula):
        return []
    if bare:
        return [f"Row {quoted(row.name)} needs a range." for row in bare]
    named = [((row.low or 0, row.high), row.name) for row in rows]
    return span_problems(named, Dice.parse(formula) if formula else None)


def span_problems(rows: Sequence[tuple[Span, str]], dice: Dice | None) -> list[str]:
    """Every gap and overlap, for rows that are given only as a range and a name."""
    rows = sorted(rows, key=lambda row: row[0][0])
    problems = [
        f"{_named(span, name)} runs backwards."
        for span, name in rows
        if span[1] is not None and span[1] < span[0]
    ]
    above = rows[0]  # the row that reaches furthest so far
    for below in rows[1:]:
        reach, (low, high) = above[0][1], below[0]
        if reach is None or low <= reach:
            problems.append(f"{_named(*above)} overlaps {_named(*below)}.")
        elif gap := _gap(reach + 1, low - 1, dice):
            problems.append(
                f"There is a gap at {gap}, between {_named(*above)} and {_named(*below)}."
            )
        if reach is not None and (high is None or high > reach):
            above = below
    if dice and not counts_from_zero([span for span, _ in rows], dice):
        if gap := _gap(dice.least, rows[0][0][0] - 1, dice):
            problems.append(f"There is a gap at {gap}, before {_named(*rows[0])}.")
        if above[0][1] is not None and (gap := _gap(above[0][1] + 1, dice.most, dice)):
            problems.append(f"There is a gap at {gap}, after {_named(*above)}.")
    return problems


def written_span(low: int, high: int | None) -> str:
    """`1–17`, `99` or `21+`."""
    if high is None:
        return f"{figure(low)}+"
    return figure(low) if low == high else f"{figure(low)}–{figure(high)}"


def _low(span: Span) -> int:
    return span[0]


def _named(span: Span, name: str) -> str:
    return f"{quoted(name)} ({written_span(*span)})"


def _gap(low: int, high: int, dice: Dice | None) -> str:
    """Name the gap from low to high, if there is one. Numbers that a d66 skips are no gap."""
    if dice and dice.tens:
        missed = [n + dice.plus for n in dice.totals if low <= n + dice.plus <= high]
        return written_span(missed[0], missed[-1]) if missed else ""
    return written_span(low, high) if low <= high else ""
