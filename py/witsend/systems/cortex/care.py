"""Natural recovery in a peaceful place, and the sedatives that suspend it."""

from typing import Annotated, ClassVar

from pydantic import Field

from witsend.base.typed import Whole
from witsend.dice import Dice
from witsend.engine.book import Book
from witsend.engine.clock import HOUR, MONTH
from witsend.engine.conditions import afflict, expire
from witsend.engine.contract import Action
from witsend.engine.fields import Shown
from witsend.engine.play import Play
from witsend.engine.recovery import Recovery
from witsend.systems.cortex.madness import bring_collapse_back, keep_in_step, set_collapse_aside
from witsend.systems.cortex.mind import CareKind, Cortex, Die, heal, hurt, remaining

DOSE = "dose"  # the tag of the sedative that holds damage off


class Care(Action):
    """Set how a character spends the time that passes."""

    title: ClassVar[str] = "Rest and peace"
    kind: CareKind

    def apply(self, mind: Cortex, play: Play) -> None:
        """Set the care. A change of care restarts its count of time."""
        if self.kind != mind.care:
            mind.care, mind.cared_for = self.kind, 0
            play.say(f"{care_text(mind, play.book)}.")


def rates(mind: Cortex, book: Book) -> tuple[int, int]:
    """The Stress that an hour of the current care sheds, and the Trauma that a day of it heals."""
    daily = book.numbers["trauma_healed"] if mind.care == "rest" else 0
    return book.rows("care")[mind.care].value or 0, daily


def care_text(mind: Cortex, book: Book) -> str:
    """The current care, and what it is worth."""
    hourly, daily = rates(mind, book)
    worth = f"{hourly} Stress an hour" if hourly else "no Stress shed"
    if daily:
        worth += f", and {daily} Trauma for each unbroken {book.numbers['rest_hours']} hours"
    return f"{book.rows('care')[mind.care].name}: {worth}"


def peace(mind: Cortex, book: Book) -> Recovery | None:
    """Each hour of peace sheds Stress, and each unbroken day of rest heals Trauma."""
    if mind.care == "none" or mind.has("sedated"):
        return None
    brings = "Rest heals Trauma" if mind.trauma and rates(mind, book)[1] else ""
    return Recovery("cared_for", HOUR, _recover, brings, book.numbers["rest_hours"])


def _recover(mind: Cortex, hours: int, play: Play) -> None:
    """Heal a step at a time, so that each threshold is crossed in turn."""
    (hourly, daily), day = rates(mind, play.book), play.book.numbers["rest_hours"]
    hour = mind.cared_for // HOUR
    last = hour + hours
    while step := 1 if hourly and mind.stress else day if daily and mind.trauma else 0:
        hour += step - hour % step
        if hour > last:
            break
        stress, trauma = heal(mind, hourly, 0 if hour % day else daily)
        if stress:
            play.tally("Peace sheds {stress} Stress.", stress=stress)
        if trauma:
            play.tally("Unbroken rest heals {trauma} Trauma.", trauma=trauma)
        keep_in_step(mind, play)


def ease(mind: Cortex, points: int, play: Play) -> None:
    """Heal this many points: Stress, then Trauma. What a sedative holds off counts too."""
    stress = min(points, mind.stress + mind.dulled_stress)
    trauma = min(points - stress, mind.trauma + mind.dulled_trauma)
    felt_stress, felt_trauma = heal(mind, stress, trauma)
    mind.dulled_stress -= stress - felt_stress
    mind.dulled_trauma -= trauma - felt_trauma
    if stress or trauma:
        play.say(f"That takes off {stress} Stress and {trauma} Trauma.", "good")
        play.outcome("Eased")
    elif points:
        play.say("They have no Stress or Trauma to heal.")


def break_peace(mind: Cortex, play: Play) -> None:
    """Stop natural recovery, as any new damage does."""
    if mind.care != "none":
        mind.care, mind.cared_for = "none", 0
        play.say("Their peace is broken, so recovery stops.")


class Sedate(Action):
    """Hold damage off for some hours."""

    title: ClassVar[str] = "Sedative"
    die: Die = Field(title="Strength")
    hours: Annotated[Whole, Field(ge=1, le=MONTH // HOUR), Shown(default="8")] = Field(
        title="Hours it lasts", description="The damage then returns. A new dose replaces the old."
    )

    def apply(self, mind: Cortex, play: Play) -> None:
        """A new dose replaces the old, whose damage first returns."""
        expire(mind, play, mind.of_kind("sedated"))
        for kept in mind.of_kind("sedated"):  # the GM set its length, so it stays, with no relief
            mind.amend(kept, tag="")
        wear_off(mind, play)
        mind.dulled_stress, _ = heal(mind, self._roll(play, "Stress", mind.stress), 0)
        _, mind.dulled_trauma = heal(mind, 0, self._roll(play, "Trauma", mind.trauma))
        mind.cared_for = 0
        if remaining(mind) > 0:
            set_collapse_aside(mind)
        afflict(mind, play, "sedated", "The dose takes hold:", left=self.hours * HOUR, tag=DOSE)
        play.outcome("Sedated")

    def _roll(self, play: Play, track: str, damage: int) -> int:
        if not damage:
            return 0
        roll = play.roll(f"sedative_{track.lower()}", Dice((self.die,)), f"{track} held off")
        play.say(f"The sedative holds off {min(roll, damage)} of {damage} {track}.", "good")
        return roll


def wear_off(mind: Cortex, play: Play) -> None:
    """Bring back the damage that the sedative held off, and the collapse that it had caused."""
    stress, trauma = mind.dulled_stress, mind.dulled_trauma
    if stress or trauma:
        hurt(mind, stress, trauma)
        mind.dulled_stress = mind.dulled_trauma = 0
        play.say(f"{stress} Stress and {trauma} Trauma return.", "bad")
    bring_collapse_back(mind, play)
