"""Beyond the Supernatural: d20 Sanity Points, Backlashes, and three depths of insanity."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from witsend.base.errors import Refused
from witsend.base.words import counted
from witsend.engine.book import Book
from witsend.engine.contract import Meter, Offer, Suggestions, System
from witsend.engine.mind import Condition, Habit
from witsend.engine.moods import Ladder
from witsend.engine.play import Play
from witsend.engine.recovery import Recovery
from witsend.engine.tables import Row
from witsend.systems.palladium import therapy
from witsend.systems.palladium.backlash import aftermath
from witsend.systems.palladium.by_hand import LostPoint, RollLength, adopt, by_hand_offers
from witsend.systems.palladium.check import Check
from witsend.systems.palladium.effects import DEADLY, HELPLESS, UNCONSCIOUS, UNNAMED, effect_of
from witsend.systems.palladium.follow_ups import FollowUp, Wake, follow_ups, offer
from witsend.systems.palladium.insanity import cross_thresholds, lose, take_hold
from witsend.systems.palladium.mind import (
    Investigator,
    Options,
    Stats,
    base,
    breakdowns_borne,
    highest_pass,
    horror_bonus,
    me_bonus,
)
from witsend.systems.palladium.recovery import come_round, hourly
from witsend.systems.palladium.spells import Cast, Learn


class PalladiumSystem(System[Investigator]):
    """The Beyond the Supernatural rules, as a `System`."""

    inputs = Stats
    mind = Investigator
    tracked = ("points", "lost_for_good", "breakdowns")
    options = Options
    actions = {
        "check": Check,
        "cast": Cast,
        "learn": Learn,
        "therapy": therapy.Therapy,
        "end_therapy": therapy.EndTherapy,
        "follow_up": FollowUp,
        "wake": Wake,
        "roll_length": RollLength,
        "lost_point": LostPoint,
    }
    offered_only = ("follow_up", "wake", "roll_length", "lost_point")
    questions = frozenset(
        {"horror", "check", "loss", "backlash", "backlash_duration", "regress"}
        | {"temporary", "temporary_hours", "psychosis", "prolonged", "prolonged_weeks"}
        | {"save", "speed", "pe_loss", "after_effect_duration"}
        | {"recovery", "diagnosis", "visits", "treatment", "control"}
    )
    check_rolls = frozenset({"horror", "check", "save"})
    gravest = (
        "permanent_insanity",
        "prolonged_insanity",
        "temporary_insanity",
        "backlash",
        "horrified",
        "after_effect",
    )
    lasting = frozenset({"temporary_insanity", "prolonged_insanity", "permanent_insanity"})
    rolls_tables = True
    rolled_on = {"backlash": "backlash", "temporary_insanity": "temporary"}
    player_facts = {"me": "M.E.", "horror_bonus": "Horror save", "target": "Passes up to"}
    loss_unit = "Sanity Points"
    habit_unit = "Points lost this session"
    sample_party = {
        "Dr. Miriam Voss": {"me": 16, "level": 3, "skills": ["medical_doctor", "forensics"]},
        "Father Anselm Reyes": {"me": 14, "level": 4, "skills": ["lore_demons", "lore_cults"]},
        "June Okafor": {"me": 11, "level": 2, "skills": ["paramedic"]},
        "Silas Crane": {"me": 12, "level": 3, "skills": ["lore_magic", "lore_entities"]},
    }
    sample_horrors = {
        "The thing under the chapel": {"horror_factor": 16},
        "The drowned choir": {"horror_factor": 12},
    }

    def create(self, inputs: Stats, play: Play) -> Investigator:
        """A new character, at full Sanity Points."""
        mind = Investigator(**dict(inputs), points=1)
        mind.points = base(mind, play.book)
        return mind

    def sheet(self, mind: Investigator, book: Book) -> dict[str, object]:
        """The base, the bonuses, and the numbers to roll against."""
        course = mind.course
        return {
            "base": base(mind, book),
            "me_bonus": me_bonus(mind, book),
            "horror_bonus": horror_bonus(mind, book),
            "target": highest_pass(mind.points, book),
            "breakdowns_borne": breakdowns_borne(mind, book),
            "therapy": "none" if not course else "treatment" if course.visits else "diagnosis",
            "therapy_target": course
            and therapy.target(course.treat if course.visits else course.diagnose, course, book),
        }

    def meters(self, mind: Investigator, book: Book) -> tuple[Meter, ...]:
        """Sanity Points, which can go below zero."""
        marks = ((-mind.me - 1, "Prolonged Insanity"), (0, "Temporary Insanity"))
        bottom = min(mind.points, -mind.me - 1)
        return (Meter("Sanity Points", mind.points, base(mind, book), bottom, marks),)

    def converted(self, row: Row, book: Book) -> dict[str, object]:
        """A Horror Factor. Sanity Points are too few to take a percentile loss as written."""
        return {"horror_factor": row.value}

    def without_creature(self, given: dict[str, Any], book: Book) -> dict[str, Any]:
        """Only a creature has a Horror Factor. Anything else has just that factor's loss."""
        return {"loss": book.lookup("horror_factors", given["horror_factor"]).loss}

    def moods(self, mind: Investigator, book: Book) -> Ladder:
        """The moods, by the share of the base that is left."""
        return {
            "Shattered": mind.points < -mind.me,
            "Overwhelmed": mind.points <= 0,
            "Fraying": mind.points * 2 < base(mind, book),
            "Rattled": mind.points * 10 < base(mind, book) * 9,
        }

    def loss(self, before: Investigator, after: Investigator, book: Book) -> int:
        """The points lost. It skips the meter, which is slow to work out in forecasts."""
        return max(0, before.points - after.points)

    def offers(self, mind: Investigator, book: Book) -> Iterable[Offer]:
        """Each condition's follow-ups, and the check on waking."""
        for condition in mind.conditions:
            for step in follow_ups(condition, book):
                yield offer(mind, condition, step, book)
            yield from by_hand_offers(condition, book)
        if mind.wakings:
            yield Offer("Wakes to it: check again", "wake", due=True)

    def rank(self, condition: Condition, book: Book) -> int:
        """A danger to life comes before any insanity."""
        return 0 if effect_of(condition) in DEADLY else 1 + super().rank(condition, book)

    def stops_acting(self, condition: Condition, book: Book) -> bool:
        """Whether its row's effect stops action, unless it is waiting for a Backlash to end."""
        return effect_of(condition) in HELPLESS and not condition.waiting

    def unconscious(self, mind: Investigator) -> bool:
        """Whether any condition's row has an effect that leaves them unconscious."""
        return any(effect_of(condition) in UNCONSCIOUS for condition in mind.conditions)

    def lasts_the_scene(self, condition: Condition) -> bool:
        """A heart attack outlasts the scene, and keeps its time for aid."""
        return condition.scene and effect_of(condition) not in DEADLY

    def suggestions(self, condition: Condition, book: Book) -> Suggestions | None:
        """The table of suggestions for the effect of the condition's row."""
        return UNNAMED.get(effect_of(condition))

    def recovery(self, mind: Investigator, book: Book) -> Recovery:
        """A recovery check each hour."""
        return hourly(mind, book)

    def next_due(self, mind: Investigator, book: Book) -> Iterable[tuple[int, str]]:
        """The next hourly recovery check, and the therapist's next roll."""
        yield from super().next_due(mind, book)
        if mind.course:
            what = "A month of therapy" if mind.course.visits else "Another try at a diagnosis"
            yield therapy.until_review(mind.course), what

    def give(self, mind: Investigator, points: int, play: Play) -> None:
        """Restore Sanity Points, up to the base."""
        gained = max(0, min(points, base(mind, play.book) - mind.points))
        mind.points += gained
        play.outcome(f"Regains {_points(gained)}")
        if gained < points:
            play.say("Sanity Points never rise above the base.")

    def take(self, mind: Investigator, points: int, play: Play) -> None:
        """Take a loss with no check and no cap. It can still bring an insanity."""
        before = mind.points
        play.outcome(f"Loses {_points(points)}")
        lose(mind, points)
        cross_thresholds(mind, play, before, points)

    def habit_text(self, habit: Habit, book: Book) -> str:
        """How much of the cap is used."""
        return f"Has cost {counted(habit.count, 'point')} this game session, toward its cap."

    def settle(self, mind: Investigator, play: Play) -> None:
        """Points stay within the base, and insanities follow the Backlash and the therapy."""
        if mind.points > 1:
            mind.points = min(mind.points, base(mind, play.book))
        if mind.pe_lost and all(effect_of(other) != "heart" for other in mind.conditions):
            mind.pe_lost = 0
        managed = "managed" if mind.course and mind.course.visits else ""
        for condition in mind.conditions:
            if not condition.tag or condition.left is None:
                adopt(mind, condition, play)
            if condition.kind == "permanent_insanity" and condition.status != managed:
                mind.amend(condition, status=managed)
        take_hold(mind, play)

    def maximums(self, mind: Investigator, book: Book) -> Mapping[str, int]:
        """Sanity Points are full at the base."""
        return {"points": base(mind, book)}

    def edited(self, before: Investigator, mind: Investigator, given: set[str], play: Play) -> None:
        """Points cannot be set above the base, and lowering them restarts the hour of recovery."""
        if "points" in given and mind.points > (full := base(mind, play.book)):
            raise Refused(f"Sanity Points: the most is the base, {full}.", "points")
        if "points" in given and mind.points < before.points:
            mind.calm = 0

    def ended(self, mind: Investigator, condition: Condition, play: Play) -> None:
        """Apply a Backlash's after-effects. When the last one ends, spent points return to 1."""
        if condition.kind == "backlash":
            aftermath(mind, condition, play)
            come_round(mind, play)
            take_hold(mind, play)

    def elapse(self, mind: Investigator, seconds: int, play: Play) -> None:
        """Run recovery one month of therapy at a time, because therapy can raise the base."""
        self.end_scene(mind, play)
        while seconds:
            step = min(seconds, therapy.until_review(mind.course)) if mind.course else seconds
            super().elapse(mind, step, play)
            therapy.attend(mind, step, play)
            seconds -= step

    def end_scene(self, mind: Investigator, play: Play) -> None:
        """Drop any check on waking and this round's rolls, and let spent points return to 1."""
        mind.wakings = mind.rolled = ()
        come_round(mind, play)

    def end_session(self, mind: Investigator, play: Play) -> None:
        """Reset every horror's cap. Nothing is said, as that could give away a secret check."""
        mind.habits = ()

    def simplify(self, mind: Investigator, coming: Set[str], book: Book) -> None:
        """Keep only Backlashes that outlast the scene, as no other condition can delay recovery."""
        super().simplify(mind, coming, book)
        mind.conditions = tuple(
            [
                c
                for c in mind.conditions
                if c.kind == "backlash" and (c.timed_by_hand or not self.lasts_the_scene(c))
            ]
        )
        mind.wakings = mind.rolled = ()


def _points(number: int) -> str:
    return counted(number, "Sanity Point") if number else "no Sanity Points"


SYSTEM = PalladiumSystem()
