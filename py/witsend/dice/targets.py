"""What dice must show for a roll to pass."""

from typing import NamedTuple

from witsend.base.words import figure
from witsend.dice.notation import Dice


class Target(NamedTuple):
    """A number for the dice alone: every modifier has already been taken off it."""

    number: int
    over: bool  # the number or more passes; otherwise, the number or less
    note: str = ""  # follows the number when a person is asked to roll
    undecided: int | None = None  # a result that leaves the outcome to a further roll

    def passes(self, shown: int) -> bool:
        """Whether dice that show this much meet the number."""
        return shown >= self.number if self.over else shown <= self.number

    def words(self, dice: Dice) -> str:
        """The words that follow "Roll", such as `12 or more`."""
        least, most = dice.least - dice.plus, dice.most - dice.plus
        if dice.acing:
            most = max(most, self.number + 1)
        worst, best = (least, most) if self.over else (most, least)
        if self.passes(worst):
            return "anything"
        text = f"{figure(self.number)} or {'more' if self.over else 'less'}"
        if not self.passes(best):
            return f"{text}, which cannot come up"
        if dice.pool and dice.pool.kind == "count":
            bound = f"{self.number} or {'more' if self.over else 'fewer'}" if self.number else "no"
            return f"{bound} {dice.pool.counted}"
        return f"exactly {best}" if self.number == best else text


def or_more(number: int) -> Target:
    """A target that this number and any higher one pass."""
    return Target(number, over=True)


def or_less(number: int) -> Target:
    """A target that this number and any lower one pass."""
    return Target(number, over=False)
