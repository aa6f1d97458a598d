"""The Willpower check: desensitization, the roll, and the damage of a failure."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from witsend.base.errors import Refused
from witsend.base.typed import Name, Whole
from witsend.base.words import figure, signed
from witsend.dice import Dice, Formula
from witsend.engine.book import Book
from witsend.engine.conditions import habituate
from witsend.engine.contract import HorrorCheck
from witsend.engine.play import Play, Roll
from witsend.engine.tables import Row
from witsend.systems.cortex.care import break_peace
from witsend.systems.cortex.difficulty import HARDEST, Difficulty, described, target
from witsend.systems.cortex.madness import Fallout, Madness, collapse, fail_extraordinarily
from witsend.systems.cortex.mind import CollapseKind, Cortex, faces, hurt, remaining

Modifier = Annotated[Whole, Field(ge=-99, le=99)]
Number = Annotated[Whole, Field(ge=0, le=HARDEST)]
OTHER = "other"  # in place of a name on the ladder


class Check(HorrorCheck):
    """Roll Willpower twice against a difficulty. A tie passes."""

    title: ClassVar[str] = "Willpower check"
    difficulty: Difficulty | None = None
    other: Number | None = Field(None, title="Other difficulty")  # read if `difficulty` is "other"
    exact: Number | None = Field(None, title="Exact difficulty")  # it wins, so no form holds it
    bonus: Modifier = 0
    brutal: bool = False
    # The source's rare cases.
    damage: Modifier = Field(0, title="Damage modifier")
    split: Name = "even"
    extra_stress: Formula | None = Field(None, title="Extra Stress")
    extra_trauma: Formula | None = Field(None, title="Extra Trauma")
    # The GM's decisions, where they are made before the roll.
    collapse: CollapseKind | None = None
    fallout: Fallout | None = None
    madness: Madness | None = None
    complication: Name | None = None

    @model_validator(mode="after")
    def _one_difficulty(self) -> Self:
        """Leave the one that counts in `difficulty`, so that equal checks compare as equal."""
        chosen = self.difficulty if self.exact is None else self.exact
        if chosen == OTHER and self.other is not None:
            chosen = self.other
        return self.but(difficulty=chosen, other=None, exact=None)

    def brief(self, book: Book) -> str:
        """The difficulty, such as `Average 7`."""
        self._split(book)
        text = described(self._difficulty(), book)
        return text[0].upper() + text[1:]

    def against(self, book: Book) -> int:
        """The number to meet."""
        return target(self._difficulty(), book)

    def immune(self, mind: Cortex, book: Book) -> bool:
        """Whether the character is too used to this source to roll at all."""
        return not self.brutal and mind.count(self.source) >= book.numbers["immunity"]

    def hardening(self, mind: Cortex, book: Book) -> int:
        """The bonus for being desensitized to this source."""
        return book.numbers["desensitized"] if mind.count(self.source) else 0

    def apply(self, mind: Cortex, play: Play) -> None:
        """Meet the horror."""
        if self.immune(mind, play.book):
            mind.failed_by = 0
            secret = self._secretly_used(mind)
            play.say(
                "They are fully desensitized to this: no check.", "secret" if secret else "good"
            )
            play.outcome("Holds firm" if secret else "Immune", held=True)
            return
        margin = self._roll(mind, play)
        mind.failed_by = max(0, -margin)
        if margin < 0:
            self._fail(mind, play, -margin)
        elif margin >= play.book.numbers["extraordinary_success"]:
            _desensitize(mind, play)
            play.outcome("Extraordinary Success", held=True)
        else:
            play.outcome("Holds firm", held=True)

    def _difficulty(self) -> int | str:
        if self.difficulty is None:
            raise Refused("Pick a difficulty, by name or as a number.", "difficulty")
        if self.difficulty == OTHER:
            raise Refused("Other difficulty: give a number.", "other")
        return self.difficulty

    def _secretly_used(self, mind: Cortex) -> bool:
        """Whether saying that they are desensitized could give away a secret check."""
        habit = mind.habit(self.source)
        return bool(habit and habit.secret)

    def _split(self, book: Book) -> Row:
        return book.row("splits", self.split, "split")

    def _roll(self, mind: Cortex, play: Play) -> int:
        """How far above the difficulty the roll lands. Below 0 is a failure."""
        difficulty, hardening = self.against(play.book), self.hardening(mind, play.book)
        needed = difficulty - hardening - self.bonus
        superb = needed + play.book.numbers["extraordinary_success"]
        check = Roll("check", Dice(faces(mind.willpower) * 2), "Willpower check")
        if play.narrating:
            least = max(needed, check.dice.least)
            play.announce(check, needs=f"{least} or more", adds=hardening + self.bonus)
        roll = play.roll(*check, lambda n: (min(n, needed), n >= superb))
        margin = roll - needed
        if play.narrating:
            parts = [("desensitized", hardening), ("bonus", self.bonus)]
            if self._secretly_used(mind):
                parts = [("bonus", hardening + self.bonus)]
            added = "".join(f", {why} {signed(points)}" for why, points in parts if points)
            total = f"{added}: {figure(difficulty + margin)}" if added else ""
            verdict = f"failed by {-margin}" if margin < 0 else "passed"
            verdict += f" by {margin}" if roll >= superb else ""
            play.say(
                f"Willpower {roll}{total} against "
                f"{described(self._difficulty(), play.book)}, {verdict}.",
                "bad" if margin < 0 else "good",
            )
        return margin

    def _fail(self, mind: Cortex, play: Play, margin: int) -> None:
        damaged = self._damage(mind, play, margin)
        headline = "Shaken"
        if damaged:
            break_peace(mind, play)
        madness = ""
        if margin >= (limit := play.book.numbers["extraordinary_failure"]):
            headline = "Extraordinary Failure"
            play.say(f"Failing by {limit} or more is an Extraordinary Failure.", "bad")
            madness = fail_extraordinarily(
                mind, play, self.fallout, self.madness, self.complication
            )
        if damaged and remaining(mind) <= 0:
            headline = collapse(mind, play, self.collapse)
        play.outcome(madness or headline, held=False)

    def _damage(self, mind: Cortex, play: Play, margin: int) -> bool:
        basic, split = max(0, margin + self.damage), self._split(play.book)
        changed = f" ({margin}, modifier {signed(self.damage)})" if self.damage else ""
        stress, trauma = _divided(play, basic, split, changed)
        stress += _extra(play, "extra_stress", self.extra_stress, "Stress")
        trauma += _extra(play, "extra_trauma", self.extra_trauma, "Trauma")
        hurt(mind, stress, trauma)
        return stress + trauma > 0


def inflict(mind: Cortex, points: int, play: Play) -> None:
    """Deal Basic damage with no check. It breaks the peace, and can bring a collapse."""
    hurt(mind, *_divided(play, points, play.book.rows("splits")["even"]))
    break_peace(mind, play)
    play.outcome(collapse(mind, play, None) if remaining(mind) <= 0 else "Shaken")


def _divided(play: Play, basic: int, split: Row, changed: str = "") -> tuple[int, int]:
    """Basic damage as Stress and Trauma. An odd point goes to Stress."""
    stress = (basic * (split.value or 0) + 50) // 100
    if play.narrating:
        ruled = "" if split.id == "even" else f" ({split.name})"
        play.say(f"{basic} damage{changed} is {stress} Stress and {basic - stress} Trauma{ruled}.")
    return stress, basic - stress


def _extra(play: Play, name: str, formula: str | None, track: str) -> int:
    if formula is None:
        return 0
    points = max(0, play.roll(name, Dice.parse(formula), f"Extra {track}"))
    play.say(f"The horror strikes like a weapon, for {points} more {track}.")
    return points


def _desensitize(mind: Cortex, play: Play) -> None:
    count, immunity = mind.count(play.cause) + 1, play.book.numbers["immunity"]
    if not play.cause:
        play.say("Had the horror been named, they would now be desensitized to it.")
    elif count <= immunity:
        habit = mind.habit(play.cause)
        habituate(mind, play, count)
        text = f"They are desensitized to this: {benefit(count, play.book)}."
        play.say(text, "secret" if habit and habit.secret else "good")


def benefit(count: int, book: Book) -> str:
    """What this many Extraordinary Successes against a source are worth."""
    if count >= book.numbers["immunity"]:
        return "no more checks, unless it is unusually brutal"
    return f"{signed(book.numbers['desensitized'])} on checks against it"
