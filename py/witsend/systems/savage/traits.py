"""Trait rolls: the trait die and the wild die, aces, raises and critical failures."""

from functools import cache
from typing import NamedTuple

from witsend.base.words import figure, listed, signed
from witsend.dice import Dice, Target, or_more
from witsend.engine.book import Book
from witsend.engine.play import Play, Roll, Tone
from witsend.systems.savage.mind import LARGEST_DIE, Survivor

Modifiers = tuple[tuple[int, str], ...]  # each with its reason


class TraitRoll(NamedTuple):
    """The inputs that decide a roll, as a key under which the odds cache its results."""

    name: str
    label: str
    die: int
    wild_card: bool
    target: int
    modifiers: Modifiers = ()
    defence: str = ""  # an attack's target, in words

    @property
    def modifier(self) -> int:
        """Every modifier, with the 1 of a d12+1."""
        return max(0, self.die - LARGEST_DIE) + sum([number for number, _ in self.modifiers])


class Result(NamedTuple):
    """How a trait roll went."""

    successes: int  # the success and each raise
    natural_one: bool  # on the trait die
    critical: bool


@cache
def acing(die: int) -> Dice:
    """A trait's die, without the 1 of a d12+1."""
    return Dice((min(die, LARGEST_DIE),), acing=True)


def spirit_modifiers(mind: Survivor, book: Book) -> Modifiers:
    """+1 for positive Humanity, −1 for negative, and −1 for each Trauma."""
    sign = (mind.humanity > 0) - (mind.humanity < 0)
    return (
        (sign * book.numbers["humanity"], "Humanity"),
        (-mind.trauma * book.numbers["trauma"], "Trauma"),
    )


def spirit_roll(
    name: str, label: str, mind: Survivor, book: Book, others: Modifiers = ()
) -> TraitRoll:
    """An ordinary Spirit roll."""
    modifiers = spirit_modifiers(mind, book) + others
    return TraitRoll(name, label, mind.spirit, mind.wild_card, book.numbers["target"], modifiers)


def roll_trait(
    play: Play, roll: TraitRoll, *, least: int = 0, most: int = 1, told: bool = True
) -> Result:
    """The higher of the trait die and, for a Wild Card, the wild die.

    To the odds, successes below `least` are alike, and so are those above `most`.
    """
    step, needed = play.book.numbers["raise"], roll.target - roll.modifier
    fewest = max(0, least)

    def alike(shown: int) -> tuple[bool, int]:
        best = max(trait, shown)
        count = (best - needed) // step + 1
        return best == 1, most if count > most else max(count, fewest)

    trait = 0  # until it is thrown
    dice = [Roll(roll.name, acing(roll.die), roll.label)]
    if roll.wild_card:
        wild = acing(play.book.numbers["wild_die"])
        dice.append(Roll(f"{roll.name}_wild", wild, f"{roll.label}, wild die"))
    if play.narrating:
        play.announce(*dice, target=_target(roll, max(2, needed)), adds=roll.modifier)
    best = trait = play.roll(*dice[0], alike)
    if roll.wild_card:
        best = max(trait, play.roll(*dice[1], alike))
    successes = 0 if best == 1 else max(0, (best - needed) // step + 1)
    result = Result(successes, trait == 1, best == 1)
    if told and play.narrating:
        _tell(play, roll, best, result)
    return result


def _target(roll: TraitRoll, needed: int) -> Target:
    """What the dice must show. A character rolls an attack against themselves, and wants a miss."""
    if roll.defence:
        return Target(needed - 1, over=False, note=" on both dice" if roll.wild_card else "")
    return or_more(needed)


def _tell(play: Play, roll: TraitRoll, best: int, result: Result) -> None:
    # They roll an attack against themselves, so there a success is the bad news.
    tone: Tone = "good" if bool(result.successes) != bool(roll.defence) else "bad"
    if result.critical:
        shown = "both dice show" if roll.wild_card else "the die shows"
        play.say(f"{roll.label}: {shown} 1, a critical failure.", tone)
        return
    failure, success = ("a miss", "a hit") if roll.defence else ("a failure", "a success")
    verdict = success if result.successes else failure
    if (raises := result.successes - 1) > 0:
        verdict += " with a raise" if raises == 1 else f" with {raises} raises"
    modifiers = ((max(0, roll.die - LARGEST_DIE), "a trait above d12"), *roll.modifiers)
    reasons = [f"{signed(number)} for {why}" for number, why in modifiers if number]
    how = f" Rolled {best}, {listed(reasons)}." if reasons else ""
    against = f"{figure(best + roll.modifier)} against {roll.defence or roll.target}"
    play.say(f"{roll.label}: {against}, {verdict}.{how}", tone)
