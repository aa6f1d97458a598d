"""Conditions that the GM adds by hand: the limits they get, and what they have yet to roll."""

from collections.abc import Iterator
from typing import ClassVar

from witsend.base.errors import Refused
from witsend.engine.book import Book
from witsend.engine.clock import span
from witsend.engine.contract import Offer
from witsend.engine.corrections import OnCondition
from witsend.engine.mind import Condition
from witsend.engine.play import Play
from witsend.systems.palladium.backlash import AT_MOST, open_length
from witsend.systems.palladium.insanity import LENGTH_ROLLS, lower_base, roll_length
from witsend.systems.palladium.mind import MOST, Investigator

BY_HAND = "by_hand"
UNPAID = "unpaid"  # the tag of a Prolonged Insanity whose lost point the GM has yet to decide


def adopt(mind: Investigator, condition: Condition, play: Play) -> None:
    """Fit a condition with no tag to the rules, if it was added by hand."""
    if condition.kind == "prolonged_insanity" and (condition.timed_by_hand or not condition.left):
        mind.amend(condition, tag=UNPAID)
    elif condition.kind == "backlash" and (condition.timed_by_hand or condition.left):
        mind.amend(condition, tag=BY_HAND)
    elif condition.kind == "backlash":
        left = open_length(play.book)
        mind.amend(condition, tag=BY_HAND, scene=True, left=left, until=AT_MOST)
        play.say(f"A Backlash with no length ends with the scene, or after {span(left)}.")


def by_hand_offers(condition: Condition, book: Book) -> Iterator[Offer]:
    """An insanity's length if it has none, and a Prolonged one's lost point."""
    given: dict[str, object] = {"condition": condition.id}
    if _lacks_length(condition):
        length = book.rows("conditions")[condition.kind].duration
        yield Offer(f"Roll how long ({length})", "roll_length", given, condition.id)
    if condition.tag == UNPAID:
        yield Offer("Take its lost point", "lost_point", given, condition.id)
        yield Offer("No point is lost", "lost_point", given | {"lost": False}, condition.id)


def _lacks_length(condition: Condition) -> bool:
    return condition.kind in LENGTH_ROLLS and condition.left is None


class RollLength(OnCondition):
    """Roll the usual length of a Temporary or Prolonged Insanity that has none."""

    title: ClassVar[str] = "How long an insanity lasts"

    def apply(self, mind: Investigator, play: Play) -> None:
        """Its time runs from now."""
        insanity = self.concerns(mind)
        if not _lacks_length(insanity):
            raise Refused("That has no length left to roll.", "condition")
        left = roll_length(play, insanity.kind)
        mind.amend(insanity, left=left, until="", timed_by_hand=False)
        play.outcome(f"Lasts {span(left)}")
        play.say(f"{play.name_of(insanity)} lasts {span(left)}.")


class LostPoint(OnCondition):
    """Decide whether a Prolonged Insanity that was added by hand costs what any other does."""

    title: ClassVar[str] = "The cost of a Prolonged Insanity"
    lost: bool = True

    def apply(self, mind: Investigator, play: Play) -> None:
        """If so, it lowers the base and counts toward a Permanent Insanity."""
        insanity = self.concerns(mind)
        if insanity.tag != UNPAID:
            raise Refused("That has no lost point left to decide.", "condition")
        mind.amend(insanity, tag=BY_HAND)
        if not self.lost:
            play.say("It costs no point, and does not count toward a Permanent Insanity.")
            return
        lower_base(mind, play)
        mind.breakdowns = min(MOST, mind.breakdowns + 1)
        play.say("It counts toward a Permanent Insanity.")
