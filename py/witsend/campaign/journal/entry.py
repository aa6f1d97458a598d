"""A journal entry. It is kept as told, so later changes to tables or names leave it alone."""

from typing import Annotated, Literal

from pydantic import Field

from witsend.base.model import Frozen
from witsend.engine.mind import Condition, Count, Seconds
from witsend.engine.narrator import Step

Level = Annotated[int, Field(ge=-(10**12), le=10**12)]
# "prep" is the GM's own business, such as house rules: no part of the story.
EntryKind = Literal["check", "action", "correction", "time", "session", "party", "prep", "note"]
NAMING = "A madness is named"  # the title of a correction that only says what a condition is


def with_detail(name: str, detail: str) -> str:
    """`Phobia (Mirrors)`."""
    return f"{name} ({detail})" if detail else name


class ConditionChange(Frozen):
    """A condition that came onto a sheet, or left it."""

    id: Count
    kind: str
    name: str
    printed: str = ""  # the rules' own name for it, where the GM typed another
    detail: str = ""  # what it was, in words that the player may read
    cause: str = ""
    secret: bool = False  # it came of a secret check whose cause is no secret horror
    ended: bool = False
    scene: bool = False  # it was to last only for the scene
    left: Seconds | None = None  # of one that ended, the time that it had to run before the event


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
    gained: tuple[str, ...] = ()  # new conditions, by name, the worst first
    steps: tuple[Step, ...] = ()
    conditions: tuple[ConditionChange, ...] = ()  # empty in entries of save format 1
    # The steps may speak of these horrors, besides the entry's own, or of an unnamed secret.
    causes: tuple[str, ...] = ()
    secret_cause: bool = False
    typed: tuple[str, ...] = ()  # the GM's own words among the rules', which may name a horror
    hidden: bool = False  # of an NPC who was not shown; it counts once they are deleted

    @property
    def worst(self) -> str:
        """The worst thing that happened: a new condition, or else the headline."""
        return self.described(self.gained[0]) if self.gained else self.headline

    def described(self, name: str) -> str:
        """A new condition's name, with what it is if that has been said. Other words stay."""
        details = (one.detail for one in self.conditions if one.name == name and not one.ended)
        return with_detail(name, next(details, ""))

    @property
    def moves(self) -> list[tuple[str, int, int]]:
        """Every meter that moved, with its value before and after."""
        first = [(self.meter, self.before, self.after)] if self.before != self.after else []
        return [*first, *self.also]

    @property
    def besides(self) -> list[str]:
        """The new conditions that the headline does not already name."""
        return [self.described(name) for name in self.gained if name != self.headline]

    @property
    def first_move(self) -> tuple[str, int, int]:
        """The first meter that moved, or else the main one."""
        return next(iter(self.moves), (self.meter, self.before, self.after))


class Entry(Frozen):
    """One event: one line in the journal, and one step of undo."""

    kind: EntryKind
    title: str
    session: Count
    clock: Seconds
    secret: bool = False  # a secret check, or a private note
    parts: tuple[Part, ...] = ()
    causes: tuple[str, ...] | None = None  # the horrors behind it; None in save format 1
    text: str = ""  # of a note

    @property
    def is_naming(self) -> bool:
        """Whether it only says what a madness is."""
        return self.kind == "correction" and self.title == NAMING

    def brought(self, who: str, condition: Condition) -> bool:
        """Whether this event put a condition on a character's sheet."""
        changes = (one for part in self.parts if part.who == who for one in part.conditions)
        return any(one.id == condition.id and not one.ended for one in changes)

    def words(self) -> str:
        """All that it says, as plain text."""
        lines = [self.title, self.text]
        for part in self.parts:
            lines += [part.name, part.headline, *(step.text for step in part.steps)]
            lines += [one.detail for one in part.conditions]
        return "\n".join(filter(None, lines))
