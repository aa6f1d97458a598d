"""What a game provides. Nothing outside a system's own package branches on its name."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Set
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from pydantic import Field

from witsend.base.model import Frozen, Model
from witsend.base.typed import Label, Name, folded
from witsend.dice import Loss
from witsend.engine.book import Book
from witsend.engine.conversion import loss_for, row_for
from witsend.engine.mind import Condition, Habit, Mind
from witsend.engine.moods import HELPLESS, MOODS, Ladder
from witsend.engine.play import Play, Roll
from witsend.engine.recovery import Recovery
from witsend.engine.tables import Row

M = TypeVar("M", bound=Mind)
Suggestions = Literal["fears", "compulsions", "delusions", "traumas"]


class Action(Frozen):
    """Something done to one character. Its form is drawn from its fields."""

    title: ClassVar[str]
    # Where it is offered besides the character's page: just before or after a game session ends.
    moment: ClassVar[Literal["", "closing", "closed"]] = ""
    # One form serves several characters, so must not read the mind.
    for_group: ClassVar[bool] = False

    @abstractmethod
    def apply(self, mind: Any, play: Play) -> None:
        """The rule: change `mind`, asking and telling `play`."""

    def cause(self, book: Book) -> str:
        """The name of the horror that is recorded as the cause of any new marks."""
        return ""

    def typed_cause(self) -> str:
        """The cause, if the GM named it. A secret check makes that horror a secret."""
        return str(getattr(self, "source", "") or "")

    def shared_roll(self) -> Roll | None:
        """The roll that is made once for a whole group, such as a speaker's."""
        return None

    def heading(self) -> str:
        """The title of its journal entry, unless it is a check against a named horror."""
        return self.title

    def concerns(self, mind: Mind) -> Condition | Habit | None:
        """The mark that this follows up on. If its cause is secret, so is that of any new marks."""
        return None

    @classmethod
    def prefilled(cls, mind: Any) -> Mapping[str, object]:
        """What its form starts with for a character, where the fields' defaults will not do."""
        return {}

    @classmethod
    def available(cls, mind: Any, book: Book) -> bool:
        """Whether to offer the form now."""
        return True


class HorrorCheck(Action):
    """The base of every system's action `check`."""

    title: ClassVar[str] = "Horror check"
    source: Label = Field("", title="Name of the horror")

    def cause(self, book: Book) -> str:
        """The horror's name."""
        return self.source

    @abstractmethod
    def brief(self, book: Book) -> str:
        """A summary of how bad it is, in a few characters, such as `1/1d6`."""

    def stated_loss(self, book: Book) -> str:
        """Its loss, in a game whose checks have one."""
        return ""

    def distance(self, row: Row, book: Book) -> int:
        """In a game without losses, how far this check is from a row of the table `conversion`."""
        raise NotImplementedError


class SituationCheck(HorrorCheck):
    """A check that can be picked from the system's table `situations`."""

    situation: Name | None = None

    def cause(self, book: Book) -> str:
        """The horror's name, or else the situation's."""
        if self.source or not self.situation:
            return self.source
        return book.row("situations", self.situation, "situation").name


class Meter(NamedTuple):
    """A gauge on a character's card."""

    label: str
    value: int
    top: int
    bottom: int = 0
    marks: tuple[tuple[int, str], ...] = ()  # thresholds, with their names
    rising: bool = False  # more is worse
    parts: tuple[tuple[int, str], ...] = ()  # the harm taken, as named amounts
    limit: int | None = None  # the maximum that is shown, if the value can pass it
    pips: bool = False  # few enough to draw one by one


class Offer(NamedTuple):
    """An action that takes one tap, shown on a condition or on the card."""

    label: str
    action: str
    given: Mapping[str, object] = {}
    condition: int | None = None
    players: bool = False  # the character's player may tap it, on their own phone
    due: bool = False  # a roll that is due this round


class NoOptions(Frozen):
    """For a system without house options."""


