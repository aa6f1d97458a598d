"""Giving or taking points outside a check, in each game's own unit."""

from typing import ClassVar

from pydantic import Field

from witsend.base.typed import Label
from witsend.dice import Dice, Formula
from witsend.engine.contract import Action
from witsend.engine.mind import Mind
from witsend.engine.play import Play
from witsend.engine.registry import system_of

AMOUNT = "amount"  # the name of the roll


class Adjust(Action):
    """The base of `give` and `take`."""

    amount: Formula
    reason: Label = Field("", title="Reason")  # players read it

    def _points(self, play: Play) -> int:
        points = max(0, play.roll(AMOUNT, Dice.parse(self.amount), self.title))
        play.say(f"{self.reason or self.title}: {points}.")
        return points

    def heading(self) -> str:
        """The reason, where there is one."""
        return self.reason or self.title


class Give(Adjust):
    """Make a character better by an amount, such as `1d6`."""

    title: ClassVar[str] = "Relief"

    def apply(self, mind: Mind, play: Play) -> None:
        """Roll the amount, and let the game apply it."""
        system_of(play.book).give(mind, self._points(play), play)


class Take(Adjust):
    """Make a character worse by an amount, with no check."""

    title: ClassVar[str] = "A loss"

    def apply(self, mind: Mind, play: Play) -> None:
        """Roll the amount, and let the game apply it and whatever follows from it."""
        system_of(play.book).take(mind, self._points(play), play)


ADJUSTMENTS: dict[str, type[Action]] = {"give": Give, "take": Take}
