"""Therapy: a diagnosis, a roll each month, and a lost point back every six."""

from typing import ClassVar

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.words import counted, signed
from witsend.dice import D100, Dice, or_less
from witsend.engine.book import Book
from witsend.engine.clock import MONTH
from witsend.engine.contract import Action
from witsend.engine.play import Play, Roll
from witsend.systems.palladium.mind import Cooperation, Course, Investigator, Percentage, base


class Therapy(Action):
    """Start therapy, try its diagnosis again, or change its numbers."""

    title: ClassVar[str] = "Therapy"
    diagnose: Percentage = Field(title="Psychiatry to diagnose")
    treat: Percentage = Field(title="Psychiatry to treat")
    cooperation: Cooperation = 0

    def apply(self, mind: Investigator, play: Play) -> None:
        """Treatment that is under way carries on with the new numbers."""
        if mind.course and mind.course.visits:
            mind.course = mind.course.but(**dict(self))
            play.outcome("Therapy carries on")
            needed = target(self.treat, mind.course, play.book)
            play.say(f"Each month's treatment now needs {needed} or less.")
            return
        course = Course(**dict(self))
        diagnosed = _succeeds(play, "diagnosis", self.diagnose, course)
        needed = target(self.diagnose, course, play.book)
        how = f"Psychiatry {self.diagnose}%"
        how += f", {signed(self.cooperation)}% for cooperation" if self.cooperation else ""
        how += f", capped at {needed}" if needed < self.diagnose + self.cooperation else ""
        play.say(
            f"Diagnosis, needing {needed} or less ({how}): {'passed' if diagnosed else 'failed'}.",
            "good" if diagnosed else "bad",
        )
        if diagnosed:
            course = _book_visits(course, play)
            play.say(f"Treatment begins, with {counted(course.visits, 'visit')} a week.")
        else:
            play.say("The therapist tries again in a month, or sooner if the GM allows.")
        play.outcome("Treatment begins" if diagnosed else "No diagnosis yet")
        mind.course = course


class EndTherapy(Action):
    """Stop going."""

    title: ClassVar[str] = "End therapy"

    @classmethod
    def available(cls, mind: Investigator, book: Book) -> bool:
        """Only while in therapy."""
        return mind.course is not None

    def apply(self, mind: Investigator, play: Play) -> None:
        """The months toward the next point are lost."""
        if mind.course is None:
            raise Refused("They are not in therapy.")
        mind.course = None
        play.outcome("Leaves therapy")
        play.say("Any months toward the next point are lost.")


def target(skill: int, course: Course, book: Book) -> int:
    """One of the therapist's percentages, with the patient's cooperation."""
    return max(0, min(book.numbers["best_psychiatry"], skill + course.cooperation))


def until_review(course: Course) -> int:
    """The time to the therapist's next roll."""
    return MONTH - course.elapsed % MONTH


def attend(mind: Investigator, seconds: int, play: Play) -> None:
    """Spend time in therapy, up to the month's end at most."""
    if mind.course is None:
        return
    course = mind.course.but(elapsed=(mind.course.elapsed + seconds) % MONTH)
    if not course.elapsed:
        course = _treat(course, play) if course.visits else _diagnose_again(course, play)
        if course.months >= play.book.numbers["therapy_months"]:
            course = course.but(months=0)
            _restore(mind, play)
    mind.course = course


def _treat(course: Course, play: Play) -> Course:
    responds = _succeeds(play, "treatment", course.treat, course)
    holds = responds or _succeeds(play, "control", course.treat, course)
    play.tally(
        "Months of treatment: {months}. Symptoms broke through in {symptoms}.",
        months=1,
        symptoms=int(not responds),
    )
    if holds:
        return course.but(months=course.months + 1)
    play.tally("Full relapses, which restart therapy at diagnosis: {relapses}.", relapses=1)
    return course.but(visits=0, months=0)


def _diagnose_again(course: Course, play: Play) -> Course:
    if _succeeds(play, "diagnosis", course.diagnose, course):
        course = _book_visits(course, play)
    play.tally(
        "Attempts at a diagnosis that succeeded: {found} of {tries}.",
        found=int(course.visits > 0),
        tries=1,
    )
    return course


def _restore(mind: Investigator, play: Play) -> None:
    if not mind.lost_for_good:
        return
    before = base(mind, play.book)
    mind.lost_for_good -= 1
    if mind.points > 0:
        mind.points += base(mind, play.book) - before
    play.tally("Lost points won back by therapy: {points}.", points=1)


def _succeeds(play: Play, name: str, skill: int, course: Course) -> bool:
    needed = target(skill, course, play.book)
    return play.test(Roll(name, D100, f"Psychiatry: {name}"), or_less(needed))


def _book_visits(course: Course, play: Play) -> Course:
    dice = Dice.parse(play.book.rows("numbers")["visits"].dice or "1")
    return course.but(visits=max(1, min(7, play.roll("visits", dice, "Visits a week"))))
