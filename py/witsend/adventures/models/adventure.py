"""A saved adventure: the steps that the GM has lined up, and which of them are played."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field

from witsend.adventures.models.horror import Horror, SavedHorror
from witsend.base.model import Frozen
from witsend.base.typed import Given, Id, Label, Name, Text
from witsend.dice import LossFormula
from witsend.engine.clock import LONGEST_SPAN
from witsend.engine.mind import Count

MOST_ADVENTURES = 50
MOST_STEPS = 50
OWN_HORROR = (
    "name",
    "loss",
    "checks",
    "creature",
    "tag",
    "public_name",
    "line",
)  # the fields that a step keeps of an unsaved horror
_STEP_KINDS = {"act": "horror", "time": "rest"}  # by the kind of event, where they differ


class AdventureStep(Frozen):
    """One step. Its numbers are checked when it is used: tables and the party change meanwhile."""

    id: Id = "new"  # until it joins an adventure
    kind: Literal["horror", "scene", "rest", "session"]
    played: bool = False
    # The id of a saved horror, whose name and numbers override the step's own.
    saved: Id | None = None
    name: Label = Field("", title="Name of the horror")
    loss: LossFormula | None = None
    checks: dict[Id, Given] = {}  # by system
    creature: bool = True
    tag: Label = ""
    secret: bool = False  # a secret check
    public_name: Label = Field("", title="Public name")  # it makes the real name a secret
    line: Text = Field("", title="Line to read out")
    who: tuple[Id, ...] | None = None  # None is everyone, even those who join later
    own: dict[Id, Given] = {}  # by character: their modifiers, or in a rest, any change of care
    seconds: int = Field(0, ge=0, le=LONGEST_SPAN)

    def horror(self, horrors: Iterable[SavedHorror]) -> Horror:
        """The horror that is met here: the saved one as it is now, or else the step's own."""
        for saved in horrors if self.saved else ():
            if saved.id == self.saved:
                return saved.as_met().but(checks=self.checks | saved.checks)
        return Horror().but(**{field: getattr(self, field) for field in OWN_HORROR})


class Adventure(Frozen):
    """Steps in the order planned. They can be played in any order, and again."""

    id: Id
    name: Name = Field(title="Name of the adventure")
    steps: tuple[AdventureStep, ...] = Field((), max_length=MOST_STEPS)
    place: Count = 0  # the index from which to look for the next step
    in_play: bool = False  # its next step is on the party screen

    @property
    def unplayed(self) -> dict[int, AdventureStep]:
        """The steps that are still to come, by index."""
        return {index: step for index, step in enumerate(self.steps) if not step.played}

    @property
    def next_index(self) -> int | None:
        """The first unplayed step after the last one played, or else the first passed over."""
        return min(self.unplayed, key=lambda index: (index < self.place, index), default=None)

    @property
    def next(self) -> AdventureStep | None:
        """The step to offer, unless all are played."""
        return None if (index := self.next_index) is None else self.steps[index]

    def unstarted(self) -> Self:
        """The plan alone, with no step played."""
        steps = tuple(step.but(played=False) for step in self.steps)
        return self.but(steps=steps, place=0, in_play=False)

    def with_step(self, index: int, step: AdventureStep) -> Self:
        """With one step replaced."""
        return self.but(steps=(*self.steps[:index], step, *self.steps[index + 1 :]))

    def with_played(self, index: int) -> Self:
        """With a step played. Playing one again does not change which is next."""
        step = self.steps[index]
        if step.played:
            return self
        return self.with_step(index, step.but(played=True)).but(place=index + 1)


def moved_on(
    adventures: tuple[Adventure, ...], adventure_id: str, kind: str, step_id: str = ""
) -> tuple[Adventure, ...]:
    """The adventures after an event of this kind, with the step that it plays marked as played.

    With no step's id, it plays the adventure's next step. Ending a session from any screen plays
    that step if it is next in play, because a session may first need settling on its own screen.
    """

    def played_index(adventure: Adventure) -> int | None:
        if adventure.id == adventure_id and step_id:
            wanted = (step_id, _STEP_KINDS.get(kind, kind))
            steps = enumerate(adventure.steps)
            return next((n for n, step in steps if (step.id, step.kind) == wanted), None)
        if adventure_id:
            return adventure.next_index if adventure.id == adventure_id else None
        ends = kind == "session" and adventure.in_play and adventure.next
        return adventure.next_index if ends and ends.kind == kind else None

    indexes = list(map(played_index, adventures))
    if all(index is None for index in indexes):
        return adventures
    return tuple(
        old.but(in_play=False) if index is None else old.with_played(index).but(in_play=True)
        for old, index in zip(adventures, indexes, strict=True)
    )
