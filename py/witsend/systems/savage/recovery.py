"""Getting better: from Shaken, from Trauma by time or treatment, and from incapacitation."""

from typing import Annotated, ClassVar

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.typed import Name, Whole
from witsend.base.words import counted
from witsend.engine.action_bases import OnCondition
from witsend.engine.book import Book
from witsend.engine.clock import DAY
from witsend.engine.conditions import expire, lift
from witsend.engine.contract import Action
from witsend.engine.play import Play
from witsend.engine.recovery import Recovery
from witsend.systems.savage.mind import Survivor, out_of_play
from witsend.systems.savage.traits import roll_trait, spirit_roll


class Recover(Action):
    """Stop being Shaken, by a Spirit roll or a Benny."""

    title: ClassVar[str] = "Recovering from Shaken"
    benny: bool = False

    @classmethod
    def available(cls, mind: Survivor, book: Book) -> bool:
        """While Shaken, unless the GM has set for how long, or they cannot act at all."""
        shaken = any(not one.timed_by_hand for one in mind.of_kind("shaken"))
        return shaken and not (out_of_play(mind) or mind.has("incapacitated"))

    def apply(self, mind: Survivor, play: Play) -> None:
        """Roll Spirit, or spend a Benny, which always works."""
        if not mind.has("shaken"):
            raise Refused("They are not Shaken.", "benny")
        if all(one.timed_by_hand for one in mind.of_kind("shaken")):
            raise Refused("The GM has set how long they stay Shaken.", "benny")
        recovered = self._spend(mind, play) if self.benny else self._roll(mind, play)
        if recovered:
            expire(mind, play, mind.of_kind("shaken"))
        play.outcome("Recovers" if recovered else "Still Shaken")

    def _spend(self, mind: Survivor, play: Play) -> bool:
        if not mind.bennies:
            raise Refused("They have no Bennies left. Roll Spirit instead.", "benny")
        mind.bennies -= 1
        play.say(f"They spend a Benny, and have {mind.bennies or 'none'} left.")
        return True

    def _roll(self, mind: Survivor, play: Play) -> bool:
        result = roll_trait(play, spirit_roll("recover", "Spirit roll", mind, play.book))
        mind.tried_recovering = True
        if result.natural_one:
            play.say("The Spirit die shows a 1: the GM may call for a Sanity attack.")
        return result.successes > 0


class Treat(Action):
    """Record Trauma that treatment has removed."""

    title: ClassVar[str] = "Treatment"
    levels: Annotated[Whole, Field(ge=1, le=9)] = Field(1, title="Trauma removed")

    @classmethod
    def available(cls, mind: Survivor, book: Book) -> bool:
        """While there is Trauma, and someone left to treat."""
        return mind.trauma > 0 and not out_of_play(mind)

    def apply(self, mind: Survivor, play: Play) -> None:
        """Remove the Trauma. Lost Sanity does not return."""
        if out_of_play(mind):
            state = "They are dead" if mind.has("dead") else "Their mind is lost"
            raise Refused(f"{state}: no treatment can reach them.", "levels")
        if self.levels > mind.trauma:
            raise Refused(f"Trauma removed: they have {mind.trauma or 'no'} Trauma.", "levels")
        mind.trauma -= self.levels
        play.say(f"Treatment removes {counted(self.levels, 'level')} of Trauma.", "good")


class Revive(OnCondition):
    """Successful healing ends incapacitation early."""

    title: ClassVar[str] = "Healed"
    condition: int | Name = "incapacitated"

    def apply(self, mind: Survivor, play: Play) -> None:
        """End the incapacitation. The healer's roll is made at the table."""
        condition = self.concerns(mind)
        if condition.kind != "incapacitated":
            raise Refused("Healing ends only incapacitation.", "condition")
        lift(mind, play, [condition])


def healing(mind: Survivor, book: Book) -> Recovery | None:
    """A Spirit roll every five days removes one Trauma, or two with a raise."""
    if not mind.trauma or out_of_play(mind):
        return None
    period = book.numbers["healing_days"] * DAY
    return Recovery("healing_for", period, _heal, "A Spirit roll to heal Trauma")


def _heal(mind: Survivor, rolls: int, play: Play) -> None:
    while rolls and mind.trauma:
        roll = spirit_roll("healing", "Spirit roll to heal", mind, play.book)
        healed = min(2, mind.trauma, roll_trait(play, roll, most=2, told=False).successes)
        mind.trauma -= healed
        rolls -= 1
        play.tally(
            "Spirit rolls to heal: {rolls}. Trauma healed: {healed}.", rolls=1, healed=healed
        )
