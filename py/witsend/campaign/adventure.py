"""A saved adventure: the steps that the GM has lined up, and how far play has come."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field

from witsend.base.model import Frozen
from witsend.base.typed import Given, Id, Label, Name
from witsend.campaign.horror import SavedHorror
from witsend.engine.clock import LONGEST_SPAN
from witsend.engine.mind import Count

MOST_ADVENTURES = 50
MOST_STEPS = 50


class AdventureStep(Frozen):
    """One step. Its numbers are checked when it is used: tables and the party change meanwhile."""

    kind: Literal["horror", "scene", "rest", "session"]
    # A horror. Where it is a saved one, these are a copy, which stands in if that is deleted.
    saved: Id | None = None
    name: Label = Field("", title="Name of the horror")
    checks: dict[Id, Given] = {}  # by system
    secret: bool = False
    who: tuple[Id, ...] | None = None  # None is everyone, even those who join later
    own: dict[Id, Given] = {}  # by character: their modifiers, or in a rest, their care
    seconds: int = Field(0, ge=0, le=LONGEST_SPAN)

    def current(self, horrors: Iterable[SavedHorror]) -> Self:
        """With its saved horror's name and numbers as they are now."""
        for horror in horrors if self.saved else ():
            if horror.id == self.saved:
                checks, secret = self.checks | horror.checks, self.secret or horror.secret
                return self.but(name=horror.name, checks=checks, secret=secret)
        return self


class Adventure(Frozen):
    """Steps in order, of which the first `place` are played."""

    id: Id
    name: Name = Field(title="Name of the adventure")
    steps: tuple[AdventureStep, ...] = Field((), max_length=MOST_STEPS)
    place: Count = 0
    in_play: bool = False  # its next step is on the party screen

    @property
    def next(self) -> AdventureStep | None:
        """The step to play, unless all are played."""
        return self.steps[self.place] if self.place < len(self.steps) else None


def moved_on(adventures: tuple[Adventure, ...], played: str, kind: str) -> tuple[Adventure, ...]:
    """After an event of this kind, which was a step of the adventure `played`, if that is given.

    A session may need settling up on its own screen first, so ending it from anywhere counts.
    """

    def moves(adventure: Adventure) -> bool:
        if adventure.next is None:
            return False
        if played:
            return adventure.id == played
        return adventure.in_play and adventure.next.kind == kind == "session"

    if not any(map(moves, adventures)):
        return adventures
    return tuple(old.but(place=old.place + moves(old), in_play=moves(old)) for old in adventures)
