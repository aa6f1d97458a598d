"""The Willpower check: desensitization, the roll, and the damage of a failure."""

from typing import Annotated, ClassVar

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.typed import Name, Whole
from witsend.base.words import figure, signed
from witsend.dice import Dice, Formula
from witsend.engine.book import Book
from witsend.engine.conditions import habituate
from witsend.engine.contract import HorrorCheck
from witsend.engine.play import Play
from witsend.engine.tables import Row
from witsend.systems.cortex.difficulty import HARDEST, Difficulty, described, target
from witsend.systems.cortex.madness import CollapseKind, Fallout, collapse, fail_extraordinarily
from witsend.systems.cortex.mind import Cortex, faces, hurt, remaining

Modifier = Annotated[Whole, Field(ge=-99, le=99)]


class Check(HorrorCheck):
    """Roll Willpower twice against a difficulty. A tie passes."""

    title: ClassVar[str] = "Willpower check"
    difficulty: Difficulty | None = None
    # A form offers the ladder and a number side by side. The number wins.
    exact: Annotated[Whole, Field(ge=0, le=HARDEST)] | None = Field(None, title="Exact difficulty")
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
    complication: Name | None = None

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
            play.say("They are fully desensitized to this: no check.", "good")
            play.outcome("Immune", held=True)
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
        difficulty = self.difficulty if self.exact is None else self.exact
        if difficulty is None:
            raise Refused("Pick a difficulty, by name or as a number.", "difficulty")
        return difficulty

    def _split(self, book: Book) -> Row:
        return book.row("splits", self.split, "split")

    def _roll(self, mind: Cortex, play: Play) -> int:
        """How far above the difficulty the roll lands. Below 0 is a failure."""
        difficulty, hardening = self.against(play.book), self.hardening(mind, play.book)
        needed = difficulty - hardening - self.bonus
        superb = needed + play.book.numbers["extraordinary_success"]
        dice = Dice(faces(mind.willpower) * 2)
        roll = play.roll("check", dice, "Willpower check", lambda n: (min(n, needed), n >= superb))
        margin = roll - needed
        if play.narrating:
            parts = (("desensitized", hardening), ("bonus", self.bonus))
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
        if damaged and mind.care != "none":
            mind.care, mind.cared_for = "none", 0
            play.say("Their peace is broken, so recovery stops.")
        if margin >= (limit := play.book.numbers["extraordinary_failure"]):
            headline = "Extraordinary Failure"
            play.say(f"Failing by {limit} or more is an Extraordinary Failure.", "bad")
            fail_extraordinarily(mind, play, self.fallout, self.complication)
        if damaged and remaining(mind) <= 0:
            headline = collapse(mind, play, self.collapse)
        play.outcome(headline, held=False)

    def _damage(self, mind: Cortex, play: Play, margin: int) -> bool:
        basic, split = max(0, margin + self.damage), self._split(play.book)
        stress = (basic * (split.value or 0) + 50) // 100  # an odd point goes to Stress
        trauma = basic - stress
        if play.narrating:
            changed = f" ({margin}, modifier {signed(self.damage)})" if self.damage else ""
            ruled = "" if split.id == "even" else f" ({split.name})"
            play.say(f"{basic} damage{changed} is {stress} Stress and {trauma} Trauma{ruled}.")
        stress += _extra(play, "extra_stress", self.extra_stress, "Stress")
        trauma += _extra(play, "extra_trauma", self.extra_trauma, "Trauma")
        hurt(mind, stress, trauma)
        return stress + trauma > 0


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
        habituate(mind, play, count)
        play.say(f"They are desensitized to this: {benefit(count, play.book)}.", "good")


def benefit(count: int, book: Book) -> str:
    """What this many Extraordinary Successes against a source are worth."""
    if count >= book.numbers["immunity"]:
        return "no more checks, unless it is unusually brutal"
    return f"{signed(book.numbers['desensitized'])} on checks against it"
