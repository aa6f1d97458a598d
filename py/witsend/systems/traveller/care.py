"""Recovery month by month, and horrors that need no check."""

from typing import ClassVar

from witsend.base.typed import folded
from witsend.dice import Dice
from witsend.engine.action_bases import OnHabit
from witsend.engine.book import Book
from witsend.engine.clock import MONTH
from witsend.engine.conditions import habituate
from witsend.engine.contract import Action
from witsend.engine.play import Play
from witsend.engine.recovery import Recovery
from witsend.systems.traveller.mind import CareKind, TechLevel, Traveller
from witsend.systems.traveller.shocks import can_heal, restore

RESTFUL = ("rest", "retreat")


class Care(Action):
    """Set what each full month restores."""

    title: ClassVar[str] = "Rest and treatment"
    kind: CareKind
    tech_level: TechLevel | None = None

    def apply(self, mind: Traveller, play: Play) -> None:
        """Set the care. A change of care restarts its month."""
        keep_level = self.kind != "treatment" or self.tech_level is None
        level = mind.tech_level if keep_level else self.tech_level or 0
        if (self.kind, level) == (mind.care, mind.tech_level):
            return
        mind.care, mind.tech_level, mind.cared_for = self.kind, level, 0
        play.say(f"{care_text(mind, play.book)}.")


def monthly(mind: Traveller, book: Book) -> Dice:
    """What a month of the current care restores."""
    treated = mind.care == "treatment"
    row = book.lookup("treatment", mind.tech_level) if treated else book.rows("care")[mind.care]
    return Dice.parse(row.dice or "0")


def care_text(mind: Traveller, book: Book) -> str:
    """The current care, and what it is worth."""
    level = f" at TL {mind.tech_level}" if mind.care == "treatment" else ""
    dice = monthly(mind, book)
    return (
        f"{book.rows('care')[mind.care].name}{level}: {dice if dice.most else 'no'} Sanity a month"
    )


def helps(mind: Traveller, book: Book) -> bool:
    """Whether a month of the current care can restore any Sanity."""
    return monthly(mind, book).most > 0 and not (mind.sanity == 0 and mind.care in RESTFUL)


def in_treatment(mind: Traveller, book: Book) -> bool:
    """Whether the current care is treatment that is good enough to do anything."""
    return mind.care in ("treatment", "tavrchedl") and helps(mind, book)


def restart_rest(mind: Traveller, play: Play) -> None:
    """Restart the month of rest or retreat after a check or a loss. Treatment carries on."""
    if mind.care in RESTFUL and mind.cared_for:
        mind.cared_for = 0
        play.say("The month of rest starts again.")


def care_by_month(mind: Traveller, book: Book) -> Recovery | None:
    """Each full month of care heals the oldest losses first."""
    if mind.care == "none":
        return None
    brings = "A month's recovery" if helps(mind, book) and can_heal(mind, book) else ""
    return Recovery("cared_for", MONTH, _recover, brings)


def _recover(mind: Traveller, months: int, play: Play) -> None:
    if mind.sanity == 0 and mind.care in RESTFUL:
        play.tally("At 0 Sanity, only treatment helps.")
        return
    for _ in range(months):
        if not can_heal(mind, play.book):
            return
        roll = play.roll("recovery", monthly(mind, play.book), "A month's recovery")
        healed = restore(mind, max(0, roll), play.book)
        play.tally("Months of care: {months}. Sanity restored: {healed}.", months=1, healed=healed)


class Unmoved(OnHabit):
    """Mark a horror as one that does not affect this character's species or background."""

    title: ClassVar[str] = "Unmoved by a horror"
    unmoved: bool = True

    @staticmethod
    def known_sources(mind: Traveller, book: Book) -> list[str]:
        """The horrors that they have met, newest first, then the listed situations."""
        met = [*(mark.cause for mark in mind.marks()), *(habit.source for habit in mind.habits)]
        names = [*reversed(met), *book.names("situations").values()]
        return list({folded(name): name for name in names if name}.values())

    def apply(self, mind: Traveller, play: Play) -> None:
        """Mark the habit, which leaves the character out of that horror's checks."""
        habituate(mind, play, mind.count(self.source), unmoved=self.unmoved)
        needs = "needs no" if self.unmoved else "again needs a"
        play.say(f"{play.quote(self.source)} {needs} check.")
