"""The Horror Check: WILL and the dice against a difficulty. The margin of failure is the harm."""

from typing import Annotated, Literal, NamedTuple

from witsend.base.errors import Refused
from witsend.base.typed import AnyCase
from witsend.base.words import figure, signed
from witsend.dice import Dice, Target, or_less, or_more
from witsend.engine.book import Book
from witsend.engine.play import Play, Roll
from witsend.engine.tables import Row
from witsend.systems.fuzion.difficulty import Horror, Modifier
from witsend.systems.fuzion.mind import Fuzion, plus
from witsend.systems.fuzion.shocks import remember, take_insanity


class CheckDice(NamedTuple):
    """The dice of a check, and those that its highest roll adds and its lowest takes away."""

    check: Dice
    critical: Dice


DICE = {
    "3d6": CheckDice(Dice((6, 6, 6)), Dice((6, 6))),
    "1d10": CheckDice(Dice((10,)), Dice((10,))),
}


class Check(Horror):
    """Roll + WILL against the difficulty. A tie passes."""

    bonus: Modifier = 0
    harm: Annotated[Literal["insanity", "stress"], AnyCase] = "insanity"

    def distance(self, row: Row, book: Book) -> int:
        """By the difficulty with its circumstances, before any character's own stats count."""
        return abs((row.value or 0) - self.common_difficulty(book))

    def prospect(self, mind: Fuzion, book: Book) -> str:
        """What the dice must show, in a few words."""
        needed = self.against(mind, book) - mind.will_now - self.bonus
        dice, critical = DICE[book.options.dice]
        if needed <= dice.least - critical.most:
            return "cannot fail"
        if needed <= dice.least + 1:
            return f"fails only on a natural {dice.least}"
        if needed > dice.most + critical.most:
            return "cannot pass"
        return f"needs {needed} on {dice}" + (" and a critical" if needed > dice.most else "")

    def apply(self, mind: Fuzion, play: Play) -> None:
        """Play the check for one character."""
        family, difficulty = self.family(play.book), self.against(mind, play.book)
        if mind.intelligence is None and (field := self.leans_on_int(family)):
            raise Refused("There is no INT on this sheet. Add it, or leave INT out.", field)
        if not mind.in_play:
            mind.in_play = True
        if family == "mortality":
            if mind.faced_death:
                # For the GM alone: the first check may have been secret.
                play.say("A reminder: one mortality check a game session is usual.", "secret")
            mind.faced_death = True
        if play.narrating:
            self._explain(mind, play, difficulty)
        rolled = _roll(play, difficulty, adds=mind.will_now + self.bonus)
        total = rolled + mind.will_now + self.bonus
        margin = difficulty - total
        if play.narrating:
            bonus = f", bonus {signed(self.bonus)}" if self.bonus else ""
            play.say(
                f"Roll {figure(rolled)}, WILL {signed(mind.will_now)}{bonus}: {figure(total)} "
                f"against {figure(difficulty)}, "
                + (f"failed by {margin}." if margin > 0 else "passed."),
                "bad" if margin > 0 else "good",
            )
        remember(mind, play, max(0, margin) if self.harm == "insanity" else 0)
        if margin <= 0:
            play.outcome("Holds steady", held=True)
        elif self.harm == "stress":
            _take_stress(mind, play, margin)
        else:
            play.outcome(take_insanity(mind, play, margin), held=False)

    def _explain(self, mind: Fuzion, play: Play, difficulty: int) -> None:
        base, *changes = self.terms(mind, play.book)
        if changes:
            reasons = "".join(f"; {term.why} {signed(term.points)}" for term in changes)
            play.say(f"Difficulty {figure(difficulty)}: {base.why} {figure(base.points)}{reasons}.")
        for name in self.strays(play.book):
            play.say(f"“{name}” belongs to another kind of situation, so it is left out.")


def _roll(play: Play, difficulty: int, *, adds: int) -> int:
    """The dice, with any critical, but without what is added to them."""
    needed = difficulty - adds
    dice, critical = DICE[play.book.options.dice]
    least, most = dice.least, dice.most

    def swing(roll: int) -> int:
        # A best roll that has already passed has nothing to gain from more dice.
        return -1 if roll == least else int(roll == most and roll < needed)

    check = Roll("check", dice, "Horror check")
    if play.narrating:
        play.announce(check, target=_target(needed, dice, critical), adds=adds)
    roll = play.roll(*check, lambda n: (swing(n), min(n, needed)))
    if not (sign := swing(roll)):
        return roll
    does = "adds" if sign > 0 else "takes away"
    play.say(f"A natural {roll} {does} a further roll.", "good" if sign > 0 else "bad")
    label = "Critical: added" if sign > 0 else "Critical: taken away"
    further = Roll("critical", critical, label)
    if play.narrating:
        play.announce(further, target=_target_of_critical(sign, roll, needed, critical))
    more = play.roll(*further, lambda n: min(roll + sign * n, needed))
    play.say(f"That turns the {roll} into {figure(roll + sign * more)}.")
    return roll + sign * more


def _target(needed: int, dice: Dice, critical: Dice) -> Target:
    """What the first dice must show. Their highest and lowest rolls can leave it to a critical."""
    if dice.most < needed <= dice.most + critical.most:
        return Target(dice.most, over=True, note=", then a further roll", undecided=dice.most)
    if dice.least - critical.most < needed <= dice.least:
        can_pass = needed <= dice.least - critical.least
        return Target(dice.least + 1, over=True, undecided=dice.least if can_pass else None)
    return or_more(needed)


def _target_of_critical(sign: int, roll: int, needed: int, dice: Dice) -> Target | None:
    """What the further roll must show for the check to pass, if it still can."""
    if sign > 0:
        return or_more(needed - roll) if needed - roll <= dice.most else None
    return or_less(roll - needed) if roll - needed >= dice.least else None


def _take_stress(mind: Fuzion, play: Play, points: int) -> None:
    mind.stress = plus(mind.stress, points)
    play.say(f"That is {points} Stress, making {mind.stress}.")
    play.outcome("Stressed", held=False)
