"""Cortex Classic: Mental Health takes Stress and Trauma, as Life Points take Stun and Wounds."""

from collections.abc import Iterable, Set

from witsend.engine.book import Book
from witsend.engine.contract import Meter, Offer, Suggestions, System
from witsend.engine.mind import Condition, Habit
from witsend.engine.moods import Ladder
from witsend.engine.play import Play
from witsend.engine.recovery import Recovery
from witsend.engine.tables import Row
from witsend.systems.cortex.care import (
    DOSE,
    Care,
    Sedate,
    care_text,
    ease,
    peace,
    wear_off,
)
from witsend.systems.cortex.check import Check, benefit, inflict
from witsend.systems.cortex.madness import OWN, Collapse, depressed_below, keep_in_step
from witsend.systems.cortex.mind import Cortex, Stats, mental_health, remaining, written
from witsend.systems.cortex.second_wind import (
    Intervene,
    SecondWind,
    no_intervention,
    no_second_wind,
)


class CortexSystem(System[Cortex]):
    """The Cortex Classic rules, as a `System`."""

    inputs = Stats
    mind = Cortex
    tracked = ("stress", "trauma")
    actions = {
        "check": Check,
        "care": Care,
        "second_wind": SecondWind,
        "intervene": Intervene,
        "sedate": Sedate,
        "collapse": Collapse,
    }
    offered_only = ("second_wind", "collapse")
    questions = frozenset(
        {"check", "extra_stress", "extra_trauma", "collapse", "fallout", "madness"}
        | {"complication", "second_wind", "intervention", "sedative_stress", "sedative_trauma"}
    )
    check_rolls = frozenset({"check", "second_wind"})
    gravest = ("catatonic", "mad", "numb", "depressed", "complication", "sedated")
    lasting = frozenset({"depressed", "numb", "catatonic", "mad", "complication"})
    masking = frozenset({"sedated"})
    rolled_on = {"complication": "complications"}
    player_facts = {"willpower_dice": "Willpower", "intelligence_dice": "Intelligence"}
    loss_unit = "Mental Health"
    habit_unit = "Extraordinary Successes"
    assumptions = (
        "At 0 Mental Health a character goes Numb, unless the check says otherwise.",
        "An Extraordinary Failure brings only its damage, unless the check says otherwise.",
        "No one takes a Second Wind, an intervention or a sedative.",
    )
    sample_party = {
        "Deputy Wren Calloway": {"willpower": 10, "intelligence": 6},
        "Dr. Priya Lindqvist": {"willpower": 6, "intelligence": 12},
        "Old Tobias": {"willpower": 8, "intelligence": 8},
        "Mags": {"willpower": 6, "intelligence": 6},
    }
    sample_horrors = {
        "The drowned congregation": {"difficulty": "hard"},
        "What was left in the motel room": {"difficulty": "average"},
    }

    def create(self, inputs: Stats, play: Play) -> Cortex:
        """A new character, unhurt."""
        return Cortex(**dict(inputs))

    def sheet(self, mind: Cortex, book: Book) -> dict[str, object]:
        """Mental Health, what is left of it, and which recoveries are available."""
        return {
            "npc": mind.npc,
            "mental_health": mental_health(mind),
            "remaining": remaining(mind),
            "willpower_dice": written(mind.willpower),
            "intelligence_dice": written(mind.intelligence),
            "care": mind.care,
            "care_text": care_text(mind, book),
            "no_second_wind": no_second_wind(mind),
            "no_intervention": no_intervention(mind),
        }

    def meters(self, mind: Cortex, book: Book) -> tuple[Meter, ...]:
        """Mental Health, with both kinds of damage stacked on it."""
        left = remaining(mind)
        marks = ((depressed_below(mind, book), "Depressed"), (0, "Numb"))
        parts = ((mind.stress, "Stress"), (mind.trauma, "Trauma"))
        return (
            Meter("Mental Health", left, mental_health(mind), min(0, left), marks, parts=parts),
        )

    def converted(self, row: Row, book: Book) -> dict[str, object]:
        """The difficulty: by its name if it has one on the ladder, or else as a number."""
        named = (one.id for one in book.rows("difficulties").values() if one.value == row.value)
        return {"difficulty": next(named, row.value)}

    def moods(self, mind: Cortex, book: Book) -> Ladder:
        """The moods, by what is left of Mental Health."""
        return {
            "Overwhelmed": remaining(mind) <= 0 or mind.of_kind("mad", "catatonic"),
            "Worn down": remaining(mind) < depressed_below(mind, book),
            "Rattled": mind.stress or mind.trauma,
        }

    def risks(self, before: Cortex, after: Cortex, book: Book) -> Iterable[str]:
        """New conditions, and an Extraordinary Failure."""
        yield from super().risks(before, after, book)
        if after.failed_by >= book.numbers["extraordinary_failure"]:
            yield "Extraordinary Failure"

    def offers(self, mind: Cortex, book: Book) -> Iterable[Offer]:
        """Offer a Second Wind, and a ruling that Numb is something worse."""
        if SecondWind.available(mind, book):
            yield Offer("Second Wind", "second_wind", players=True)
        for numb in mind.of_kind("numb") if remaining(mind) <= 0 else ():
            for kind in ("catatonic", "mad"):
                label = f"{book.rows('conditions')[kind].name} instead"
                yield Offer(label, "collapse", {"kind": kind}, numb.id)

    def stops_acting(self, condition: Condition, book: Book) -> bool:
        """Only Catatonic stops a character from acting."""
        return condition.kind == "catatonic"

    def suggestions(self, condition: Condition, book: Book) -> Suggestions | None:
        """Suggest obsessions for Madness, and names for a Complication that is not on the list."""
        if condition.kind == "mad":
            return "compulsions"
        return "traumas" if condition.tag == OWN else None

    def recovery(self, mind: Cortex, book: Book) -> Recovery | None:
        """Hourly recovery in a peaceful place."""
        return peace(mind, book)

    def next_due(self, mind: Cortex, book: Book) -> Iterable[tuple[int, str]]:
        """Trauma that rest will heal, and the daily recoveries that midnight brings back."""
        yield from super().next_due(mind, book)
        if mind.second_wind_in and mind.stress:
            yield mind.second_wind_in, "A new Second Wind"
        if mind.intervention_in and (mind.stress or mind.trauma):
            yield mind.intervention_in, "Another intervention can be tried"

    def give(self, mind: Cortex, points: int, play: Play) -> None:
        """Heal Stress, then Trauma."""
        ease(mind, points, play)

    def take(self, mind: Cortex, points: int, play: Play) -> None:
        """Deal Basic damage, as a failed check does."""
        mind.failed_by = 0
        if points:
            inflict(mind, points, play)

    def written(self, field: str, value: object) -> object:
        """An attribute as its dice."""
        return written(value) if field in Stats.model_fields and isinstance(value, int) else value

    def habit_text(self, habit: Habit, book: Book) -> str:
        """What desensitization is worth."""
        return f"Desensitized: {benefit(habit.count, book)}."

    def settle(self, mind: Cortex, play: Play) -> None:
        """Update the conditions that depend on Mental Health."""
        keep_in_step(mind, play)

    def ended(self, mind: Cortex, condition: Condition, play: Play) -> None:
        """When a sedative ends, bring back the damage that it held off."""
        if condition.tag == DOSE:
            wear_off(mind, play)

    def elapse(self, mind: Cortex, seconds: int, play: Play) -> None:
        """Heal in peaceful hours, and renew the daily recoveries at midnight."""
        mind.second_wind_in = max(0, mind.second_wind_in - seconds)
        mind.intervention_in = max(0, mind.intervention_in - seconds)
        if mind.care != "none" and mind.has("sedated"):
            play.tally("Nothing heals naturally under a sedative.")
        super().elapse(mind, seconds, play)

    def simplify(self, mind: Cortex, coming: Set[str], book: Book) -> None:
        """Drop the last check's margin, which only the odds need."""
        super().simplify(mind, coming, book)
        mind.failed_by = 0


SYSTEM = CortexSystem()