class System(ABC, Generic[M]):
    """One game's sanity rules. Every method that takes a `Play` may change the mind it is given."""

    inputs: type[Model]  # what a new character needs
    mind: type[M]
    tracked: tuple[str, ...]  # fields that `edit` sets, besides the inputs
    options: type[Frozen] = NoOptions
    actions: Mapping[str, type[Action]]
    offered_only: tuple[str, ...] = ()  # actions with no form, which only `offers` reach
    questions: frozenset[str]  # the name of every roll, pick and decision
    check_rolls: frozenset[str] = frozenset({"check"})  # what "players roll the check" asks
    player_decisions: frozenset[str] = frozenset()  # all others are the GM's
    player_facts: Mapping[str, str] = {}  # labels for players, by field of the sheet
    gravest: tuple[str, ...] = ()  # kinds of condition, the worst first
    lasting: frozenset[str]  # kinds of condition that outlast a night's sleep
    masking: frozenset[str] = frozenset()  # kinds that suspend other conditions while they last
    loss_unit: str  # what a check costs, such as "Sanity"
    habit_unit: str = ""  # what `Habit.count` counts, if the game has habituation
    rolls_tables: bool = False  # a check may roll a row that the GM could pick instead
    rolled_on: Mapping[str, str] = {}  # by kind of condition, a table to pick it from by hand
    # Whether ending a session settles what play has built up. It skips whoever is away.
    settles_by_session: bool = False
    # An option that is offered beside converted numbers while it is off, and the reason why.
    conversion_note: tuple[str, str] | None = None
    assumptions: tuple[str, ...] = ()  # what `autopilot` decides, in sentences
    sample_party: Mapping[str, Mapping[str, object]]  # inputs, by name
    sample_horrors: Mapping[str, Mapping[str, object]]  # checks, by name

    @abstractmethod
    def create(self, inputs: Any, play: Play) -> M:
        """A new character."""

    @abstractmethod
    def sheet(self, mind: M, book: Book) -> dict[str, object]:
        """The derived values of the public sheet."""

    @abstractmethod
    def meters(self, mind: M, book: Book) -> tuple[Meter, ...]:
        """The card's gauges. The first is the one that is charted over time."""

    def moods(self, mind: M, book: Book) -> Ladder:
        """The candidate moods from `MOODS`, worst first. The default goes by the first meter."""
        meter = self.meters(mind, book)[0]
        full = meter.top - meter.bottom
        left = meter.top - meter.value if meter.rising else meter.value - meter.bottom
        return {
            "Overwhelmed": full and left <= 0,
            "Coming apart": left * 4 < full,
            "Fraying": left * 2 < full,
            "Rattled": left * 10 < full * 9,
        }

    def mood(self, mind: M, book: Book) -> str:
        """How the character is doing, in a word or two and no figures."""
        mood = next((mood for mood, holds in self.moods(mind, book).items() if holds), "Steady")
        helpless = any(self.stops_acting(condition, book) for condition in mind.conditions)
        return HELPLESS if helpless and MOODS[mood] < MOODS[HELPLESS] else mood

    def mood_step(self, mind: M, book: Book) -> int:
        """The mood as a step from 0 to 4. It tells players no more than the mood's word does."""
        return MOODS[self.mood(mind, book)]

    def loss(self, before: M, after: M, book: Book) -> int:
        """What a check cost: how far it worsened the first meter."""
        old, new = self.meters(before, book)[0], self.meters(after, book)[0]
        return max(0, new.value - old.value if old.rising else old.value - new.value)

    def risks(self, before: M, after: M, book: Book) -> Iterable[str]:
        """The consequences of a check whose chance a GM wants to know, by name."""
        return [book.rows("conditions")[kind].name for kind in gained_kinds(before, after)]

    def scars(self, before: M, after: M, book: Book) -> Iterable[str]:
        """The lasting consequences of an event, by name, for forecasts."""
        if after.serial == before.serial:
            return ()
        kinds = book.rows("conditions")
        return [kinds[kind].name for kind in gained_kinds(before, after) if kind in self.lasting]

    def offers(self, mind: M, book: Book) -> Iterable[Offer]:
        """One-tap actions that make sense now."""
        return ()

    def player_decides(self, name: str, question: str) -> bool:
        """Whether a decision is the player's, and not the GM's."""
        return name in self.player_decisions

    def rank(self, condition: Condition, book: Book) -> int:
        """A sort key for conditions, in which the worst has the lowest rank."""
        known = condition.kind in self.gravest
        return self.gravest.index(condition.kind) if known else len(self.gravest)

    def stops_acting(self, condition: Condition, book: Book) -> bool:
        """Whether a condition keeps its character from acting in a fight."""
        return False

    def unconscious(self, mind: M) -> bool:
        """Whether a character is unconscious or dying, and so left out of checks unless ticked."""
        return False

    def lasts_the_scene(self, condition: Condition) -> bool:
        """Whether a condition ends with the scene. With no length, it also ends after an hour."""
        return condition.scene

    def owed(self, mind: M, book: Book) -> str:
        """What a character must do before the game session can end, in a few words."""
        return ""

    def suggestions(self, condition: Condition, book: Book) -> Suggestions | None:
        """The table that suggests what a condition is, if the rules leave that to the group."""
        return None

    def recovery(self, mind: M, book: Book) -> Recovery | None:
        """The recovery that time brings to a character as they are now, if any does."""
        return None

    def next_due(self, mind: M, book: Book) -> Iterable[tuple[int, str]]:
        """What time will bring besides a condition's end, each with the seconds until then."""
        recovery = self.recovery(mind, book)
        return [(recovery.due_in(mind), recovery.brings)] if recovery and recovery.brings else []

    def from_loss(self, loss: Loss, book: Book) -> dict[str, object]:
        """What this game's check takes for a horror that is written as a loss, such as `1/1d6`."""
        if "conversion" not in book.game.tables:
            return {"loss": str(loss)}
        return self.converted(row_for(loss, book), book)

    def converted(self, row: Row, book: Book) -> dict[str, object]:
        """What the check takes for a row of the table `conversion`."""
        return {"difficulty": row.value}

    def without_creature(self, given: dict[str, Any], book: Book) -> dict[str, Any]:
        """Adapt the result of `from_loss` to a horror that is a sight or an event."""
        return given

    def to_loss(self, check: Any, book: Book) -> Loss:
        """Convert a check that states no loss into one, from which other games can convert it."""
        return loss_for(book, lambda row: check.distance(row, book))

    @abstractmethod
    def give(self, mind: M, points: int, play: Play) -> None:
        """Make a character better by so many of `loss_unit`."""

    @abstractmethod
    def take(self, mind: M, points: int, play: Play) -> None:
        """Make a character worse by so many of `loss_unit`, with all that such a loss brings."""

    def written(self, field: str, value: object) -> object:
        """An input or tracked value as the game writes it, such as `d12+1` for 13."""
        return value

    def habit_text(self, habit: Habit, book: Book) -> str:
        """What a habit means for the next check."""
        return f"{self.habit_unit}: {habit.count}"

    def settle(self, mind: M, play: Play) -> None:
        """Clamp values to their ranges, and update threshold conditions. Runs after every event."""

    def maximums(self, mind: M, book: Book) -> Mapping[str, int | None]:
        """The full value of each tracked field. One that is full follows an edit of its maximum."""
        return {}

    def edited(self, before: M, mind: M, given: set[str], play: Play) -> None:
        """Apply the consequences of editing the fields in `given`, or refuse. It rolls nothing."""

    def ended(self, mind: M, condition: Condition, play: Play) -> None:
        """Follow up on a condition that has just left the sheet, for whatever reason."""

    def elapse(self, mind: M, seconds: int, play: Play) -> None:
        """Run recovery from `play.now` on. No condition runs out before the span's end."""
        if recovery := self.recovery(mind, play.book):
            recovery.run(mind, seconds, play)

    def next_stop(self, mind: M, seconds: int, play: Play) -> int:
        """How much of this time can pass before `fall_due` has something to do."""
        return seconds

    def fall_due(self, mind: M, play: Play) -> None:
        """Apply what is due when the clock stops. Unlike `elapse`, it may start conditions."""

    def end_scene(self, mind: M, play: Play) -> None:
        """End the scene, after the conditions that last a scene have ended."""

    def end_session(self, mind: M, play: Play) -> None:
        """Close a game session, or refuse until the GM has done what it needs."""

    def autopilot(self, mind: M, play: Play) -> None:
        """In a forecast, do what `end_session` would wait on the GM for."""

    def simplify(self, mind: M, coming: Set[str], book: Book) -> None:
        """In a forecast, drop what can change no later meter, loss or scar, so that plays merge.

        `coming` has the folded names of the horrors that are still to be met. Until the end, there
        are only checks, ends of scene or session, and rests, which end the scene first.
        """
        if mind.habits:
            mind.habits = tuple([h for h in mind.habits if h.unmoved or folded(h.source) in coming])


def system_of(book: Book) -> System[Any]:
    """The rules of a book's game."""
    rules: System[Any] = book.game.rules
    return rules


def gained_kinds(before: Mind, after: Mind) -> Iterable[str]:
    """The kinds of the conditions that are new on the sheet."""
    if after.serial == before.serial:
        return ()
    return {new.kind: None for new in after.conditions if new.id > before.serial}
