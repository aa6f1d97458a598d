"""Conditions that the GM adds by hand: the limits they get, and what they have yet to roll."""

from collections.abc import Iterator
from typing import ClassVar

from witsend.base.errors import Refused
from witsend.engine.action_bases import OnCondition
from witsend.engine.book import Book
from witsend.engine.clock import span
from witsend.engine.contract import Offer
from witsend.engine.mind import Condition
from witsend.engine.play import Play
from witsend.systems.palladium.backlash import AT_MOST, OUTLAST_SCENE, open_length
from witsend.systems.palladium.insanity import LENGTH_ROLLS, lower_base
from witsend.systems.palladium.mind import MOST, Investigator

BY_HAND = "by_hand"
UNPAID = "unpaid"  # the tag of a Prolonged Insanity whose lost point the GM has yet to decide


def adopt(mind: Investigator, condition: Condition, play: Play) -> None:
    """Fit a condition that was added by hand to the rules. A picked row keeps its effect."""
    timed, tag = condition.timed_by_hand or condition.left, condition.tag or BY_HAND
    if condition.kind == "prolonged_insanity" and not condition.tag:
        if condition.timed_by_hand or not condition.left:
            mind.amend(condition, tag=UNPAID)
    elif condition.kind == "backlash" and timed and not condition.tag:
        mind.amend(condition, tag=tag)
    elif condition.kind == "backlash" and not timed:
        left, scene = open_length(play.book), tag not in OUTLAST_SCENE
        mind.amend(condition, tag=tag, scene=scene, left=left, until=AT_MOST)
        ends = "ends with the scene, or after" if scene else "ends after"
        play.say(f"A Backlash with no length {ends} {span(left)}.")


def by_hand_offers(condition: Condition, book: Book) -> Iterator[Offer]:
    """Offer to roll a missing length, and to decide on a Prolonged Insanity's lost point."""
    given: dict[str, object] = {"condition": condition.id}
    if length := _unrolled_length(condition, book):
        yield Offer(f"Roll how long ({length})", "roll_length", given, condition.id)
    if condition.tag == UNPAID:
        yield Offer("Take its lost point", "lost_point", given, condition.id)
        yield Offer("No point is lost", "lost_point", given | {"lost": False}, condition.id)


def _unrolled_length(condition: Condition, book: Book) -> str:
    """The usual length of an insanity that has none, or of a Backlash's picked row."""
    if condition.kind in LENGTH_ROLLS and condition.left is None:
        return book.rows("conditions")[condition.kind].duration or ""
    if condition.kind == "backlash" and condition.until == AT_MOST:
        name = (condition.printed or condition).name
        rows = book.rows("backlash").values()
        return next((row.duration or "" for row in rows if row.name == name), "")
    return ""


class RollLength(OnCondition):
    """Roll the usual length of an insanity or a Backlash that was added without one."""

    title: ClassVar[str] = "How long it lasts"

    def apply(self, mind: Investigator, play: Play) -> None:
        """Roll the length, which runs from now."""
        condition = self.concerns(mind)
        if not (length := _unrolled_length(condition, play.book)):
            raise Refused("That has no length left to roll.", "condition")
        name = LENGTH_ROLLS.get(condition.kind, "backlash_duration")
        kind = play.book.rows("conditions")[condition.kind].name
        left = play.duration(name, length, f"{kind}: how long")
        mind.amend(condition, left=left, until="", timed_by_hand=False)
        play.outcome(f"Lasts {span(left)}")
        play.say(f"{play.name_of(condition)} lasts {span(left)}.")


class LostPoint(OnCondition):
    """Decide whether a Prolonged Insanity that was added by hand costs what any other does."""

    title: ClassVar[str] = "The cost of a Prolonged Insanity"
    lost: bool = True

    def apply(self, mind: Investigator, play: Play) -> None:
        """If it costs the point, lower the base and count it toward a Permanent Insanity."""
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
