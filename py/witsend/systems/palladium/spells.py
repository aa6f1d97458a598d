"""Magic: casting a spell costs Sanity Points, and learning one costs them for good."""

from typing import ClassVar

from pydantic import Field

from witsend.base.words import counted
from witsend.engine.book import Book
from witsend.engine.contract import Action
from witsend.engine.play import Play
from witsend.systems.palladium.insanity import cross_thresholds, lose, lose_for_good
from witsend.systems.palladium.mind import Investigator, Rating


class Cast(Action):
    """Cast a spell: no check, and no cap."""

    title: ClassVar[str] = "Cast a spell"
    for_good: ClassVar[bool] = False
    spell_level: Rating = Field(title="Spell level")

    def cause(self, book: Book) -> str:
        """The spell."""
        return f"{'Learning' if self.for_good else 'Casting'} a level {self.spell_level} spell"

    def apply(self, mind: Investigator, play: Play) -> None:
        """It costs the spell's level less the caster's."""
        above = self.spell_level - mind.level
        cost = max(above, 1 if play.book.options.spells_cost_at_least_one else 0)
        price = counted(cost, "Sanity Point") if cost else "nothing"
        price += " for good" if cost and self.for_good else ""
        why = ": by house option, no spell is free" if cost and above < 1 else ""
        play.say(f"{play.cause} at level {mind.level} costs {price}{why}.")
        play.outcome(f"Pays {price}")
        before = mind.points
        lose(mind, cost)
        if self.for_good:
            lose_for_good(mind, cost)
        cross_thresholds(mind, play, before, cost)


class Learn(Cast):
    """Learn a spell successfully. The cost comes off the base as well."""

    title: ClassVar[str] = "Learn a spell"
    for_good: ClassVar[bool] = True
