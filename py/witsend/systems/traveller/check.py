"""The Sanity check: habituation, the roll, the loss, and what a large loss leaves."""

from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator

from witsend.base.errors import Refused
from witsend.base.typed import folded, whole
from witsend.base.words import listed
from witsend.dice import D100, Dice, Loss, LossFormula
from witsend.engine.book import Book
from witsend.engine.conditions import habituate
from witsend.engine.contract import SituationCheck
from witsend.engine.play import Play, Roll
from witsend.systems.traveller.care import restart_rest
from witsend.systems.traveller.mind import Traveller, fatigue, max_sanity, target
from witsend.systems.traveller.shocks import lose

CHECK = Roll("check", D100, "Sanity check")


class Check(SituationCheck):
    """Roll d100 against active Sanity."""

    title: ClassVar[str] = "Sanity check"
    loss: LossFormula | None = None
    phobia: Annotated[Literal[0, 10, 20], BeforeValidator(whole)] = 0
    fresh: bool = False

    def brief(self, book: Book) -> str:
        """The loss, such as `1/1d6`."""
        if self.situation and self.loss:
            raise Refused("Give a situation or a loss, not both.", "loss")
        loss = book.row("situations", self.situation, "situation").loss if self.situation else None
        if not (loss := loss or self.loss):
            raise Refused("Pick a situation, or type a loss such as 1/1d6.", "loss")
        return loss

    def outlook(self, mind: Traveller, book: Book) -> str:
        """What this check asks of one character, for the form."""
        habit = None if self.phobia else mind.habit(self.cause(book))
        meetings = habit.count if habit and not self.fresh else 0
        if habit and habit.unmoved:
            return "Unmoved: no check"
        if meetings >= book.numbers["meetings"]:
            return "Used to it: no check"
        needed = target(mind, sum(fatigue(mind, book).values()) + self.phobia)
        return f"Needs {max(1, min(99, needed))} or less{' (met before)' if meetings else ''}"

    def apply(self, mind: Traveller, play: Play) -> None:
        """Meet the horror."""
        loss = Loss.parse(self.brief(play.book))
        meetings = self._meet(mind, play)
        if meetings is None:
            return
        passed = _passes(mind, play, self.phobia)
        restart_rest(mind, play)
        if meetings and passed:
            points = 0
            play.say("They have met this before, so a pass costs nothing.")
        else:
            dice = loss.passed if passed else loss.failed
            points = _roll_loss(mind, play, dice, halved=meetings > 0)
        lose(mind, play, points, scar=0 if meetings else max(0, loss.passed.least))
        play.outcome("Keeps control" if passed else "Shocked", held=passed)

    def _meet(self, mind: Traveller, play: Play) -> int | None:
        """How many earlier meetings soften this one, or None if there is no check at all."""
        if not play.cause:
            return 0
        _bring_up_traumas(mind, play)
        habit = mind.habit(play.cause)
        if self.fresh and habit and not habit.unmoved:
            habituate(mind, play, 0)
            play.say("After so long, the horror is fresh again.")
            habit = None
        if self.phobia:
            play.say("A phobia forces the full check, and does not count as a meeting.")
            return 0
        if habit and habit.unmoved:
            play.say("Their species or background leaves them unmoved by this: no check.", "good")
            play.outcome("Unmoved", held=True)
            return None
        meetings = habit.count if habit else 0
        habituate(mind, play, meetings + 1)
        if meetings >= play.book.numbers["meetings"]:
            play.say(f"This is meeting {meetings + 1}. They are used to it: no check.", "good")
            play.outcome("Used to it", held=True)
            return None
        return meetings


def _bring_up_traumas(mind: Traveller, play: Play) -> None:
    if not play.narrating:
        return
    for trauma in mind.of_kind("trauma"):
        if folded(trauma.cause) != folded(play.cause):
            continue
        does = "stays suppressed" if trauma.status else "flares up: play it out"
        play.say(
            f"{trauma.name}, left by this same horror, {does}.", "secret" if trauma.secret else ""
        )


def _passes(mind: Traveller, play: Play, phobia: int) -> bool:
    penalties = fatigue(mind, play.book)
    needed = target(mind, sum(penalties.values()) + phobia)

    def passes(roll: int) -> bool:
        return roll == 1 or (roll <= needed and roll != 100)

    play.announce(CHECK, needs=f"{max(1, min(99, needed))} or less")
    roll = play.roll(*CHECK, passes)
    if play.narrating:
        reasons = [f"{percent}% for spent {stat}" for stat, percent in penalties.items()]
        reasons += [f"{phobia}% for the phobia"] if phobia else []
        how = f" (Sanity {mind.sanity}, less {listed(reasons)})" if reasons else ""
        always = {1: " A 1 always passes.", 100: " A 100 always fails."}.get(roll, "")
        verdict = "passed" if passes(roll) else "failed"
        play.say(
            f"Sanity check, needing {needed} or less{how}: {verdict}.{always}",
            "good" if passes(roll) else "bad",
        )
    return passes(roll)


def _roll_loss(mind: Traveller, play: Play, dice: Dice, *, halved: bool) -> int:
    def points(roll: int) -> int:
        return (max(0, roll) + 1) // 2 if halved else max(0, roll)

    def alike(roll: int) -> int:
        return min(points(roll), max_sanity(mind, play.book) + 1)  # past all there is to lose

    roll = play.roll("loss", dice, "Sanity lost", alike)
    if halved:
        play.say(f"They have met this before, so the loss of {max(0, roll)} is {points(roll)}.")
    else:
        play.say(f"That costs {points(roll) or 'no'} Sanity.")
    return points(roll)
