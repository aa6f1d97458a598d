"""The check: the Horror Factor, the Sanity check, and the loss with its cap."""

from typing import Annotated, ClassVar

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.typed import Whole
from witsend.base.words import counted, figure, listed, signed
from witsend.dice import D20, Dice, Loss, LossFormula, or_less, or_more
from witsend.engine.book import Book
from witsend.engine.clock import ROUND
from witsend.engine.conditions import afflict, habituate
from witsend.engine.contract import SituationCheck
from witsend.engine.fields import Shown
from witsend.engine.play import Play, Roll
from witsend.systems.palladium.backlash import Stakes, suffer_backlash
from witsend.systems.palladium.insanity import cross_thresholds, lose, worst_loss
from witsend.systems.palladium.mind import Investigator, Rating, highest_pass, horror_bonus

HORROR = Roll("horror", D20, "Horror Factor")
CHECK = Roll("check", D20, "Sanity check")


class Check(SituationCheck):
    """Roll d20 against the Horror Factor, if there is one, then under Sanity Points."""

    title: ClassVar[str] = "Horror check"
    horror_factor: Rating | None = Field(None, title="Horror Factor")
    loss: LossFormula | None = None
    bonus: Annotated[Whole, Field(ge=-99, le=99), Shown(default="", personal=True)] = Field(
        0, title="Bonus against the Horror Factor", description="Lore is already counted"
    )
    willing: Annotated[bool, Shown(personal=True)] = Field(
        False,
        title="Faces it willingly",
        description="The loss is not capped, and does not count toward the cap.",
    )

    def brief(self, book: Book) -> str:
        """`HF 12`, or a loss such as `1/1d6`."""
        loss = self.stated_loss(book)
        return f"HF {self.horror_factor}" if self.horror_factor else loss

    def stated_loss(self, book: Book) -> str:
        """The loss, from whichever one measure of the horror was given."""
        given = bool(self.horror_factor) + bool(self.situation) + bool(self.loss)
        if given > 1:
            blamed = "loss" if self.loss else "situation"
            raise Refused("Give just one: a Horror Factor, a situation or a loss.", blamed)
        if self.horror_factor:
            return book.lookup("horror_factors", self.horror_factor).loss or "0"
        if self.situation:
            return book.row("situations", self.situation, "situation").loss or "0"
        if self.loss:
            return self.loss
        raise Refused("Pick a Horror Factor or a situation, or type a loss.", "horror_factor")

    def needed(self, mind: Investigator, book: Book) -> int:
        """The lowest d20 that meets the Horror Factor."""
        return (self.horror_factor or 0) - horror_bonus(mind, book) - self.bonus

    def apply(self, mind: Investigator, play: Play) -> None:
        """Play the check for one character."""
        loss = self.stated_loss(play.book)
        if self.horror_factor and self._stands_firm(mind, play):
            play.outcome("Stands firm", held=True)
        else:
            if self.horror_factor:
                _lose_initiative(mind, play)
            sanity_check(mind, play, Stakes(loss, bool(self.situation)), willing=self.willing)

    def _stands_firm(self, mind: Investigator, play: Play) -> bool:
        needed = self.needed(mind, play.book)
        bonus = horror_bonus(mind, play.book) + self.bonus
        firm = play.test(HORROR, or_more(needed), bonus)
        if play.narrating:
            bonuses = {"for Lore": horror_bonus(mind, play.book), "from the GM": self.bonus}
            reasons = [f"{signed(bonus)} {why}" for why, bonus in bonuses.items() if bonus]
            how = f" (with {listed(reasons)})" if reasons else ""
            play.say(
                f"Horror Factor {self.horror_factor}, needing {max(1, needed)} or more{how}: "
                + ("passed." if firm else "failed."),
                "good" if firm else "bad",
            )
        return firm


def _lose_initiative(mind: Investigator, play: Play) -> None:
    # A second miss in one round brings the same penalties, not twice as many.
    mind.conditions = tuple(c for c in mind.conditions if c.kind != "horrified" or c.timed_by_hand)
    afflict(mind, play, "horrified", "", left=ROUND, scene=True)


def sanity_check(
    mind: Investigator, play: Play, stakes: Stakes, *, willing: bool = False, waking: bool = False
) -> None:
    """The check itself, its loss, a Backlash if it fails, and any insanity."""
    sides, before = Loss.parse(stakes.loss), mind.points
    passed = _passes(mind, play)
    cap = None if willing else max(0, sides.failed.most) * play.book.numbers["cap"]
    lost = _roll_loss(mind, play, sides.passed if passed else sides.failed, cap)
    lose(mind, lost)
    if lost and not willing:
        habituate(mind, play, mind.count(play.cause) + lost)
    if passed:
        play.outcome("Rattled, but holds", held=True)
    else:
        suffer_backlash(mind, play, stakes, waking=waking)
    cross_thresholds(mind, play, before, lost)


def _passes(mind: Investigator, play: Play) -> bool:
    needed = highest_pass(mind.points, play.book)
    passed = play.test(CHECK, or_less(needed))
    if play.narrating:
        points = f"{figure(mind.points)} Sanity Point{'' if mind.points == 1 else 's'}"
        under = "at or under" if play.book.options.ties_pass else "under"
        target = f"{needed} or less ({under} their {points})"
        if mind.points <= 1:
            target = f"a 1 (which always passes, even on {points})"
        play.say(
            f"Sanity check, needing {target}: {'passed' if passed else 'failed'}.",
            "good" if passed else "bad",
        )
    return passed


def _roll_loss(mind: Investigator, play: Play, dice: Dice, cap: int | None) -> int:
    spent = mind.count(play.cause)
    most = dice.most if cap is None else cap - spent

    def points(roll: int) -> int:
        return max(0, min(roll, most))

    roll = play.roll_cost(Roll("loss", dice, "Sanity Points lost"), points, worst_loss(mind, dice))
    if play.narrating:
        cost = counted(points(roll), "Sanity Point") if points(roll) else "no Sanity Points"
        why = ""
        if points(roll) < roll:
            why = f", not {roll}: this horror can take only {cap} in a game session"
            why += f", and has taken {spent}" if spent else ""
        elif cap is None and roll > 0:
            why = ", with no cap: they faced it willingly"
        # Telling what this horror has already cost would give away a secret check.
        secret = points(roll) < roll and (habit := mind.habit(play.cause)) and habit.secret
        play.say(f"That costs {cost}{why}.", "secret" if secret else "")
    return points(roll)
