"""What every system keeps about a character. Each system adds its own numbers.

Times are all lengths, never readings of the clock, so a character can move between campaigns.
"""

from collections.abc import Callable, Hashable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Annotated, Self

from pydantic import Field

from witsend.base.model import Frozen, Model
from witsend.base.stretches import differing_stretches
from witsend.base.typed import Id, Label, Name, Notes, Text, folded

Count = Annotated[int, Field(ge=0, le=10**9)]
Seconds = Annotated[int, Field(ge=0, le=10**14)]
Snapshot = tuple[Hashable, ...]


class Mark(Frozen):
    """Something that a horror left behind. Players never see its note, or a secret cause."""

    id: Count
    uid: Count = 0  # random, as an undo or a copy can repeat an `id`
    cause: Label = ""
    secret: bool = False
    note: Notes = ""


class Wording(Frozen):
    """A condition's name and effect, as the rules word them."""

    name: Name
    effect: Text = ""


class Detail(Frozen):
    """What a madness is, and how to play it. The player reads it, and it changes no number."""

    name: Name
    trigger: Text = ""
    cue: Text = ""
    by_player: bool = False  # the player wrote its name, so it gives them no secret


class Condition(Mark):
    """A Backlash, insanity, phobia or the like."""

    kind: Id  # a row of the system's table `conditions`
    name: Name
    effect: Text = ""
    left: Seconds | None = None  # counted down by the clock
    waiting: bool = False  # its time has not started to run
    scene: bool = False  # ends with the scene
    age: Seconds = 0  # time so far, if it lasts the scene and has no length of its own
    until: Label = ""  # when it ends, in words, if not by the clock
    status: Label = ""  # such as "suppressed"
    tag: Label = ""  # for the system's own use, often a table row's effect
    printed: Wording | None = None  # the rules' wording, shown instead of a secret rewording
    detail: Detail | None = None
    timed_by_hand: bool = False  # the GM has set its length, so no rule ends it sooner


class Habit(Frozen):
    """How used a character is to one source of horror. Each system gives `count` its meaning."""

    source: Name
    count: Count = 0
    unmoved: bool = False  # by species or background
    worst: Count | None = None  # the most that a failure against it could have cost, if known
    meeting_left: Seconds = 0  # time left in the meeting that was counted last
    secret: bool = False


class Mind(Model):
    """One character's numbers, conditions and habits.

    A rule changes a draft of it, which is kept only if the whole event goes through.
    Fields hold immutable values alone, so a shallow copy is a full one.
    """

    conditions: tuple[Condition, ...] = ()
    habits: tuple[Habit, ...] = ()
    held: tuple[Id, ...] = ()  # kinds of condition whose threshold is crossed
    serial: Count = 0  # the last id given to a mark
    npc: bool = Field(False, title="NPC")  # kept here because some games' rules ask

    if not TYPE_CHECKING:
        # Skip pydantic's own, which only notes the fields that were set and costs 10% of a
        # forecast.
        __setattr__ = object.__setattr__

    def draft(self) -> Self:
        """A copy for a rule to change."""
        return self.__copy__()

    def snapshot(self) -> Snapshot:
        """Every field's value, as a key. Much quicker to make and to compare than a copy."""
        return tuple(self.__dict__.values())

    def restore(self, snapshot: Snapshot) -> None:
        """Restore the values from a snapshot of this mind, or of one of its drafts."""
        self.__dict__.update(zip(self.__dict__, snapshot))  # noqa: B905 - strict is a third slower

    def next_id(self) -> int:
        """An id for a new mark."""
        self.serial += 1
        return self.serial

    def has(self, kind: str) -> bool:
        """Whether a condition of this kind is on the sheet."""
        return kind in [condition.kind for condition in self.conditions]

    def of_kind(self, *kinds: str) -> list[Condition]:
        """The conditions of these kinds, oldest first."""
        return [condition for condition in self.conditions if condition.kind in kinds]

    def amend(self, condition: Condition, **changes: object) -> None:
        """Change one condition in its place."""
        self.conditions = tuple(
            old.but(**changes) if old.id == condition.id else old for old in self.conditions
        )

    def habit(self, source: str) -> Habit | None:
        """What is tracked for this source, if anything."""
        key = folded(source)
        for habit in self.habits:
            if folded(habit.source) == key:
                return habit
        return None

    def count(self, source: str) -> int:
        """The habit's count, or 0."""
        habit = self.habit(source)
        return habit.count if habit else 0

    def marks(self) -> Iterator[Mark]:
        """Every mark, whichever field its system keeps it in."""
        return chain.from_iterable(self._mark_fields().values())

    def marks_besides(self, other: Self) -> Iterator[Mark]:
        """The marks that another draft does not have. It is quick, however many they share."""
        for field, marks in self._mark_fields().items():
            for _, own in differing_stretches(getattr(other, field), marks):
                yield from marks[own]

    def replace_marks(self, change: Callable[[Mark], Mark]) -> None:
        """Replace every mark by `change(mark)`."""
        for field, marks in self._mark_fields().items():
            setattr(self, field, tuple(map(change, marks)))

    def _mark_fields(self) -> dict[str, tuple[Mark, ...]]:
        return {
            field: value
            for field, value in self.__dict__.items()
            if isinstance(value, tuple) and value and isinstance(value[0], Mark)
        }
