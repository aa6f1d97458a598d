"""A `Play` that does nothing: for working out values, and for trying whether steps would act."""

from collections.abc import Mapping
from typing import Any, NoReturn

from witsend.engine.play import Play, Tone


class Acts(Exception):
    """The steps that are being tried would roll, ask or tell something."""


class Trial(Play):
    """Raises `Acts` as soon as a step rolls, asks or tells anything."""

    narrating = True  # every change is told, so steps that tell nothing do nothing

    def roll(self, name: str, dice: Any, label: str, alike: Any = None) -> int:
        """A plain number. Dice stop the trial."""
        if dice.sides:
            raise Acts
        return int(dice.plus)

    def pick(self, name: str, table: str, modifier: int = 0, alike: Any = None) -> NoReturn:
        """Stop the trial."""
        raise Acts

    def decide(
        self, name: str, prompt: str, choices: Mapping[str, str], default: str, plain: str = ""
    ) -> NoReturn:
        """Stop the trial."""
        raise Acts

    def say(self, text: str, tone: Tone = "") -> NoReturn:
        """Stop the trial."""
        raise Acts

    def tally(self, template: str, tone: Tone = "", /, **numbers: int) -> NoReturn:
        """Stop the trial."""
        raise Acts
