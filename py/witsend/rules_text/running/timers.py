"""What time brings: the steps of each `every`, and the counters that reset at midnight.

A mind's `timers` hold, for each `every`, the seconds since its steps last fell due.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NoReturn

from witsend.base.errors import Refused
from witsend.engine.book import Book
from witsend.engine.clock import DAY, LONGEST_SPAN, span
from witsend.engine.mind import Mind
from witsend.engine.play import Play, Tone
from witsend.rules_text.running.run import Run
from witsend.rules_text.running.steps import Block, Runner, run_steps
from witsend.rules_text.tree import Rules, Trigger


class _Acts(Exception):
    """The steps that are being tried would roll, ask or tell something."""


class Trial(Play):
    """A `Play` for working out values, and for finding whether steps would do anything."""

    narrating = True  # every change is told, so steps that tell nothing do nothing

    def roll(self, name: str, dice: Any, label: str, alike: Any = None) -> int:
        """A plain number. Dice stop the trial."""
        if dice.sides:
            raise _Acts
        return int(dice.plus)

    def pick(self, name: str, table: str, modifier: int = 0, alike: Any = None) -> NoReturn:
        """Stop the trial."""
        raise _Acts

    def decide(
        self, name: str, prompt: str, choices: Mapping[str, str], default: str, plain: str = ""
    ) -> NoReturn:
        """Stop the trial."""
        raise _Acts

    def say(self, text: str, tone: Tone = "") -> NoReturn:
        """Stop the trial."""
        raise _Acts

    def tally(self, template: str, tone: Tone = "", /, **numbers: int) -> NoReturn:
        """Stop the trial."""
        raise _Acts


class Timers:
    """One game's `every` blocks and daily counters."""

    def __init__(self, rules: Rules, runner: Runner) -> None:
        self._rules, self._runner = rules, runner
        self._every = [(one, runner.block(one.steps)) for one in rules.on("every")]
        self._daily = [key for key, score in rules.scores.items() if score.resets == "day"]

    def coming(
        self, mind: Any, book: Book, within: int = LONGEST_SPAN
    ) -> Iterator[tuple[int, Trigger]]:
        """Each `every` that would do something, with the seconds until it next falls due."""
        for (trigger, block), since in zip(self._every, mind.timers, strict=True):
            left = trigger.period - since % trigger.period
            if left <= within and _is_running(trigger, mind) and _would_act(block, mind, book):
                yield left, trigger

    def next_stop(self, mind: Any, seconds: int, play: Play) -> int:
        """How much of this time can pass before anything falls due."""
        stops = [left for left, _ in self.coming(mind, play.book, seconds)]
        if any(getattr(mind, key) for key in self._daily):
            stops.append(DAY - play.now % DAY)
        return min([seconds, *stops])

    def elapse(self, mind: Any, seconds: int) -> None:
        """Move the timers on. One that falls due at the very end shows its whole period."""
        mind.timers = tuple(
            (since + seconds - 1) % trigger.period + 1 if _is_running(trigger, mind) else 0
            for (trigger, _), since in zip(self._every, mind.timers, strict=True)
        )

    def fall_due(self, mind: Any, play: Play) -> None:
        """Run what is due at this moment. The day's counters reset last, so steps can read them."""
        due = [
            one
            for one, since in zip(self._every, mind.timers, strict=True)
            if since == one[0].period
        ]
        mind.timers = tuple(
            since % trigger.period
            for (trigger, _), since in zip(self._every, mind.timers, strict=True)
        )
        for trigger, block in due:
            run = Run(mind, play)
            run.repeating = f"{trigger.subject.words}: " if trigger.subject else ""
            self._runner.sheet.settle(run)
            run_steps(run, block)
        if play.now % DAY == 0:
            self.reset_counters(mind, play, "day")

    def reset_counters(self, mind: Mind, play: Play, each: str) -> None:
        """Put back to 0 the counters that reset each scene, day or session."""
        for score in self._rules.scores.values():
            if score.resets == each:
                self._runner.sheet.move(Run(mind, play), score, 0)

    def ended(self, mind: Any) -> None:
        """Stop the timers of conditions that have ended, unless they are due at this moment."""
        mind.timers = tuple(
            since if since == trigger.period or _is_running(trigger, mind) else 0
            for (trigger, _), since in zip(self._every, mind.timers, strict=True)
        )


def heading(trigger: Trigger) -> str:
    """`Every day`, or `In therapy: every 2 months`."""
    period = span(trigger.period)
    period = period.removeprefix("1 ") if period.count(" ") == 1 else period
    return f"{trigger.subject.words}: every {period}" if trigger.subject else f"Every {period}"


def _is_running(trigger: Trigger, mind: Mind) -> bool:
    return trigger.subject is None or mind.has(trigger.subject.key)


def _would_act(block: Block, mind: Mind, book: Book) -> bool:
    """Whether steps would do anything now. If not, the clock need not stop for them."""
    run = Run(mind.draft(), Trial(book))
    run.repeating = ""
    try:
        run_steps(run, block)
    except (_Acts, Refused):
        return True
    return False
