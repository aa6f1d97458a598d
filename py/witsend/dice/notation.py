"""Formulas such as `2d4+1`, and losses such as `1/1d6`."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator

from witsend.base.errors import Refused
from witsend.base.typed import plain
from witsend.base.words import quoted, signed
from witsend.dice.pools import Pool

MOST_DICE = 100
MOST_SIDES = 1_000
MOST_CHARACTERS = 100
MOST_FLAT = 9_999
DIE_LETTERS = "dwk"  # German writes 1W6, and Polish 1K6

_DIE_LETTER = re.compile(rf"(?<![a-z])[{DIE_LETTERS}](?= ?[\d%])")
_TERM = re.compile(r"([+-]) ?(?:(\d*) ?d ?(\d+|%)|(\d+)) ?")
# The words that a scenario prints around a loss, as in "Sanity Loss: 1/1D6."
_WORDS = r"(?:[ :()\[\]]|san(?:ity)?|stability|loss(?:es)?|lose|costs?|points?|roll|check|of)*"
_IN_WORDS = re.compile(rf"{_WORDS}(.*?){_WORDS}[.,;]?\Z", re.IGNORECASE | re.DOTALL)
_D66 = re.compile(r"\+ ?d ?66(?!\d)")  # with a count, as in 1d66, it is a die of 66 sides
_D66_TOTALS = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


class Dice(NamedTuple):
    """Some dice, each by its number of sides, and a flat modifier."""

    sides: tuple[int, ...]
    plus: int = 0
    acing: bool = False  # a die showing its highest face is rolled again and added
    tens: bool = False  # as in d66: the first of two dice is the tens, and the second the units
    pool: Pool | None = None  # how the dice are read, if they are not added up

    @staticmethod
    def pooled(pool: Pool, number: int, sides: int) -> "Dice":
        """So many equal dice, read as a pool. No dice at all give 0."""
        if number < 1:
            return Dice(())
        return Dice(_equal_dice(number, sides, MOST_DICE), pool=pool)

    @staticmethod
    def parse(text: str) -> "Dice":
        """Read a formula, or refuse it."""
        return _dice(_short(text))

    @property
    def least(self) -> int:
        """The lowest result."""
        return (self.totals[0] if self.tens or self.pool else len(self.sides)) + self.plus

    @property
    def most(self) -> int:
        """The highest result without an ace."""
        return (self.totals[-1] if self.tens or self.pool else sum(self.sides)) + self.plus

    @property
    def totals(self) -> Sequence[int]:
        """All that the dice can show without an ace, before the flat modifier."""
        if self.pool:
            return self.pool.results(len(self.sides), self.sides[0])
        return _D66_TOTALS if self.tens else range(len(self.sides), sum(self.sides) + 1)

    @property
    def thrown(self) -> str:
        """The dice that a person picks up, as they are said at the table: `d8`, or `2d6`."""
        text = str(Dice(self.sides, tens=self.tens))
        return text.removeprefix("1") if len(self.sides) == 1 else text

    @property
    def question(self) -> str:
        """What a pool asks, such as "How many ones?". Other dice ask for their total."""
        return self.pool.question if self.pool else ""

    def __str__(self) -> str:
        return _written(self)


class Loss(NamedTuple):
    """What a check costs when passed, and when failed."""

    passed: Dice
    failed: Dice

    @staticmethod
    def parse(text: str) -> "Loss":
        """Read `pass/fail`. One formula alone is the cost of failing."""
        return _loss(_short(text))

    def __str__(self) -> str:
        return f"{self.passed}/{self.failed}"


def _short(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise Refused(f"A formula can have at most {MOST_CHARACTERS} characters.")
    return text


@lru_cache(maxsize=512)
def _dice(typed: str) -> Dice:
    text = _DIE_LETTER.sub("d", plain(typed).lower())
    text = text if text.startswith(("+", "-")) else f"+{text}"
    if _TERM.sub("", text):
        raise Refused(f"{quoted(typed.strip())} is not a number or dice such as 2d4+1.")
    sides: list[int] = []
    plus = 0
    text, tens = _D66.subn("", text)
    for sign, count, size, flat in _TERM.findall(text):
        if flat:
            plus += int(sign + flat)
            continue
        number, faces = int(count or 1), 100 if size == "%" else int(size)
        if sign == "-":
            raise Refused("Dice can be added, but not taken away.")
        sides += _equal_dice(number, faces, MOST_DICE - len(sides))
    if abs(plus) > MOST_FLAT:
        raise Refused(f"A flat number can be at most {MOST_FLAT:,}.")
    if tens:
        if sides or tens > 1:
            raise Refused("A d66 is tens and units, so no other dice can be added to it.")
        return D66._replace(plus=plus)
    if not sides and plus < 0:
        raise Refused(f"{quoted(typed.strip())} is below zero.")
    return Dice(tuple(sides), plus)


def _equal_dice(number: int, sides: int, room: int) -> tuple[int, ...]:
    if not 1 <= number <= room:
        raise Refused(f"A formula can roll from 1 to {MOST_DICE} dice.")
    if not 1 <= sides <= MOST_SIDES:
        raise Refused(f"A die can have from 1 to {MOST_SIDES:,} sides.")
    return (sides,) * number


@lru_cache(maxsize=512)
def _loss(typed: str) -> Loss:
    halves = _IN_WORDS.sub(r"\1", plain(typed), count=1).split("/")
    if len(halves) > 2 or not all(half.strip() for half in halves):
        raise Refused("Write the loss for a pass, a slash, then for a failure, such as 1/1d6.")
    passed, failed = ["0", *halves][-2:]
    return Loss(_dice(passed), _dice(failed))


@lru_cache(maxsize=512)
def _written(dice: Dice) -> str:
    rolled = "+".join(f"{count}d{size}" for size, count in Counter(dice.sides).items())
    if not rolled:
        return str(dice.plus)
    if dice.pool:
        rolled = f"{dice.pool} {rolled}"
    return ("d66" if dice.tens else rolled) + (signed(dice.plus) if dice.plus else "")


def _tidied(notation: type[Dice] | type[Loss]) -> BeforeValidator:
    def tidy(value: object) -> str:
        try:
            return _short(str(notation.parse(str(value))))
        except Refused as refused:
            raise ValueError(str(refused)) from None

    return BeforeValidator(tidy)


Formula = Annotated[str, _tidied(Dice)]
LossFormula = Annotated[str, _tidied(Loss)]

D6 = Dice((6,))
D20 = Dice((20,))
D66 = Dice((6, 6), tens=True)
D100 = Dice((100,))
