"""A heart attack: the Vigor roll, and the rounds until they come round or die."""

from typing import ClassVar

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.typed import Name
from witsend.engine.action_bases import OnCondition
from witsend.engine.clock import rounds
from witsend.engine.conditions import afflict
from witsend.engine.mind import Condition
from witsend.engine.play import Play
from witsend.systems.savage.mind import Survivor

HEART_ATTACK = "incapacitated"  # the Fright row's effect, and so the tag until Vigor is rolled
DYING = "dying"  # the tag after a failed Vigor roll


def awaits_vigor(condition: Condition) -> bool:
    """Whether this is a heart attack whose Vigor roll is still to be made."""
    return condition.tag == HEART_ATTACK and not condition.timed_by_hand


class Vigor(OnCondition):
    """Record the Vigor roll against a heart attack, which is made at the table."""

    title: ClassVar[str] = "Vigor roll"
    condition: int | Name = "incapacitated"
    passed: bool = Field(title="Vigor passed")

    def apply(self, mind: Survivor, play: Play) -> None:
        """Start the count of rounds."""
        attack = self.concerns(mind)
        if not awaits_vigor(attack):
            raise Refused("No Vigor roll is due.", "condition")
        row = play.book.rows("heart_attack")["passed" if self.passed else "failed"]
        left = play.duration("rounds", row.duration or "1 round", row.name)
        if self.passed:
            mind.amend(attack, left=left, tag="", status="coming round")
            play.say(f"Vigor holds: they come round in {rounds(left)}.", "good")
        else:
            mind.amend(attack, left=left, tag=DYING, status="dying", until="to live")
            play.say(f"Vigor fails: they have {rounds(left)} to live. {row.text}".strip(), "bad")
        play.outcome("Coming round" if self.passed else "Dying")


def die_if_unaided(mind: Survivor, ended: Condition, play: Play) -> None:
    """If a dying character's last round has passed, they die of what caused the attack."""
    if ended.tag == DYING and ended.left == 0 and not mind.has("dead"):
        dead = afflict(mind, play, "dead", "No help came in time:")
        mind.amend(dead, cause=ended.cause, secret=ended.secret)
        play.outcome(dead.name)
