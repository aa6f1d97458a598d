"""A `Play` that tells a story. A script answers first, then a person or the app's dice."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple

from witsend.base.errors import Refused
from witsend.dice import Dice, Target, Throw, read_throw, throw
from witsend.engine.book import Book
from witsend.engine.mind import Condition
from witsend.engine.play import Alike, Play, Roll, RowsAlike, Tone, choice_among
from witsend.engine.tables import Row

Answer = int | str
Kind = Literal["roll", "pick", "decision"]
FOR_ME = "?"  # an answer that leaves a roll to the app, or a decision to its default


class Rolled(NamedTuple):
    """Dice as the journal shows them. The total leaves out any flat modifier."""

    dice: str
    total: int
    faces: tuple[int, ...]
    label: str = ""  # kept only for a roll with a target
    needs: str = ""  # what they had to show, such as "12 or more"
    passed: bool | None = None  # None with no target, or where a further roll decided


class Step(NamedTuple):
    """One line of a story."""

    text: str
    tone: Tone
    rolls: tuple[Rolled, ...]
    typed: tuple[str, ...] = ()  # the GM's own words in the text; the rest are the rules'


class Prompt(NamedTuple):
    """A roll, table row or decision that a rule needs."""

    kind: Kind
    name: str
    label: str
    dice: Dice | None = None
    choices: Mapping[str, str] = {}
    default: str = ""  # of a decision
    again: bool = False  # the last throw fell on a row that is switched off
    target: Target | None = None
    adds: int = 0  # the roll's modifier, which a target already allows for
    together: tuple[str, ...] = ()  # the names of all the dice that are thrown with it
    number: int = 0  # how many of this name came before it
    plain: str = ""  # a decision's label without its figures, if it has any

    @property
    def needs(self) -> str:
        """What the dice must show, such as "54 or less"."""
        return self.target.words(self.dice) + self.target.note if self.target and self.dice else ""

    def check(self, given: str) -> None:
        """Refuse an answer that this roll's dice cannot show."""
        if self.kind == "roll" and self.dice:
            _read(self, self.dice, given)


class Unanswered(Exception):
    """Raised to stop a rule until a person answers one prompt, or several dice thrown together."""

    def __init__(self, prompts: Sequence[Prompt]) -> None:
        super().__init__(prompts[0].label)
        self.prompts = prompts


