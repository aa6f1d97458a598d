"""Traveller: percentile Sanity, built on END and PSI."""

from collections.abc import Iterable, Mapping, Set

from witsend.base.errors import Refused
from witsend.base.words import counted
from witsend.engine.book import Book
from witsend.engine.conditions import sync_threshold
from witsend.engine.contract import Meter, Offer, Suggestions, System
from witsend.engine.mind import Condition, Habit
from witsend.engine.moods import Ladder
from witsend.engine.play import Play
from witsend.engine.recovery import Recovery
from witsend.systems.traveller.care import (
    Care,
    Unmoved,
    care_by_month,
    care_text,
    restart_rest,
)
from witsend.systems.traveller.check import Check
from witsend.systems.traveller.meetings import end_meetings, run_down_meetings
from witsend.systems.traveller.mind import Options, Stats, Traveller, fatigue, max_sanity, target
from witsend.systems.traveller.shocks import (
    add_shock,
    heal,
    lose,
    merge_shocks,
    restore,
    unhealed,
)
from witsend.systems.traveller.traumas import (
    Cure,
    Suppress,
    age_traumas,
    trauma_offers,
    traumas_due,
)


class TravellerSystem(System[Traveller]):
    """The Traveller rules, as a `System`."""

    inputs = Stats
    mind = Traveller
    tracked = ("end_now", "psi_now", "sanity")
    options = Options
    actions = {"check": Check, "care": Care, "suppress": Suppress, "cure": Cure, "unmoved": Unmoved}
    offered_only = ("suppress", "cure")
    questions = frozenset({"check", "loss", "recovery"})
    gravest = ("insane", "temporary_insanity", "imbalanced", "trauma")
    lasting = frozenset({"trauma", "temporary_insanity", "imbalanced", "insane"})
    player_facts = {"end_now": "END", "psi_now": "PSI", "target": "Rolls against"}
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
        """A new character, rested and at full Sanity."""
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
        marks = ((0, "Insane"), (book.numbers["imbalanced"], "Imbalanced"))
        return (Meter("Sanity", mind.sanity, max_sanity(mind, book), marks=marks),)

    def moods(self, mind: Traveller, book: Book) -> Ladder:
        """The moods, by active Sanity."""
        return {
            "Lost to madness": mind.sanity == 0,
            "Coming apart": mind.sanity < book.numbers["imbalanced"],
            "Worn": mind.sanity * 10 < max_sanity(mind, book) * 9,
        }

    def offers(self, mind: Traveller, book: Book) -> Iterable[Offer]:
        """What can be done about each trauma, and the end of a temporary insanity."""
        yield from trauma_offers(mind, book)
        for insanity in mind.of_kind("temporary_insanity"):
            given = {"condition": insanity.id}
            yield Offer("Comes out of it", "remove_condition", given, insanity.id)

    def stops_acting(self, condition: Condition, book: Book) -> bool:
        """Insanity of either kind takes a character out of a fight."""
        return condition.kind in ("insane", "temporary_insanity")

    def suggestions(self, condition: Condition, book: Book) -> Suggestions | None:
        """Suggest a form for a trauma, which the source leaves to the player and the GM."""
        return "traumas" if condition.kind == "trauma" else None

    def recovery(self, mind: Traveller, book: Book) -> Recovery | None:
        """Monthly recovery under any care."""
        return care_by_month(mind, book)

    def next_due(self, mind: Traveller, book: Book) -> Iterable[tuple[int, str]]:
        """The end of a month of care that can restore anything, and what traumas wait for."""
        yield from super().next_due(mind, book)
        yield from traumas_due(mind, book)

    def give(self, mind: Traveller, points: int, play: Play) -> None:
        """Heal the oldest losses first, as care does."""
        healed = restore(mind, points, play.book)
        play.outcome(f"Regains {healed or 'no'} Sanity")
        if healed < points:
            play.say("There is no more that can heal.")

    def take(self, mind: Traveller, points: int, play: Play) -> None:
        """Take a loss with no check. It can still leave a trauma or an insanity."""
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
        """Work out active Sanity from the lines of loss, then update the threshold conditions."""
        mind.sanity = max(0, max_sanity(mind, play.book) - unhealed(mind))
        limit = play.book.numbers["imbalanced"]
        sync_threshold(
            mind, play, "imbalanced", f"Sanity is below {limit}:", holds=mind.sanity < limit
        )
        sync_threshold(mind, play, "insane", "Sanity is gone:", holds=mind.sanity == 0)

    def maximums(self, mind: Traveller, book: Book) -> Mapping[str, int | None]:
        """END and PSI when rested."""
        return {"end_now": mind.end, "psi_now": mind.psi}

    def edited(self, before: Traveller, mind: Traveller, given: set[str], play: Play) -> None:
        """Clear untested PSI's present value, and fit the lines of loss to an edited Sanity."""
        if mind.psi is None:
            mind.psi_now = None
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
        """Care works by the month, and meetings and suppressions run out."""
        run_down_meetings(mind, seconds)
        super().elapse(mind, seconds, play)
        age_traumas(mind, seconds, play)

    def end_scene(self, mind: Traveller, play: Play) -> None:
        """The next check against any horror is a new meeting."""
        end_meetings(mind)

    def end_session(self, mind: Traveller, play: Play) -> None:
        """The next check against any horror is a new meeting."""
        end_meetings(mind)

    def ended(self, mind: Traveller, condition: Condition, play: Play) -> None:
        """Delete an ended trauma's record of care."""
        mind.trauma_care = tuple(care for care in mind.trauma_care if care.trauma != condition.id)

    def simplify(self, mind: Traveller, coming: Set[str], book: Book) -> None:
        """Drop what no later roll reads: traumas, temporary insanity, and separate losses."""
        super().simplify(mind, coming, book)
        mind.conditions = tuple(mind.of_kind("imbalanced", "insane"))
        mind.trauma_care = ()
        merge_shocks(mind, book)


SYSTEM = TravellerSystem()
