"""A journal entry. It stores its text, so later changes to tables or names do not alter it."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from witsend.base.model import Frozen, OnDemand
from witsend.campaign.story.timestamps import Shift
from witsend.engine.mind import Condition, Count, Seconds
from witsend.engine.narrator import Step

ENTRY_FORMAT = 3
Level = Annotated[int, Field(ge=-(10**12), le=10**12)]
# "prep" is the GM's own business, such as house rules: no part of the story.
EntryKind = Literal["check", "action", "correction", "time", "session", "party", "prep", "note"]
# What happened, wherever the kind does not say enough. No code reads that from a title.
What = Literal[
    "",
    "horror",  # a check, or a horror's attack
    "adjusted",  # points were given or taken
    "round",
    "madness_named",
    "joins",
    "updated",  # by a hand-off
    "retires",
    "returns",
    "deleted",
    "note_deleted",
]


def with_detail(name: str, detail: str) -> str:
    """`Phobia (Mirrors)`."""
    return f"{name} ({detail})" if detail else name


class ConditionChange(Frozen):
    """A condition that came onto a sheet, or left it."""

    id: Count  # 0 where only its name is known
    kind: str  # empty in that case too
    name: str
    printed: str = ""  # the rules' own name for it, where the GM typed another
    detail: str = ""  # what it was, in words that the player may read
    cause: str = ""
    secret: bool = False  # it came of a secret check whose cause is no secret horror
    ended: bool = False
    scene: bool = False  # it was to last only for the scene
    left: Seconds | None = None  # of one that ended, the time that it had to run before the event
    introduced_by: str = ""  # for one with no kind, the words before its name, which may give it

    @property
    def cause_unknown(self) -> bool:
        """Whether the entry does not say where it came from, so that it may be a secret."""
        return not (self.id or self.cause)


class Correction(NamedTuple):
    """What the GM changed about a condition that is known only by its name."""

    name: str
    new_name: str = ""
    retimed: bool = False
    concealed: bool = False
    new_cause: bool = False  # the entry does not say which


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
    conditions: tuple[ConditionChange, ...] = ()
    corrections: tuple[Correction, ...] = ()
    # The horrors behind the marks that it touches, besides the entry's own.
    causes: tuple[str, ...] = ()
    secret_cause: bool = False
    typed: tuple[str, ...] = ()  # the GM's own words in the headline
    private_steps: bool = False  # they may tell of a secret check, so players get only the dice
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


class CharacterSummary(Frozen):
    """As much of a character as a recap needs. The journal keeps it when they are deleted."""

    who: str
    name: str
    game: str
    place: Count = 10**9  # among the campaign's characters
    npc: bool = False
    hidden: bool = False
    retired: bool = False
    meters: dict[str, Level] = {}
    conditions: tuple[ConditionChange, ...] = ()  # the worst first


class Entry(Frozen):
    """One event: one line in the journal, and one step of undo."""

    kind: EntryKind
    title: str
    session: Count
    clock: Seconds
    format: int = 0  # set as it is kept. An entry that is stored without it is an older one.
    shift: Shift = 0  # the state's, so that the past keeps its dates
    what: What = ""
    about: str = ""  # the id of a note, or of a character who has no part
    name: str = ""  # that character's, at the time
    secret: bool = False  # a secret check, or a private note
    parts: tuple[Part, ...] = ()
    causes: tuple[str, ...] = ()  # the horrors behind it
    typed: tuple[str, ...] = ()  # the GM's own words in the title, besides those horrors' names
    public_name: str = ""  # what players call its horror while that is secret
    text: str = ""  # a note, or the line that is read out for a horror
    deleted: Annotated[CharacterSummary, OnDemand(CharacterSummary)] | None = None

    def brought(self, who: str, condition: Condition) -> bool:
        """Whether this event put a condition on a character's sheet."""
        changes = (one for part in self.parts if part.who == who for one in part.conditions)
        return any(one.id == condition.id and not one.ended for one in changes)

    @property
    def is_naming(self) -> bool:
        """Whether it only says what a madness is."""
        return self.what == "madness_named"

    def words(self) -> str:
        """All that it says, as plain text."""
        return "\n".join(filter(None, self._lines()))

    def _lines(self) -> Iterator[str]:
        yield from (self.title, self.public_name, self.text)
        for part in self.parts:
            yield from (part.name, part.headline, *(step.text for step in part.steps))
            yield from (one.detail for one in part.conditions)