class Narrator(Play):
    """A `Play` that records a story.

    It takes answers from `script` first. After that, it stops at the questions that `asks` picks,
    and rolls the rest. Each roll's name has its own random stream, drawn from `seed`, so a rule
    that is run again gets the same app-rolled dice, whichever answers were added or taken back.
    """

    narrating = True

    def __init__(self, book: Book, seed: str, *, now: int = 0, secret: bool = False) -> None:
        super().__init__(book, now=now, secret=secret)
        self.script: Mapping[str, Sequence[Answer]] = {}  # by name, in order
        self.asks: Callable[[Prompt], bool] = lambda _: False
        self.answered: list[Prompt] = []  # those that the script answered, in order
        self.typed_headline: tuple[str, ...] = ()  # the GM's own words in it
        self.reworded: list[Condition] = []  # those that a step names in the GM's words
        self._quoted: list[str] = []  # for the next step
        self._seed = seed
        self._dice: dict[str, Random] = {}
        self._seen: Counter[str] = Counter()
        self._announced: list[Prompt] = []
        self._rolled: list[Rolled] = []
        self._steps: list[Step | tuple[str, Tone]] = []  # a pair is a tally's template and tone
        self._tallies: dict[str, Counter[str]] = {}

    @property
    def steps(self) -> tuple[Step, ...]:
        """The story so far."""
        return tuple(
            step
            if isinstance(step, Step)
            else Step(step[0].format(**self._tallies[step[0]]), step[1], ())
            for step in self._steps
        )

    def announce(self, *rolls: Roll, target: Target | None = None, adds: int = 0) -> None:
        """Keep the rolls' target for their prompts."""
        names = tuple(roll.name for roll in rolls)
        self._announced = [
            Prompt("roll", name, label, dice, target=target, adds=adds, together=names)
            for name, dice, label in rolls
        ]

    def roll(self, name: str, dice: Dice, label: str, alike: Alike | None = None) -> int:
        """The dice plus their flat modifier."""
        announced = self._announced and self._announced[0].name == name
        prompt = self._announced.pop(0) if announced else Prompt("roll", name, label, dice)
        if not dice.sides:
            return dice.plus
        # Even if unused, so that later throws stay the same.
        thrown = throw(dice, self._random(name))
        if (given := self._given(prompt)) is not None:
            # After a real ace, the next throw may be left to the app.
            thrown = _read(prompt, dice, _filled_in(given, thrown))
        rolled = Rolled(str(dice), *thrown)
        if target := prompt.target:
            passed = None if thrown.total == target.undecided else target.passes(thrown.total)
            rolled = rolled._replace(label=label, needs=target.words(dice), passed=passed)
        self._rolled.append(rolled)
        return thrown.total + dice.plus

    def pick(self, name: str, table: str, modifier: int = 0, alike: RowsAlike | None = None) -> Row:
        """A row, by a number on the table's dice or by its id or name."""
        dice, faces = self.book.dice(table), self.book.faces(table, modifier)
        title, choices = self.book.table(table).title, self.book.names(table)
        prompt = Prompt("pick", name, title, dice, choices, adds=modifier)
        thrown = throw_among(dice, faces, self._random(name))
        while (given := self._given(prompt)) is not None:
            if isinstance(given, str) and any(letter.isalpha() for letter in given):
                row = self.book.row(table, given, name)
                self.say(f"{title}: the GM picks the row.")
                return row
            if (real := _read(prompt, dice, given)).total in faces:
                thrown = real
                break
            prompt = prompt._replace(again=True)
        self._rolled.append(Rolled(str(dice), *thrown))
        return faces[thrown.total]

    def decide(
        self, name: str, prompt: str, choices: Mapping[str, str], default: str, plain: str = ""
    ) -> str:
        """The choice that was given, or the default where no one is asked."""
        given = self._given(Prompt("decision", name, prompt, None, choices, default, plain=plain))
        return default if given is None else choice_among(choices, given, name)

    def say(self, text: str, tone: Tone = "") -> None:
        """Add a step, with the dice rolled since the last one."""
        typed = (*self._quoted, *self.book.house_words_in(text))
        self._steps.append(Step(text, tone, tuple(self._rolled), tuple(dict.fromkeys(typed))))
        self._rolled.clear()
        self._quoted.clear()

    def outcome(self, headline: str, *, held: bool | None = None) -> None:
        """Set the headline. It may be a house table's row, but has no other typed words."""
        super().outcome(headline, held=held)
        self.typed_headline = self.book.house_words_in(headline)

    def quote(self, words: str) -> str:
        """Record typed words for the next step."""
        self._quoted += [words] if words else []
        return words

    def name_of(self, condition: Condition) -> str:
        """Record whichever of a condition's name and effect the GM has worded."""
        if printed := condition.printed:
            self.reworded.append(condition)
            self.quote("" if condition.name == printed.name else condition.name)
            self.quote("" if condition.effect == printed.effect else condition.effect)
        return condition.name

    def tally(self, template: str, tone: Tone = "", /, **numbers: int) -> None:
        """Add to a running total in one step. Its dice are not kept, as there can be very many."""
        if template not in self._tallies:
            self._tallies[template] = Counter()
            self._steps.append((template, tone))
        self._tallies[template].update(numbers)
        self._rolled.clear()

    def _random(self, name: str) -> Random:
        if name not in self._dice:
            self._dice[name] = Random(f"{self._seed} {name}")
        return self._dice[name]

    def _given(self, prompt: Prompt) -> Answer | None:
        if self._scripted(prompt):
            self.answered.append(self._numbered(prompt))
            answer = self.script[prompt.name][self._seen[prompt.name]]
        elif self.asks(prompt):
            others = [other for other in self._announced if not self._scripted(other)]
            self.answered += [self._numbered(one) for one in self._announced if one not in others]
            raise Unanswered([self._numbered(one) for one in (prompt, *others)])
        else:
            answer = FOR_ME
        self._seen[prompt.name] += 1
        return None if answer == FOR_ME else answer

    def _scripted(self, prompt: Prompt) -> bool:
        return self._seen[prompt.name] < len(self.script.get(prompt.name, ()))

    def _numbered(self, prompt: Prompt) -> Prompt:
        return prompt._replace(number=self._seen[prompt.name])


def throw_among(dice: Dice, totals: Collection[int], random: Random) -> Throw:
    """Roll until one of these totals comes up."""
    # Limit the tries, as many dice might never land on the few rows left at a table's far end.
    for _ in range(2_000):
        thrown = throw(dice, random)
        if thrown.total in totals:
            return thrown
    return Throw(min(totals, key=lambda total: abs(total - thrown.total)))


def _filled_in(given: Answer, thrown: Throw) -> Answer:
    ends_open = isinstance(given, str) and given.endswith(f"+{FOR_ME}")
    return f"{str(given).removesuffix(FOR_ME)}{thrown}" if ends_open else given


def _read(prompt: Prompt, dice: Dice, given: Answer) -> Throw:
    try:
        return read_throw(dice, given)
    except Refused as refused:
        raise Refused(f"{prompt.label}: {refused}", prompt.name) from None
