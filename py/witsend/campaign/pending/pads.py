"""The rolls that a character is asked for, as both the GM's roll sheet and a phone show them."""

from collections.abc import Sequence
from typing import NamedTuple

from witsend.campaign.pending.roll_sheet import Answered, Question, RollSheetRow
from witsend.dice import Dice
from witsend.engine.narrator import Prompt

MOST_FACES = 24  # dice with more totals than this get a keypad


class Pad(NamedTuple):
    """One roll's keys. An answered die stays on screen until those thrown with it are answered."""

    prompt: Prompt
    question: Question | None
    answer: Answered | None

    @property
    def dice(self) -> Dice:
        """What is thrown, without what the app adds."""
        assert self.prompt.dice
        return self.prompt.dice._replace(plus=0)

    @property
    def faces(self) -> Sequence[int]:
        """The totals that each take one tap, or none if they have to be typed."""
        dice = self.dice
        typed = len(dice.totals) > MOST_FACES or (dice.acing and len(dice.sides) > 1)
        return () if typed else dice.totals


def pads_of(row: RollSheetRow) -> list[Pad]:
    """The roll that a row waits for, and any dice that are thrown together with it."""
    rolls = [one for one in row.questions if one.prompt.kind != "decision"]
    if not rolls:
        return []
    pads = {one.prompt.name: Pad(one.prompt, None, one) for one in row.answered}
    pads |= {one.name: Pad(one.prompt, one, None) for one in rolls}
    return [pads[name] for name in rolls[0].prompt.together or [rolls[0].name] if name in pads]
