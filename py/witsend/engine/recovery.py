"""Recovery that comes by the period, such as a roll each hour or each month of care."""

from collections.abc import Callable
from typing import Any, NamedTuple

from witsend.engine.mind import Mind
from witsend.engine.play import Play


class Recovery(NamedTuple):
    """How one character is recovering now."""

    counter: str  # the field of the mind that counts the current cycle's seconds
    period: int
    rule: Callable[[Any, int, Play], None]  # runs that many periods, before the counter moves
    brings: str  # what the cycle's end brings, in words. Empty if it can bring nothing.
    periods: int = 1  # in a cycle

    def run(self, mind: Mind, seconds: int, play: Play) -> None:
        """Let time pass, and run the rule for the periods that end in it."""
        spent = getattr(mind, self.counter)
        if periods := (spent % self.period + seconds) // self.period:
            self.rule(mind, periods, play)
        setattr(mind, self.counter, (spent + seconds) % (self.period * self.periods))

    def due_in(self, mind: Mind) -> int:
        """The seconds until the cycle ends."""
        cycle, spent = self.period * self.periods, int(getattr(mind, self.counter))
        return cycle - spent % cycle
