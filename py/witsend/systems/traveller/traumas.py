"""Living with a trauma: suppressing it for a while, and ending it by long treatment."""

from collections.abc import Iterator
from typing import ClassVar

from witsend.base.errors import Refused
from witsend.engine.book import Book
from witsend.engine.clock import DAY, MONTH, span
from witsend.engine.conditions import lift
from witsend.engine.contract import Offer
from witsend.engine.corrections import OnCondition
from witsend.engine.mind import Condition
from witsend.engine.play import Play
from witsend.systems.traveller.care import in_treatment
from witsend.systems.traveller.mind import TraumaCare, Traveller

SUPPRESSED = "suppressed"


class Suppress(OnCondition):
    """Keep a trauma down with rest or medication for a while, or stop doing so."""

    title: ClassVar[str] = "Trauma"
    suppressed: bool = True

    def apply(self, mind: Traveller, play: Play) -> None:
        """It stays on the sheet either way."""
        trauma = self.concerns(mind)
        if trauma.kind != "trauma":
            raise Refused("Only a trauma can be suppressed.", "condition")
        mind.amend(trauma, status=SUPPRESSED if self.suppressed else "")
        _keep(mind, _care_of(mind, trauma).but(suppressed=0))
        length = span(suppression_left(mind, trauma, play.book))
        now = f"suppressed for {length}" if self.suppressed else "no longer suppressed"
        play.say(f"{trauma.name} is {now}.")


class Cure(OnCondition):
    """End a trauma by treatment."""

    title: ClassVar[str] = "Treatment ends a trauma"

    def apply(self, mind: Traveller, play: Play) -> None:
        """It is offered once its months of treatment are done, but the GM has the last word."""
        trauma = self.concerns(mind)
        if trauma.kind != "trauma":
            raise Refused("Only a trauma can be ended by treatment.", "condition")
        play.outcome("Recovers from a trauma")
        lift(mind, play, [trauma])


def suppression_left(mind: Traveller, trauma: Condition, book: Book) -> int:
    """The seconds until a suppressed trauma returns."""
    return max(0, book.numbers["suppression_days"] * DAY - _care_of(mind, trauma).suppressed)


def treatment_left(mind: Traveller, trauma: Condition, book: Book) -> int:
    """The seconds of treatment that a trauma needs before it can end."""
    return max(0, book.numbers["trauma_months"] * MONTH - _care_of(mind, trauma).treated)


def trauma_offers(mind: Traveller, book: Book) -> Iterator[Offer]:
    """Suppressing each trauma, and ending those that have had their treatment."""
    for trauma in mind.of_kind("trauma"):
        given = {"condition": trauma.id}
        if not treatment_left(mind, trauma, book):
            yield Offer("Treatment ends it", "cure", given, trauma.id)
        label = "Stop suppressing" if trauma.status else "Suppress"
        yield Offer(label, "suppress", given | {"suppressed": not trauma.status}, trauma.id)


def traumas_due(mind: Traveller, book: Book) -> Iterator[tuple[int, str]]:
    """When each suppression wears off, and when treatment can end each trauma."""
    for trauma in mind.of_kind("trauma"):
        if trauma.status:
            yield suppression_left(mind, trauma, book), "A suppressed trauma returns"
        if in_treatment(mind, book) and (left := treatment_left(mind, trauma, book)):
            yield left, "Treatment can end a trauma"


def age_traumas(mind: Traveller, seconds: int, play: Play) -> None:
    """Count time in treatment, and let suppressions wear off."""
    for trauma in mind.of_kind("trauma"):
        care = before = _care_of(mind, trauma)
        if in_treatment(mind, play.book) and (left := treatment_left(mind, trauma, play.book)):
            care = care.but(treated=care.treated + min(left, seconds))
            if seconds >= left:
                play.say("A trauma has been treated for long enough to end.", "good")
        if trauma.status and seconds < suppression_left(mind, trauma, play.book):
            care = care.but(suppressed=care.suppressed + seconds)
        elif trauma.status:
            care = care.but(suppressed=0)
            mind.amend(trauma, status="")
            play.say(f"{trauma.name} is no longer suppressed.", "bad")
        if care is not before:
            _keep(mind, care)


def _care_of(mind: Traveller, trauma: Condition) -> TraumaCare:
    known = (care for care in mind.trauma_care if care.trauma == trauma.id)
    return next(known, None) or TraumaCare.shared(trauma=trauma.id)


def _keep(mind: Traveller, care: TraumaCare) -> None:
    others = [other for other in mind.trauma_care if other.trauma != care.trauma]
    kept = [*others, care] if care.treated or care.suppressed else others
    mind.trauma_care = tuple(sorted(kept, key=lambda one: one.trauma))
