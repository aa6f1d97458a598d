"""The damage of a failed check: Basic damage, split between the tracks, and a weapon's extra."""

from typing import NamedTuple

from witsend.base.words import signed
from witsend.dice import Dice
from witsend.engine.play import Play
from witsend.engine.tables import Row


class Split(NamedTuple):
    """A row of the table `splits`."""

    stress: int  # its share, in percent
    name: str  # empty for the even split, which goes without saying

    @staticmethod
    def of(row: Row) -> "Split":
        """The split that a row gives."""
        return Split(row.value or 0, "" if row.id == "even" else row.name)


class Damage(NamedTuple):
    """What a horror does to those who fail."""

    modifier: int
    split: Split
    extra_stress: Dice | None
    extra_trauma: Dice | None

    def most(self, margin: int) -> int:
        """The most that failing by so much can cost."""
        extras = [max(0, dice.most) for dice in (self.extra_stress, self.extra_trauma) if dice]
        return max(0, margin + self.modifier) + sum(extras)


def roll_damage(play: Play, damage: Damage, margin: int, *, summed: bool) -> tuple[int, int]:
    """The Stress and Trauma of failing by so much. If `summed`, the odds need only their sum."""
    modifier, split, extra_stress, extra_trauma = damage
    changed = f" ({margin}, modifier {signed(modifier)})" if modifier and play.narrating else ""
    stress, trauma = divided(play, max(0, margin + modifier), split, changed)
    if extra_stress or extra_trauma:
        extras = play.chain(_weapon, extra_stress, extra_trauma, now=_sum if summed else None)
        return stress + extras[0], trauma + extras[1]
    return stress, trauma


def divided(play: Play, basic: int, split: Split, changed: str = "") -> tuple[int, int]:
    """Basic damage as Stress and Trauma. An odd point goes to Stress."""
    stress = (basic * split.stress + 50) // 100
    if play.narrating:
        ruled = f" ({split.name})" if split.name else ""
        play.say(f"{basic} damage{changed} is {stress} Stress and {basic - stress} Trauma{ruled}.")
    return stress, basic - stress


def _weapon(play: Play, stress: Dice | None, trauma: Dice | None) -> tuple[int, int]:
    return (
        _extra(play, "extra_stress", stress, "Stress"),
        _extra(play, "extra_trauma", trauma, "Trauma"),
    )


def _sum(extras: tuple[int, int]) -> int:
    return sum(extras)


def _extra(play: Play, name: str, dice: Dice | None, track: str) -> int:
    if dice is None:
        return 0
    points = max(0, play.roll(name, dice, f"Extra {track}"))
    play.say(f"The horror strikes like a weapon, for {points} more {track}.")
    return points
