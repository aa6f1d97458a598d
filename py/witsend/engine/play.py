"""The one object that a rule asks for dice, table rows and decisions, and tells its story to.

Its subclasses answer in different ways: for ordinary play, real dice, a script, or exact odds.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar, TypeVarTuple

from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.base.words import listed, quoted
from witsend.dice import Dice, Target
from witsend.engine.book import Book
from witsend.engine.clock import UNITS, Duration
from witsend.engine.mind import Condition, Mark
from witsend.engine.tables import Row

Tone = Literal["", "good", "bad", "secret"]  # a secret step is for the GM's eyes only
Alike = Callable[[int], Hashable]
RowsAlike = Callable[[Row], Hashable]
Result = TypeVar("Result", bound=Hashable)
Given = TypeVarTuple("Given")


def all_alike(_result: object) -> None:
    """An `alike` for a roll that changes no sheet value or kind of condition, like a duration."""


def itself(result: Result) -> Result:
    """An `alike` under which only equal results are alike."""
    return result


def choice_among(choices: Mapping[str, str], given: object, name: str) -> str:
    """The key of the choice that is given by its key or by its words, or a refusal."""
    if (words := str(given)) in choices:
        return words
    for key, label in choices.items():
        if folded(label) == folded(words):
            return key
    raise Refused(f"{quoted(words)} is not a choice. Choose {listed(choices, 'or')}.", name)


class Roll(NamedTuple):
    """A named roll, with the words that a GM is asked for it by."""

    name: str
    dice: Dice
    label: str


class Play(ABC):
    """One character's part in one event.

    A roll's `alike` says which results lead to the same mind, so that odds and forecasts try only
    one of each. `all_alike`, and a pick's `alike`, promise only the same sheet, for the odds.
    """

    narrating = False  # when not, a rule may skip work that only makes words

    def __init__(self, book: Book, *, now: int = 0, secret: bool = False) -> None:
        self.book = book
        self.now = now
        self.secret = secret  # whether what this event leaves on the sheet has a secret cause
        self.cause = ""  # the horror behind whatever this event leaves on the sheet
        self.concerned: Mark | None = None  # what this event follows up on
        self.secrecy: dict[str, bool] = {}  # horrors that it conceals or reveals, by name
        self.headline = ""
        self.held: bool | None = None
        self.work = 0  # steps run so far by a game written as text, which are capped

    @abstractmethod
    def roll(self, name: str, dice: Dice, label: str, alike: Alike | None = None) -> int:
        """The dice plus their flat modifier. A plain number asks nothing."""

    @abstractmethod
    def pick(self, name: str, table: str, modifier: int = 0, alike: RowsAlike | None = None) -> Row:
        """A row of a table, rolled or chosen by the GM."""

    @abstractmethod
    def decide(
        self, name: str, prompt: str, choices: Mapping[str, str], default: str, plain: str = ""
    ) -> str:
        """A person's choice, as a key of `choices`.

        If the prompt gives a score, `plain` asks the same without it, for when numbers are hidden.
        """

    def announce(self, *rolls: Roll, target: Target | None = None, adds: int = 0) -> None:  # noqa: B027
        """Say what the next dice must show, and the modifier that the target already allows for.

        Several rolls are thrown together. Each is then made with `roll`, in this order.
        """

    def test(self, roll: Roll, target: Target, adds: int = 0) -> bool:
        """Announce and make a roll of which only passing or failing matters."""
        if self.narrating:
            self.announce(roll, target=target, adds=adds)
        plus, passes = roll.dice.plus, target.passes
        alike = (lambda total: passes(total - plus)) if plus else passes
        return passes(self.roll(*roll, alike) - plus)

    def roll_cost(self, roll: Roll, cost: Callable[[int], int], worst_at: int) -> int:
        """The roll that gives an action's loss. `cost` is what each result takes off the meter.

        A cost above `worst_at` brings nothing that `worst_at` does not, so the odds follow only
        one such result through the rest of the rule. An action makes this roll once at most.
        """
        return self.roll(*roll, cost)

    def roll_sum(self, rolls: Sequence[Roll], alike: Alike | None = None) -> int:
        """Several rolls of which only the total matters."""
        return sum(self.roll(*roll) for roll in rolls)

    def chain(
        self,
        rule: Callable[["Play", *Given], Result],
        *given: *Given,
        now: Callable[[Result], Hashable] | None = None,
        later: Callable[[Result], Hashable] | None = None,
    ) -> Result:
        """Run part of a rule that depends only on `given` and the book, and changes nothing.

        The odds work out its results once, and merge those that are equal. Results for which `now`
        is equal must cost the same and bring the same risks and conditions. Those for which `later`
        is equal must do that too, and leave the same mind once `System.simplify` has run.
        """
        return rule(self, *given)

    def duration(self, name: str, formula: str, label: str) -> int:
        """Roll a length of time such as `1d4 rounds`, in seconds. It is at least one unit."""
        dice, unit = Duration.parse(formula)
        return max(1, self.roll(name, dice, label, all_alike)) * UNITS[unit]

    def outcome(self, headline: str, *, held: bool | None = None) -> None:
        """Set the headline: what happened, in a few words. A check also says if it was passed."""
        self.headline = headline
        self.held = held

    def say(self, text: str, tone: Tone = "") -> None:  # noqa: B027 - only a narrator listens
        """Add a step to the story, shown with the dice rolled since the last one.

        A step that gives away a secret cause, other than this event's, has the tone "secret".
        """

    def quote(self, words: str) -> str:
        """Return words that the GM typed, and record that the next step has them in it.

        Players do not get a step whose typed words name a secret horror.
        """
        return words

    def name_of(self, condition: Condition) -> str:
        """Return a condition's name for the next step. The GM's own wording of it is quoted."""
        return condition.name

    def tally(self, template: str, tone: Tone = "", /, **numbers: int) -> None:  # noqa: B027
        """Add to one running step, such as `"Recovered {points}."`, however often it comes up."""
