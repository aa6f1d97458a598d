"""Giving or taking points outside a check, in each game's own unit."""

import re
from typing import ClassVar

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.typed import Label, Name, plain
from witsend.base.words import quoted
from witsend.dice import Dice
from witsend.dice.notation import DIE_LETTERS
from witsend.engine.contract import Action, system_of
from witsend.engine.mind import Mind
from witsend.engine.play import Play

AMOUNT = "amount"  # the name of the roll
_UNIT_WORDS = {"point", "points", "pt", "pts", "level", "levels", "of", "san"}


class Adjust(Action):
    """The base of `give` and `take`. The amount may carry a sign and its unit: `+1d6 Sanity`."""

    harms: ClassVar[bool]
    amount: Name | int
    reason: Label = Field("", title="Reason")  # players read it

    def _points(self, mind: Mind, play: Play) -> int:
        points = max(0, play.roll(AMOUNT, self._dice(mind, play), self.title))
        play.say(f"{play.quote(self.reason) or self.title}: {points}.")
        return points

    def _dice(self, mind: Mind, play: Play) -> Dice:
        system = system_of(play.book)
        ignored = _UNIT_WORDS | set(system.loss_unit.lower().split())
        words = plain(str(self.amount)).lower().removesuffix(".").split()
        text = " ".join(word for word in words if word not in ignored)
        rises = self.harms == system.meters(mind, play.book)[0].rising
        if text.startswith("-" if rises else "+"):
            does = f"{'Taking' if self.harms else 'Giving'} {'raises' if rises else 'lowers'}"
            why = f"{does} {system.loss_unit}, and {quoted(self.amount)} says the opposite."
            raise Refused(f"{why} Leave out the sign, or swap Give and Take.", AMOUNT)
        if not re.fullmatch(rf"[\d{DIE_LETTERS}%+\- ]+", text):
            raise Refused(f"{quoted(self.amount)} is not an amount, such as 2 or 1d6.", AMOUNT)
        try:
            return Dice.parse(text.lstrip("+- "))
        except Refused as refused:
            raise Refused(str(refused), AMOUNT) from None

    def heading(self) -> str:
        """The journal title: the reason, if one was given."""
        return self.reason or self.title


class Give(Adjust):
    """Make a character better by an amount, such as `1d6`."""

    title: ClassVar[str] = "Relief"
    harms: ClassVar[bool] = False

    def apply(self, mind: Mind, play: Play) -> None:
        """Roll the amount, and let the game apply it."""
        system_of(play.book).give(mind, self._points(mind, play), play)


class Take(Adjust):
    """Make a character worse by an amount, with no check."""

    title: ClassVar[str] = "A loss"
    harms: ClassVar[bool] = True

    def apply(self, mind: Mind, play: Play) -> None:
        """Roll the amount, and let the game apply it and whatever follows from it."""
        system_of(play.book).take(mind, self._points(mind, play), play)


ADJUSTMENTS: dict[str, type[Action]] = {"give": Give, "take": Take}
