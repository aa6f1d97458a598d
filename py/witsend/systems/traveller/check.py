"""The Sanity check: habituation, the roll, the loss, and what a large loss leaves."""

from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from witsend.base.errors import Refused
from witsend.base.typed import folded, whole
from witsend.base.words import listed
from witsend.dice import D100, Dice, Loss, LossFormula, or_less
from witsend.engine.book import Book
from witsend.engine.conditions import habituate
from witsend.engine.contract import SituationCheck
from witsend.engine.fields import Shown
from witsend.engine.play import Play, Roll, Tone
from witsend.systems.traveller.care import restart_rest
from witsend.systems.traveller.meetings import count_meeting, is_worse
from witsend.systems.traveller.mind import Traveller, fatigue, max_sanity, target
from witsend.systems.traveller.shocks import lose

Penalty = Annotated[Literal[0, 10, 20], BeforeValidator(whole)]
CHECK = Roll("check", D100, "Sanity check")
_PHOBIAS = {"": "No", 0: "Yes", 10: "−10%", 20: "−20%"}


class Check(SituationCheck):
    """Roll d100 against active Sanity."""

    title: ClassVar[str] = "Sanity check"
    loss: LossFormula | None = Field(
        None, title="Sanity loss", description="Pass / fail, such as 1/1d6"
    )
    phobia: Annotated[Penalty | None, Shown(options=_PHOBIAS, personal=True)] = Field(
        None, title="Has a phobia of this"
    )
    fresh: Annotated[bool, Shown(personal=True)] = Field(
        False,
        title="Fresh again",
        description="Years have passed, so earlier meetings no longer count.",
    )

    def brief(self, book: Book) -> str:
        """The loss, such as `1/1d6`."""
        return self.stated_loss(book)

    def stated_loss(self, book: Book) -> str:
        """The situation's loss, or the one that was typed."""
        if self.situation and self.loss:
            raise Refused("Give a situation or a loss, not both.", "loss")
        loss = book.row("situations", self.situation, "situation").loss if self.situation else None
        if not (loss := loss or self.loss):
            raise Refused("Pick a situation, or type a loss such as 1/1d6.", "loss")
        return loss

    def outlook(self, mind: Traveller, book: Book) -> str:
        """What this check asks of one character, for the form."""
        if self._unmoved(mind, book):
            return "Unmoved: no check"
        meetings = self._earlier_meetings(mind, book)
        if meetings >= book.numbers["meetings"]:
            return "Used to it: no check"
        needed = target(mind, sum(fatigue(mind, book).values()) + (self.phobia or 0))
        return f"Needs {_highest_pass(needed)} or less{' (met before)' if meetings else ''}"

    def apply(self, mind: Traveller, play: Play) -> None:
        """Play the check for one character."""
        loss, habit = Loss.parse(self.brief(play.book)), mind.habit(play.cause)
        # Telling that they have met it before would give away a secret check.
        tone: Tone = "secret" if habit and habit.secret else ""
        _bring_up_traumas(mind, play)
        if self._unmoved(mind, play.book):
            play.say("Their species or background leaves them unmoved by this: no check.", "good")
            play.outcome("Unmoved", held=True)
            return
        meetings = self._meet(mind, play, loss, tone)
        if meetings >= play.book.numbers["meetings"]:
            play.say("They have met this often enough to be used to it: no check.", tone or "good")
            play.outcome("No check" if tone else "Used to it", held=True)
            return
        passed = _passes(mind, play, self.phobia or 0)
        restart_rest(mind, play)
        if meetings and passed:
            points = 0
            play.say("They have met this before, so a pass costs nothing.", tone)
        else:
            dice = loss.passed if passed else loss.failed
            points = _roll_loss(mind, play, dice, tone, halved=meetings > 0)
        lose(mind, play, points, scar=0 if meetings else max(0, loss.passed.least))
        play.outcome("Keeps control" if passed else "Shocked", held=passed)

    def _unmoved(self, mind: Traveller, book: Book) -> bool:
        """Whether the horror leaves them unmoved, by its name or by its listed situation."""
        if self.phobia is not None:
            return False
        listed_as = book.row("situations", self.situation).name if self.situation else ""
        habits = (mind.habit(name) for name in (self.source, listed_as) if name)
        return any(habit and habit.unmoved for habit in habits)

    def _earlier_meetings(self, mind: Traveller, book: Book) -> int:
        """How many earlier meetings soften this check."""
        habit = mind.habit(self.cause(book))
        if not habit or self.fresh or self.phobia is not None:
            return 0
        return 0 if is_worse(Loss.parse(self.brief(book)), habit) else habit.count

    def _meet(self, mind: Traveller, play: Play, loss: Loss, tone: Tone) -> int:
        """Count the meeting, and return how many earlier ones soften it."""
        meetings, count = self._earlier_meetings(mind, play.book), mind.count(play.cause)
        if count and self.fresh:
            habituate(mind, play, 0)
            play.say("After so long, the horror is fresh again.", tone)
        elif count and not meetings and self.phobia is None:
            play.say("This is worse than anything that they have met from it: a full check.", tone)
        if self.phobia is not None:
            play.say("A phobia forces the full check, and does not count as a meeting.")
        elif play.cause:
            count_meeting(mind, play, loss, meetings)
        return meetings


def _bring_up_traumas(mind: Traveller, play: Play) -> None:
    if not (play.narrating and play.cause):
        return
    for trauma in mind.of_kind("trauma"):
        if folded(trauma.cause) != folded(play.cause):
            continue
        does = "stays suppressed" if trauma.status else "flares up: play it out"
        text = f"{play.name_of(trauma)}, left by this same horror, {does}."
        play.say(text, "secret" if trauma.secret else "")


def _highest_pass(needed: int) -> int:
    """The highest d100 that passes. A 1 always passes, and a 100 never does."""
    return max(1, min(99, needed))


def _passes(mind: Traveller, play: Play, phobia: int) -> bool:
    penalties = fatigue(mind, play.book)
    needed = target(mind, sum(penalties.values()) + phobia)
    goal = or_less(_highest_pass(needed))
    play.announce(CHECK, target=goal)
    passed = goal.passes(roll := play.roll(*CHECK, goal.passes))
    if play.narrating:
        reasons = [f"{percent}% for spent {stat}" for stat, percent in penalties.items()]
        reasons += [f"{phobia}% for the phobia"] if phobia else []
        how = f" (Sanity {mind.sanity}, less {listed(reasons)})" if reasons else ""
        always = {1: " A 1 always passes.", 100: " A 100 always fails."}.get(roll, "")
        verdict = "passed" if passed else "failed"
        play.say(
            f"Sanity check, needing {goal.number} or less{how}: {verdict}.{always}",
            "good" if passed else "bad",
        )
    return passed


def _roll_loss(mind: Traveller, play: Play, dice: Dice, tone: Tone, *, halved: bool) -> int:
    def points(roll: int) -> int:
        return (max(0, roll) + 1) // 2 if halved else max(0, roll)

    def alike(roll: int) -> int:
        return min(points(roll), max_sanity(mind, play.book) + 1)  # past all there is to lose

    roll = play.roll("loss", dice, "Sanity lost", alike)
    if halved:
        play.say("They have met this before, so the loss is halved.", tone)
    play.say(f"That costs {points(roll) or 'no'} Sanity.")
    return points(roll)
