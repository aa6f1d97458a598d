"""The end of a game session, when Temporary Insanity is converted, and relief from Stress."""

from typing import Annotated, ClassVar

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.typed import Whole
from witsend.engine.book import Book
from witsend.engine.conditions import expire
from witsend.engine.contract import Action
from witsend.engine.play import Play
from witsend.systems.fuzion.mind import (
    MOST_POINTS,
    Fuzion,
    adjusted_sanity,
    breaking_point,
    broken,
    converted,
    plus,
    presence,
    sanity,
)
from witsend.systems.fuzion.shocks import scar

PASSING = "passing"  # the tag of a condition that lasts only while WILL is suppressed
WAIVERS = {
    "insane": "Irrevocably insane",
    "unhinged": "Unhinged for now",
    "waive": "Waive it",
}


def close(mind: Fuzion, play: Play) -> None:
    """End the game session: require any Derangement that is owed, convert, then test Sanity."""
    if broken(mind, play.book):
        raise Refused(
            f"{mind.temporary} Temporary Insanity is past the Breaking Point of "
            f"{breaking_point(mind, play.book)}. Pick a Derangement first."
        )
    if ending := min(mind.stress, mind.converted_stress):
        mind.stress -= ending
        play.say(f"The {ending} Stress that they began this game session with ends.", "good")
    mind.converted_stress = 0
    if mind.temporary:
        _convert(mind, play)
    if mind.permanent >= adjusted_sanity(mind, play.book) and not mind.has("irrevocably_insane"):
        _lose_sanity(mind, play)
    mind.in_play, mind.deranged, mind.faced_death, mind.worst = True, False, False, ()


def _convert(mind: Fuzion, play: Play) -> None:
    points, poise = converted(mind.temporary, play.book), presence(mind, play.book)
    mind.permanent, mind.stress = plus(mind.permanent, points), plus(mind.stress, points)
    mind.converted_stress = points
    play.say(
        f"{mind.temporary} Temporary Insanity ÷ {play.book.options.dial} (the Insanity Dial) "
        f"leaves {points} Permanent Insanity and {points} Stress for the next game session, "
        f"making {mind.permanent} and {mind.stress}.",
        "bad" if points else "",
    )
    mind.temporary = 0
    play.outcome(play.headline or ("It leaves its mark" if points else "It fades"))
    if (left := presence(mind, play.book)) != poise:
        step = play.book.numbers["acting_crazy"]
        play.say(f"Acting Crazy: each {step} Permanent costs 1 PRE, so {poise} is now {left}.")


def _lose_sanity(mind: Fuzion, play: Play) -> None:
    limit, full = adjusted_sanity(mind, play.book), sanity(mind, play.book)
    why = f"{mind.permanent} Permanent Insanity has reached their Sanity of {limit}"
    choice = "insane"
    if mind.permanent < full:
        why += f", but only because WILL is suppressed from {mind.will} to {mind.will_now}"
        choice = play.decide("waiver", f"{why}. What becomes of them?", WAIVERS, choice)
    if choice == "insane":
        scar(mind, play, "irrevocably_insane", f"{why}:")
        play.outcome("Irrevocably insane")
    elif choice == "unhinged":
        if not mind.has("unhinged"):
            scar(mind, play, "unhinged", f"{why}:", until="until WILL returns", tag=PASSING)
        play.outcome("Unhinged for now")
    else:
        play.say(f"{why}. The GM spares them.", "good")
        play.outcome("Spared")


def come_round(mind: Fuzion, play: Play) -> None:
    """End the conditions that a suppressed WILL brought on, once WILL is back."""
    if mind.conditions and mind.will_now >= mind.will:
        expire(mind, play, [c for c in mind.conditions if c.tag == PASSING])


def ease(mind: Fuzion, points: int, play: Play) -> None:
    """Take points off Temporary Insanity, and what is left of them off Stress."""
    insanity = min(points, mind.temporary)
    stress = min(points - insanity, mind.stress)
    mind.temporary -= insanity
    mind.stress -= stress
    if insanity or stress:
        play.say(f"They shed {insanity} Temporary Insanity and {stress} Stress.", "good")
        play.outcome("Calmer")
    elif points:
        play.say("They have no Temporary Insanity or Stress to shed.")


class Relieve(Action):
    """Shed Stress. What came from checks goes first, since nothing else ends it."""

    title: ClassVar[str] = "Relief from Stress"
    points: Annotated[Whole, Field(ge=1, le=MOST_POINTS)] | None = None  # None is all of it

    @classmethod
    def available(cls, mind: Fuzion, book: Book) -> bool:
        """While there is any Stress."""
        return mind.stress > 0

    def apply(self, mind: Fuzion, play: Play) -> None:
        """Stress stops at 0."""
        if not mind.stress:
            raise Refused("They have no Stress to relieve.", "points")
        shed = min(mind.stress, self.points or mind.stress)
        mind.stress -= shed
        play.say(f"They shed {shed} Stress, leaving {mind.stress}.", "good")
        play.outcome("Calmer")
