"""A game's text once it is read: its declarations, their steps, and the values in those."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from witsend.engine.tables import Theme

Kind = Literal[
    "stat",
    "meter",
    "counter",
    "horror counter",  # a counter that is kept for each horror
    "number",
    "result",  # named by a step
    "field",  # a horror's field that is a number
    "loss",
    "choice",
    "condition",
    "table",
    "rule",
]
ReadAs = Literal["sum", "d66", "highest", "lowest", "count"]
ON_THE_SHEET: tuple[Kind, ...] = ("stat", "meter", "counter")
OF_A_BLOCK: tuple[Kind, ...] = ("result", "field")  # numbers that only one block sees
COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")


class Name(NamedTuple):
    """Something that the text names. Its `key` is its name in the API and in saves."""

    key: str
    words: str
    kind: Kind


PASSED = Name("passed", "passed", "result")
THE_CHANGE = Name("the_change", "the change", "result")
SEVERITY = Name("severity", "severity", "result")

# Values


class Operation(NamedTuple):
    """Arithmetic, a comparison, `and`, `or`, `not`, `min` or `max`."""

    sign: str
    operands: tuple["Value", ...]


class Has(NamedTuple):
    """Whether a condition is on the sheet."""

    condition: Name


class Is(NamedTuple):
    """Whether a horror's field has this choice."""

    field: Name
    choice: str


class Throw(NamedTuple):
    """Dice of one size. `faces` are the lowest and highest face that a count counts."""

    number: "Value"
    sides: int
    read_as: ReadAs = "sum"
    faces: tuple["Value", ...] = ()


class LossThrow(NamedTuple):
    """One half of a horror's loss."""

    field: Name
    passed: bool


class Most(NamedTuple):
    """The most that some dice can show."""

    dice: Throw | LossThrow


Value = int | Name | Operation | Has | Is | Throw | LossThrow | Most

# Steps


class Test(NamedTuple):
    """A roll with a target."""

    line: int
    name: Name
    value: Value
    target: Value
    or_less: bool


class Let(NamedTuple):
    """`let` or `roll`."""

    line: int
    name: Name
    value: Value


class Choose(NamedTuple):
    """A `let` that fills in a horror's choice, in `from a loss`."""

    line: int
    name: Name
    choice: str


class Change(NamedTuple):
    """`add`, `take` or `set`."""

    line: int
    verb: str
    name: Name
    amount: Value


class Start(NamedTuple):
    """`start`. Its `unit` is one of the clock's, or "scene", or "" if it has no end."""

    line: int
    condition: Name
    length: Value = 0
    unit: str = ""
    table: Name | None = None


class End(NamedTuple):
    """`end`."""

    line: int
    condition: Name


class UseTable(NamedTuple):
    """`roll on`, with `value` added, or `look up` of that value."""

    line: int
    table: Name
    value: Value
    rolled: bool


class Branch(NamedTuple):
    """One part of an `if`, or one answer to a question. Without a `test` it always applies."""

    line: int
    test: Value | None
    steps: "RuleSteps"
    words: str = ""  # of an answer


class If(NamedTuple):
    """`if`, with each `otherwise` that follows it."""

    line: int
    branches: tuple[Branch, ...]


class Ask(NamedTuple):
    """A question, and its answers."""

    line: int
    of_player: bool
    question: str
    branches: tuple[Branch, ...]


class Say(NamedTuple):
    """`say`."""

    line: int
    words: str


class Do(NamedTuple):
    """`do`."""

    line: int
    rule: Name


RuleStep = Test | Let | Choose | Change | Start | End | UseTable | If | Ask | Say | Do
RuleSteps = tuple[RuleStep, ...]

# Declarations


class Score(NamedTuple):
    """A stat, meter or counter. One with no `start` is asked for, and is `usual` by default."""

    line: int
    name: Name
    start: Value | None = 0
    low: Value | None = None
    high: Value | None = None
    usual: int = 0
    rising: bool = False  # of a meter: more is worse
    resets: str = ""  # of a counter: "scene", "day" or "session"


class HouseNumber(NamedTuple):
    """A number that a form can change."""

    line: int
    name: Name
    value: int


class HorrorField(NamedTuple):
    """A field of the check form: a loss, a number or a choice, by the kind of its name."""

    line: int
    name: Name
    low: int = 0
    high: int = 0
    usual: int = 0
    choices: tuple[str, ...] = ()


