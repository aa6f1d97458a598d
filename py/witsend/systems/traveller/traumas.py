"""Living with a trauma: suppressing it for a while, and ending it by long treatment."""

from collections.abc import Iterator
from functools import lru_cache
from typing import ClassVar

from witsend.base.errors import Refused
from witsend.engine.action_bases import OnCondition
from witsend.engine.book import Book
from witsend.engine.clock import DAY, MONTH, span
from witsend.engine.conditions import lift
from witsend.engine.contract import Offer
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
        """Suppress the trauma, or stop. It stays on the sheet either way."""
        trauma = self.concerns(mind)
        if trauma.kind != "trauma":
            raise Refused("Only a trauma can be suppressed.", "condition")
        mind.amend(trauma, status=SUPPRESSED if self.suppressed else "")
        [(_, care)] = _with_care(mind, [trauma])
        _keep(mind, care := care.but(suppressed=0))
        length = span(suppression_left(care, play.book))
        now = f"suppressed for {length}" if self.suppressed else "no longer suppressed"
        play.say(f"{play.name_of(trauma)} is {now}.")


class Cure(OnCondition):
    """End a trauma by treatment."""

    title: ClassVar[str] = "Treatment ends a trauma"

    def apply(self, mind: Traveller, play: Play) -> None:
        """End the trauma. It is offered after enough treatment, but the GM can do it sooner."""
        trauma = self.concerns(mind)
        if trauma.kind != "trauma":
            raise Refused("Only a trauma can be ended by treatment.", "condition")
        play.outcome("Recovers from a trauma")
        lift(mind, play, [trauma])


def suppression_left(care: TraumaCare, book: Book) -> int:
    """The seconds until a suppressed trauma returns."""
    return max(0, book.numbers["suppression_days"] * DAY - care.suppressed)


def treatment_left(care: TraumaCare, book: Book) -> int:
    """The seconds of treatment that a trauma needs before it can end."""
    return max(0, book.numbers["trauma_months"] * MONTH - care.treated)


def trauma_offers(mind: Traveller, book: Book) -> Iterator[Offer]:
    """Suppressing each trauma, and ending those that have had their treatment."""
    for trauma, care in _with_care(mind, mind.of_kind("trauma")):
        yield from _offers(trauma.id, bool(trauma.status), not treatment_left(care, book))


@lru_cache(maxsize=1_024)  # the party screen asks for every trauma's, each time it is drawn
def _offers(trauma: int, suppressed: bool, treated: bool) -> tuple[Offer, ...]:
    given = {"condition": trauma}
    label = "Stop suppressing" if suppressed else "Suppress"
    suppress = Offer(label, "suppress", given | {"suppressed": not suppressed}, trauma)
    return (Offer("Treatment ends it", "cure", given, trauma), suppress) if treated else (suppress,)


def traumas_due(mind: Traveller, book: Book) -> Iterator[tuple[int, str]]:
    """When each suppression wears off, and when treatment can end each trauma."""
    treating = in_treatment(mind, book)
    for trauma, care in _with_care(mind, mind.of_kind("trauma")):
        if trauma.status:
            yield suppression_left(care, book), "A suppressed trauma returns"
        if treating and (left := treatment_left(care, book)):
            yield left, "Treatment can end a trauma"


def age_traumas(mind: Traveller, seconds: int, play: Play) -> None:
    """Count time in treatment, and let suppressions wear off."""
    treating, changed = in_treatment(mind, play.book), []
    affected = [trauma for trauma in mind.of_kind("trauma") if treating or trauma.status]
    for trauma, before in _with_care(mind, affected):
        care = before
        if treating and (left := treatment_left(care, play.book)):
            care = care.but(treated=care.treated + min(left, seconds))
            if seconds >= left:
                play.say("A trauma has been treated for long enough to end.", "good")
        if trauma.status and seconds < suppression_left(care, play.book):
            care = care.but(suppressed=care.suppressed + seconds)
        elif trauma.status:
            care = care.but(suppressed=0)
            mind.amend(trauma, status="")
            play.say(f"{play.name_of(trauma)} is no longer suppressed.", "bad")
        if care is not before:
            changed.append(care)
    if changed:
        _keep(mind, *changed)


def _with_care(mind: Traveller, traumas: list[Condition]) -> list[tuple[Condition, TraumaCare]]:
    known = {care.trauma: care for care in mind.trauma_care}
    return [(one, known.get(one.id) or TraumaCare.shared(trauma=one.id)) for one in traumas]


def _keep(mind: Traveller, *changed: TraumaCare) -> None:
    by_trauma = {care.trauma: care for care in (*mind.trauma_care, *changed)}
    in_order = (by_trauma[trauma] for trauma in sorted(by_trauma))
    mind.trauma_care = tuple(care for care in in_order if care.treated or care.suppressed)
