"""Traveller: percentile Sanity, built on END and PSI."""

from collections.abc import Iterable

from witsend.base.errors import Refused
from witsend.base.words import counted
from witsend.engine.book import Book
from witsend.engine.clock import MONTH
from witsend.engine.conditions import sync_threshold
from witsend.engine.contract import Meter, Offer, Suggestions, System
from witsend.engine.mind import Condition, Habit
from witsend.engine.play import Play
from witsend.systems.traveller.care import (
    Care,
    Suppress,
    Unmoved,
    care_text,
    helps,
    recover,
    restart_rest,
)
from witsend.systems.traveller.check import Check
from witsend.systems.traveller.mind import Options, Stats, Traveller, fatigue, max_sanity, target
from witsend.systems.traveller.shocks import add_shock, can_heal, heal, lose, restore, unhealed


class TravellerSystem(System[Traveller]):
    """Ties the rules in this package to the contract."""

    inputs = Stats
    mind = Traveller
    tracked = ("end_now", "psi_now", "sanity")
    options = Options
    actions = {"check": Check, "care": Care, "suppress": Suppress, "unmoved": Unmoved}
    questions = frozenset({"check", "loss", "recovery"})
    gravest = ("insane", "temporary_insanity", "imbalanced", "trauma")
    lasting = frozenset({"trauma", "temporary_insanity", "imbalanced", "insane"})
    loss_unit = "Sanity"
    habit_unit = "Meetings"
    sample_party = {
        "Captain Ilse Marrow": {"end": 9, "psi": 6},
        "Teodor Vance": {"end": 8, "psi": 11, "primary": "psi"},
        "Doc Okonjo": {"end": 7},
        "Rhee": {"end": 11, "psi": 4},
    }
    sample_horrors = {
        "The thing in the cargo hold": {"loss": "1/1d10"},
        "The frozen crew": {"loss": "1/1d4+1"},
    }

    def create(self, inputs: Stats, play: Play) -> Traveller:
        """Rested, and at full Sanity."""
        sanity = max_sanity(inputs, play.book)
        return Traveller(**dict(inputs), end_now=inputs.end, psi_now=inputs.psi, sanity=sanity)

    def sheet(self, mind: Traveller, book: Book) -> dict[str, object]:
        """The maximum, the number to roll against, and why."""
        tired = fatigue(mind, book)
        return {
            "max_sanity": max_sanity(mind, book),
            "target": target(mind, sum(tired.values())),
            "fatigue": tired,
            "care": mind.care,
            "care_text": care_text(mind, book),
        }

    def meters(self, mind: Traveller, book: Book) -> tuple[Meter, ...]:
        """Active Sanity."""
        marks = ((book.numbers["imbalanced"], "Imbalanced"),)
        return (Meter("Sanity", mind.sanity, max_sanity(mind, book), marks=marks),)

    def level(self, mind: Traveller, book: Book) -> int:
        """Active Sanity."""
        return mind.sanity

    def mood(self, mind: Traveller, book: Book) -> str:
        """By active Sanity."""
        if mind.sanity < book.numbers["imbalanced"]:
            return "Coming apart" if mind.sanity else "Lost to madness"
        return "Steady" if mind.sanity * 10 >= max_sanity(mind, book) * 9 else "Worn"

    def offers(self, mind: Traveller, book: Book) -> Iterable[Offer]:
        """Suppressing each trauma."""
        for trauma in mind.of_kind("trauma"):
            given = {"condition": trauma.id, "suppressed": not trauma.status}
            yield Offer(
                "Stop suppressing" if trauma.status else "Suppress", "suppress", given, trauma.id
            )

    def stops_acting(self, condition: Condition, book: Book) -> bool:
        """Insanity of either kind takes a character out of a fight."""
        return condition.kind in ("insane", "temporary_insanity")

    def suggestions(self, condition: Condition, book: Book) -> Suggestions | None:
        """The source leaves a trauma's form to the player and the GM."""
        return "traumas" if condition.kind == "trauma" else None

    def next_due(self, mind: Traveller, book: Book) -> Iterable[tuple[int, str]]:
        """The end of the month of care, if it can restore anything."""
        if helps(mind, book) and can_heal(mind, book):
            yield MONTH - mind.cared_for % MONTH, "A month's recovery"

    def give(self, mind: Traveller, points: int, play: Play) -> None:
        """Heal the oldest losses first, as care does."""
        healed = restore(mind, points, play.book)
        play.outcome(f"Regains {healed or 'no'} Sanity")
        if healed < points:
            play.say("There is no more that can heal.")

    def take(self, mind: Traveller, points: int, play: Play) -> None:
        """A loss with no check, which can still leave a trauma or an insanity."""
        play.outcome(f"Loses {points or 'no'} Sanity")
        if points:
            restart_rest(mind, play)
        lose(mind, play, points)

    def habit_text(self, habit: Habit, book: Book) -> str:
        """What the next meeting brings."""
        if habit.unmoved:
            return "Unmoved by species or background: no check."
        used_to_it = habit.count >= book.numbers["meetings"]
        coming = "no more checks" if used_to_it else "a pass costs nothing, a failure half"
        return f"{counted(habit.count, 'meeting')} so far: {coming}."

    def settle(self, mind: Traveller, play: Play) -> None:
        """Active Sanity follows the lines of loss, and the two thresholds follow it."""
        mind.sanity = max(0, max_sanity(mind, play.book) - unhealed(mind))
        limit = play.book.numbers["imbalanced"]
        sync_threshold(
            mind, play, "imbalanced", f"Sanity is below {limit}:", holds=mind.sanity < limit
        )
        sync_threshold(mind, play, "insane", "Sanity is gone:", holds=mind.sanity == 0)

    def edited(self, before: Traveller, mind: Traveller, given: set[str], play: Play) -> None:
        """A rested stat follows its full value, and a new Sanity is squared with the lines."""
        if "end_now" not in given and before.end_now == before.end:
            mind.end_now = mind.end
        if mind.psi is None or ("psi_now" not in given and before.psi_now == before.psi):
            mind.psi_now = mind.psi
        if "sanity" in given:
            maximum = max_sanity(mind, play.book)
            if mind.sanity > maximum:
                raise Refused(f"Sanity: the most is the maximum, {maximum}.", "sanity")
            missing = maximum - mind.sanity - unhealed(mind)
            if missing > 0:
                add_shock(mind, play, missing)
            else:
                heal(mind, -missing, scars_last=False)

    def elapse(self, mind: Traveller, seconds: int, play: Play) -> None:
        """Care works by the month."""
        recover(mind, seconds, play)


SYSTEM = TravellerSystem()
