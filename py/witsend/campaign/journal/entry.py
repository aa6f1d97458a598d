"""A journal entry. It is kept as told, so later changes to tables or names leave it alone."""

from typing import Annotated, Literal

from pydantic import Field

from witsend.base.model import Frozen
from witsend.engine.mind import Count, Seconds
from witsend.engine.narrator import Step

Level = Annotated[int, Field(ge=-(10**12), le=10**12)]
# "prep" is the GM's own business, such as notes and house rules: no part of the story.
EntryKind = Literal["check", "action", "correction", "time", "session", "party", "prep"]


class Part(Frozen):
    """What one event did to one character."""

    who: str
    name: str
    headline: str = ""
    held: bool | None = None
    meter: str = ""  # the name of what `before` and `after` measure
    before: Level = 0
    after: Level = 0
    also: tuple[tuple[str, Level, Level], ...] = ()  # the same, for other meters that moved
    gained: tuple[str, ...] = ()  # new conditions, by name
    steps: tuple[Step, ...] = ()

    @property
    def moves(self) -> list[tuple[str, int, int]]:
        """Every meter that moved, with its value before and after."""
        first = [(self.meter, self.before, self.after)] if self.before != self.after else []
        return [*first, *self.also]

    @property
    def besides(self) -> list[str]:
        """The new conditions that the headline does not already name."""
        return [name for name in self.gained if name != self.headline]

    @property
    def news(self) -> tuple[str, int, int]:
        """The first meter that moved, or else the main one."""
        return next(iter(self.moves), (self.meter, self.before, self.after))


class Entry(Frozen):
    """One event: one line in the journal, and one step of undo."""

    kind: EntryKind
    title: str
    session: Count
    clock: Seconds
    secret: bool = False
    parts: tuple[Part, ...] = ()

    def words(self) -> str:
        """All that it says, as plain text."""
        lines = [self.title]
        for part in self.parts:
            lines += [part.name, part.headline, *(step.text for step in part.steps)]
        return "\n".join(filter(None, lines))
