"""The Willpower check: desensitization, the roll, and the damage of a failure."""

from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import Field, model_validator

from witsend.base.errors import Refused
from witsend.base.typed import Name, Whole
from witsend.base.words import figure, signed
from witsend.dice import Dice, Formula, or_more
from witsend.engine.book import Book
from witsend.engine.conditions import habituate
from witsend.engine.contract import HorrorCheck
from witsend.engine.play import Play, Roll
from witsend.engine.tables import Row
from witsend.systems.cortex.care import break_peace
from witsend.systems.cortex.damage import Damage, Split, divided, roll_damage
from witsend.systems.cortex.difficulty import HARDEST, Difficulty, described, target
from witsend.systems.cortex.madness import Fallout, Madness, collapse, fail_extraordinarily
from witsend.systems.cortex.mind import MOST_DAMAGE, CollapseKind, Cortex, faces, hurt, remaining

Modifier = Annotated[Whole, Field(ge=-99, le=99)]
Number = Annotated[Whole, Field(ge=0, le=HARDEST)]
OTHER = "other"  # in place of a name on the ladder
_LABEL = "Willpower check"


class WillpowerRoll(NamedTuple):
    """The inputs that decide and explain the roll."""

    dice: Dice
    needed: int  # on the dice
    difficulty: int | str
    hardening: int
    bonus: int
    secretly_used: bool


class Result(NamedTuple):
    """What the dice of a check came to."""

    margin: int  # how far above the difficulty the roll lands. Below 0 is a failure.
    extraordinary: bool
    stress: int = 0
    trauma: int = 0


class Check(HorrorCheck):
    """Roll Willpower twice against a difficulty. A tie passes."""

    title: ClassVar[str] = "Willpower check"
    difficulty: Difficulty | None = None
    other: Number | None = Field(None, title="Other difficulty")  # read if `difficulty` is "other"
    # It overrides both, so no form has it.
    exact: Number | None = Field(None, title="Exact difficulty")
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
        """Move the difficulty that counts into `difficulty`, so that equal checks are equal."""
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

    def distance(self, row: Row, book: Book) -> int:
        """The gap between the two numbers to meet."""
        return abs((row.value or 0) - self.against(book))

    def immune(self, mind: Cortex, book: Book) -> bool:
        """Whether the character is too used to this source to roll at all."""
        return not self.brutal and mind.count(self.source) >= book.numbers["immunity"]

    def hardening(self, mind: Cortex, book: Book) -> int:
        """The bonus for being desensitized to this source."""
        return book.numbers["desensitized"] if mind.count(self.source) else 0

    def apply(self, mind: Cortex, play: Play) -> None:
        """Play the check for one character."""
        if self.immune(mind, play.book):
            mind.failed_by = 0
            secret = self._secretly_used(mind)
            play.say(
                "They are fully desensitized to this: no check.", "secret" if secret else "good"
            )
            play.outcome("Holds firm" if secret else "Immune", held=True)
            return
        roll, damage = self._roll(mind, play.book), self._damage(play.book)
        # How the damage is split changes no odds, unless a track could fill up and lose some.
        worst = damage.most(roll.needed - roll.dice.least)
        summed = max(mind.stress, mind.trauma) + worst <= MOST_DAMAGE
        result = play.chain(_roll_check, roll, damage, summed, now=_in_sum if summed else None)
        mind.failed_by = max(0, -result.margin)
        if result.margin < 0:
            self._fail(mind, play, result)
        elif result.extraordinary:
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

    def _roll(self, mind: Cortex, book: Book) -> WillpowerRoll:
        hardening = self.hardening(mind, book)
        return WillpowerRoll(
            dice=Dice(faces(mind.willpower) * 2),
            needed=self.against(book) - hardening - self.bonus,
            difficulty=self._difficulty(),
            hardening=hardening,
            bonus=self.bonus,
            secretly_used=self._secretly_used(mind),
        )

    def _damage(self, book: Book) -> Damage:
        stress, trauma = (
            Dice.parse(x) if x else None for x in (self.extra_stress, self.extra_trauma)
        )
        return Damage(self.damage, Split.of(self._split(book)), stress, trauma)

    def _fail(self, mind: Cortex, play: Play, result: Result) -> None:
        hurt(mind, result.stress, result.trauma)
        damaged = result.stress + result.trauma > 0
        headline = "Shaken"
        if damaged:
            break_peace(mind, play)
        madness = ""
        if result.extraordinary:
            headline, limit = "Extraordinary Failure", play.book.numbers["extraordinary_failure"]
            play.say(f"Failing by {limit} or more is an Extraordinary Failure.", "bad")
            madness = fail_extraordinarily(
                mind, play, self.fallout, self.madness, self.complication
            )
        if damaged and remaining(mind) <= 0:
            headline = collapse(mind, play, self.collapse)
        play.outcome(madness or headline, held=False)


def _roll_check(play: Play, roll: WillpowerRoll, damage: Damage, summed: bool) -> Result:
    needed, numbers = roll.needed, play.book.numbers
    superb = needed + numbers["extraordinary_success"]
    if play.narrating:
        check = Roll("check", roll.dice, _LABEL)
        play.announce(check, target=or_more(needed), adds=roll.hardening + roll.bonus)
    shown = play.roll("check", roll.dice, _LABEL, lambda n: (min(n, needed), n >= superb))
    margin = shown - needed
    if play.narrating:
        _tell(play, roll, shown, superb=shown >= superb)
    if margin >= 0:
        return Result(margin, shown >= superb)
    stress, trauma = roll_damage(play, damage, -margin, summed=summed)
    return Result(margin, -margin >= numbers["extraordinary_failure"], stress, trauma)


def _in_sum(result: Result) -> tuple[bool, bool, int]:
    return result.margin < 0, result.extraordinary, result.stress + result.trauma


def _tell(play: Play, roll: WillpowerRoll, shown: int, *, superb: bool) -> None:
    margin, adds = shown - roll.needed, roll.hardening + roll.bonus
    parts = [("desensitized", roll.hardening), ("bonus", roll.bonus)]
    if roll.secretly_used:
        parts = [("bonus", adds)]
    added = "".join(f", {why} {signed(points)}" for why, points in parts if points)
    total = f"{added}: {figure(shown + adds)}" if added else ""
    verdict = f"failed by {-margin}" if margin < 0 else "passed"
    verdict += f" by {margin}" if superb else ""
    play.say(
        f"Willpower {shown}{total} against {described(roll.difficulty, play.book)}, {verdict}.",
        "bad" if margin < 0 else "good",
    )


def inflict(mind: Cortex, points: int, play: Play) -> None:
    """Deal Basic damage with no check. It stops natural recovery, and can bring a collapse."""
    hurt(mind, *divided(play, points, Split.of(play.book.rows("splits")["even"])))
    break_peace(mind, play)
    play.outcome(collapse(mind, play, None) if remaining(mind) <= 0 else "Shaken")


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
