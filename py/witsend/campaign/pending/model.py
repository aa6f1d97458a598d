"""A half-done event as it is stored: the event, its seed, and the answers so far."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints

from witsend.adventures.models.horror import Horror
from witsend.base.model import Frozen
from witsend.base.typed import Id, Label
from witsend.campaign.events.playing import Event
from witsend.campaign.madness.details import MOST_NAMED, Named
from witsend.campaign.state import MOST_CHARACTERS
from witsend.engine.mind import Count

# Which dice a person throws: none, those of the check itself, or all.
Ask = Literal["none", "check", "all"]
MOST_ANSWERS = 500
LONGEST_ANSWER = 2_000


class StoredAnswer(Frozen):
    """One answer. Dice that are thrown together share a `group`."""

    name: Id
    value: Annotated[str, StringConstraints(max_length=LONGEST_ANSWER)]
    group: Count
    aced: bool = False  # the die waits for its next throw


class Answers(Frozen):
    """One character's answers, in the order given."""

    ask: Ask = "none"
    waits: bool = True  # for decisions; otherwise each takes its default, and can be changed
    given: tuple[StoredAnswer, ...] = Field((), max_length=MOST_ANSWERS)
    taken_back: Count = 0  # how often; it is part of each question's id

    def without(self, place: int) -> Self:
        """Without one answer and all that followed from it. A die thrown with it stays."""
        group = self.given[place].group
        kept = (one for n, one in enumerate(self.given) if n != place and one.group <= group)
        return self.but(given=tuple(kept), taken_back=self.taken_back + 1)


class Pending(Frozen):
    """An event that waits for answers. Playing it again with them gives the same dice."""

    event: Event
    seed: Label
    answers: dict[Id, Answers] = Field({}, max_length=MOST_CHARACTERS)  # by character
    picking: bool = False  # the GM wants to pick table rows, even with the app's dice
    horror: Horror | None = None  # to list as recent once it has happened
    from_party: bool = False  # it began on the party screen, and the GM goes back there
    named: tuple[Named, ...] = Field((), max_length=MOST_NAMED)  # on its result, so far

    def is_answered_like(self, other: "Pending") -> bool:
        """Whether everyone has given the same answers in both."""
        ours, theirs = (
            {who: one.given for who, one in pending.answers.items()} for pending in (self, other)
        )
        return ours == theirs

    def with_answers(self, who: str, answers: Answers) -> Self:
        """With one character's answers replaced."""
        return self.but(answers={**self.answers, who: answers})
