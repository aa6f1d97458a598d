"""Play that is told as a story, answered by a script, then by a person or the random source."""

from collections import Counter, deque
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple

from witsend.base.errors import Refused
from witsend.base.words import listed, quoted
from witsend.dice import Dice, Throw, read_throw, throw
from witsend.engine.book import Book
from witsend.engine.play import Alike, Play, RowsAlike, Tone
from witsend.engine.tables import Row

Answer = int | str
Kind = Literal["roll", "pick", "decision"]
FOR_ME = "?"  # an answer that leaves this one roll to the app


class Rolled(NamedTuple):
    """Dice as the journal shows them. The total leaves out any flat modifier."""

    dice: str
    total: int
    faces: tuple[int, ...]


class Step(NamedTuple):
    """One line of a story."""

    text: str
    tone: Tone
    rolls: tuple[Rolled, ...]


class Question(NamedTuple):
    """What a rule needs next."""

    kind: Kind
    name: str
    prompt: str
    dice: Dice | None = None
    choices: Mapping[str, str] = {}
    again: bool = False  # the last throw fell on a row that is switched off


class Unanswered(Exception):
    """The rule stopped at a question that is a person's to answer."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.prompt)
        self.question = question


class Narrator(Play):
    """Takes answers from `script`. Past it, stops at the kinds in `asks` and rolls the rest."""

    narrating = True

    def __init__(self, book: Book, random: Random, *, now: int = 0, secret: bool = False) -> None:
        super().__init__(book, now=now, secret=secret)
        self.asks: Collection[Kind] = ()
        self.answers: dict[str, list[str]] = {}  # a script that plays this out again
        self._random = random
        self._script: dict[str, deque[Answer]] = {}
        self._rolled: list[Rolled] = []
        self._steps: list[Step | str] = []  # a string is the template of a tally
        self._tallies: dict[str, Counter[str]] = {}

    def follow(self, script: Mapping[str, Sequence[Answer]]) -> None:
        """Take these answers first, in order, by the name of the question."""
        self._script = {name: deque(answers) for name, answers in script.items()}

    @property
    def steps(self) -> tuple[Step, ...]:
        """The story so far."""
        return tuple(
            Step(step.format(**self._tallies[step]), "", ()) if isinstance(step, str) else step
            for step in self._steps
        )

    def roll(self, name: str, dice: Dice, label: str, alike: Alike | None = None) -> int:
        """The dice plus their flat modifier."""
        if not dice.sides:
            return dice.plus
        given = self._given(Question("roll", name, label, dice))
        thrown = throw(dice, self._random) if given is None else _read(name, label, dice, given)
        self._keep(name, dice, thrown)
        return thrown.total + dice.plus

    def pick(self, name: str, table: str, modifier: int = 0, alike: RowsAlike | None = None) -> Row:
        """A row, by a number on the table's dice or by its id or name."""
        dice, faces = self.book.dice(table), self.book.faces(table, modifier)
        choices = self.book.names(table)
        question = Question("pick", name, self.book.table(table).title, dice, choices)
        while (given := self._given(question)) is not None:
            if isinstance(given, str) and any(letter.isalpha() for letter in given):
                row = self.book.row(table, given, name)
                self.answers.setdefault(name, []).append(row.id)
                self.say(f"{question.prompt}: the GM picks the row.")
                return row
            thrown = _read(name, question.prompt, dice, given)
            if thrown.total in faces:
                break
            self.answers.setdefault(name, []).append(str(thrown))
            question = question._replace(again=True)
        else:
            thrown = throw_among(dice, faces, self._random)
        self._keep(name, dice, thrown)
        return faces[thrown.total]

    def decide(self, name: str, prompt: str, choices: Mapping[str, str], default: str) -> str:
        """The GM's choice, or the default where no one is asked."""
        given = self._given(Question("decision", name, prompt, None, choices))
        choice = default if given is None else str(given)
        if choice not in choices:
            raise Refused(
                f"{quoted(choice)} is not a choice. Choose {listed(choices, 'or')}.", name
            )
        self.answers.setdefault(name, []).append(choice)
        return choice

    def say(self, text: str, tone: Tone = "") -> None:
        """Add a step, with the dice rolled since the last one."""
        self._steps.append(Step(text, tone, tuple(self._rolled)))
        self._rolled.clear()

    def tally(self, template: str, **numbers: int) -> None:
        """Add to a running step. Its dice are too many to keep."""
        if template not in self._tallies:
            self._tallies[template] = Counter()
            self._steps.append(template)
        self._tallies[template].update(numbers)
        self._rolled.clear()

    def _given(self, question: Question) -> Answer | None:
        if waiting := self._script.get(question.name):
            answer = waiting.popleft()
            return None if answer == FOR_ME else answer
        if question.kind in self.asks:
            raise Unanswered(question)
        return None

    def _keep(self, name: str, dice: Dice, thrown: Throw) -> None:
        self.answers.setdefault(name, []).append(str(thrown))
        self._rolled.append(Rolled(str(dice), *thrown))


def throw_among(dice: Dice, totals: Collection[int], random: Random) -> Throw:
    """Roll until one of these totals comes up."""
    # Many dice might never land on the few rows left at a table's far end.
    for _ in range(2_000):
        thrown = throw(dice, random)
        if thrown.total in totals:
            return thrown
    return Throw(min(totals, key=lambda total: abs(total - thrown.total)))


def _read(name: str, label: str, dice: Dice, given: Answer) -> Throw:
    try:
        return read_throw(dice, given)
    except Refused as refused:
        raise Refused(f"{label}: {refused}", name) from None
