"""What time brings: the steps of each `every`, and the counters that reset at midnight.

A mind's `timers` hold, for each `every`, the seconds since its steps last fell due.
"""

from typing import Any

from witsend.base.errors import Refused
from witsend.engine.clock import DAY, LONGEST_SPAN, span
from witsend.engine.mind import Mind
from witsend.engine.play import Play
from witsend.engine.running import LONGEST_SCENE
from witsend.rules_text.limits import MOST_STEPS
from witsend.rules_text.running.run import Run
from witsend.rules_text.running.steps import Block, Runner, run_steps
from witsend.rules_text.running.trial import Acts, Trial
from witsend.rules_text.tree import Rules, Trigger


class Timers:
    """One game's `every` blocks and daily counters."""

    def __init__(self, rules: Rules, runner: Runner) -> None:
        self._rules, self._runner = rules, runner
        self._every = [(one, runner.block(one.steps)) for one in rules.on("every")]
        self._daily = [key for key, score in rules.scores.items() if score.resets == "day"]
        self._by_scene = [key for key, score in rules.scores.items() if score.resets == "scene"]

    def coming(
        self, mind: Any, trial: Trial, within: int = LONGEST_SPAN
    ) -> list[tuple[int, Trigger]]:
        """Each `every` that would do something, with the seconds until it next falls due."""
        found = []
        for (trigger, block), since in zip(self._every, mind.timers, strict=True):
            left = trigger.period - since % trigger.period
            if left <= within and _is_running(trigger, mind) and _would_act(block, mind, trial):
                found.append((left, trigger))
        return found

    def next_stop(self, mind: Any, seconds: int, play: Play) -> int:
        """How much of this time can pass before anything falls due."""
        trial = Trial(play.book)
        stops = [left for left, _ in self.coming(mind, trial, seconds)]
        play.work += trial.work
        if any(getattr(mind, key) for key in self._daily):
            stops.append(DAY - play.now % DAY)
        if self._in_a_scene(mind):
            stops.append(max(1, LONGEST_SCENE - mind.scene_age))
        return min([seconds, *stops])

    def _in_a_scene(self, mind: Any) -> bool:
        return any(getattr(mind, key) for key in self._by_scene)

    def elapse(self, mind: Any, seconds: int) -> None:
        """Move the timers on. One that falls due at the very end stays at its full period."""
        mind.scene_age = mind.scene_age + seconds if self._in_a_scene(mind) else 0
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


def _would_act(block: Block, mind: Mind, trial: Trial) -> bool:
    """Whether steps would do anything now. If not, the clock need not stop for them."""
    run = Run(mind.draft(), trial)
    run.repeating, run.limit = "", MOST_STEPS  # one cap for all that this trial tries
    try:
        run_steps(run, block)
    except (Acts, Refused):
        return True
    return False