class ConditionKind(NamedTuple):
    """A condition as it is declared."""

    line: int
    name: Name
    words: str = ""
    lasting: bool = False
    cannot_act: bool = False
    care: bool = False
    holds_while: Value | None = None
    named_from: str = ""  # the list that suggests what it is


class TableRow(NamedTuple):
    """A row. An open last row, such as `21+`, has no `high`."""

    line: int
    key: str
    low: int
    high: int | None
    name: str
    words: str
    themes: tuple[Theme, ...]
    steps: RuleSteps


class RollTable(NamedTuple):
    """A table, with its dice as a formula if it has any."""

    line: int
    name: Name
    dice: str | None
    rows: tuple[TableRow, ...]


class Rule(NamedTuple):
    """Named steps. An action is a rule with a button, which is offered while its `test` holds."""

    line: int
    name: Name
    steps: RuleSteps
    button: Literal["", "gm", "player"] = ""
    test: Value | None = None


class Trigger(NamedTuple):
    """Steps that an event runs. `subject` is a `when`'s meter, or an `every`'s condition."""

    line: int
    event: Literal["check", "from a loss", "worsens", "every", "scene", "session"]
    steps: RuleSteps
    subject: Name | None = None
    period: int = 0  # in seconds


class Example(NamedTuple):
    """A listed situation, or one of the sample party, with what it fills in by key."""

    line: int
    key: str
    name: str
    given: dict[str, int | str]
    themes: tuple[Theme, ...] = ()


@dataclass
class Rules:
    """A whole game. Each map is by key, in the order of the text."""

    title: str = ""
    by: str = ""
    about: str = ""
    scores: dict[str, Score] = field(default_factory=dict)
    numbers: dict[str, HouseNumber] = field(default_factory=dict)
    fields: dict[str, HorrorField] = field(default_factory=dict)
    conditions: dict[str, ConditionKind] = field(default_factory=dict)
    tables: dict[str, RollTable] = field(default_factory=dict)
    rules: dict[str, Rule] = field(default_factory=dict)
    triggers: list[Trigger] = field(default_factory=list)
    situations: dict[str, Example] = field(default_factory=dict)
    samples: dict[str, Example] = field(default_factory=dict)

    def scores_of(self, *kinds: Kind) -> list[Score]:
        """The scores of these kinds."""
        return [score for score in self.scores.values() if score.name.kind in kinds]

    def on(self, event: str) -> list[Trigger]:
        """The blocks that an event runs."""
        return [trigger for trigger in self.triggers if trigger.event == event]

    def blocks(self) -> Iterator[Rule | Trigger | TableRow]:
        """Everything that has steps."""
        yield from self.triggers
        yield from self.rules.values()
        for table in self.tables.values():
            yield from table.rows


def parts_of(value: Value) -> tuple[Value, ...]:
    """The values that a value is made of."""
    match value:
        case Operation():
            return value.operands
        case Throw():
            return (value.number, *value.faces)
        case Most(Throw() as dice):
            return parts_of(dice)
    return ()


def within(value: Value) -> Iterator[Value]:
    """A value, and everything inside it."""
    waiting = [value]
    while waiting:
        yield (part := waiting.pop())
        waiting += parts_of(part)[::-1]


def size_of(*values: Value) -> int:
    """How many numbers, names and signs these values have."""
    return sum(1 for value in values for _ in within(value))


def names_in(value: Value | None) -> list[Name]:
    """The scores, numbers, results and conditions that a value reads."""
    found = () if value is None else within(value)
    named = (one.condition if isinstance(one, Has) else one for one in found)
    return [one for one in named if isinstance(one, Name)]


def throws_in(value: Value) -> list[Throw | LossThrow]:
    """The dice that a value rolls."""
    return [one for one in within(value) if isinstance(one, Throw | LossThrow)]


def values_of(step: RuleStep) -> list[Value]:
    """The values in a step's own lines, without those in the steps beneath it."""
    match step:
        case Test():
            return [step.target, step.value]
        case Let() | UseTable():
            return [step.value]
        case Change():
            return [step.amount]
        case Start():
            return [step.length]
        case If() | Ask():
            return [branch.test for branch in step.branches if branch.test is not None]
    return []


def every_step(steps: RuleSteps) -> Iterator[RuleStep]:
    """These steps and all those beneath them, in the order of the text."""
    for step in steps:
        yield step
        if isinstance(step, If | Ask):
            for branch in step.branches:
                yield from every_step(branch.steps)
