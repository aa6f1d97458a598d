"""Changes to a sheet: scores kept within their ranges, and conditions started or kept in step."""

from collections.abc import Callable
from functools import partial

from witsend.base.words import figure
from witsend.engine.conditions import afflict, habituate, sync_threshold
from witsend.engine.mind import Condition
from witsend.engine.running import LONGEST_SCENE
from witsend.engine.tables import Row
from witsend.rules_text.checker import in_order, settling_needs
from witsend.rules_text.limits import MOST_CONDITIONS, MOST_VALUE, PARTS_A_STEP
from witsend.rules_text.running.run import Run, Stuck
from witsend.rules_text.running.story import tell, tell_change, tell_start
from witsend.rules_text.running.values import Evaluate, evaluator, within_limits
from witsend.rules_text.tree import ConditionKind, Name, Rules, Score, size_of

WORK_OF_A_CONDITION = 20  # in steps: each adds to the sheet and to the story


class Sheet:
    """One game's scores and conditions, and what each change to them entails."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._ranges = {
            key: (evaluator(score.low), evaluator(score.high))
            for key, score in rules.scores.items()
            if score.low is not None and score.high is not None
        }
        needs = settling_needs(rules)
        self._read = {name for read in needs.values() for name in read}
        self._updates = [
            self._update_of(name)
            for name in in_order(needs)
            if needs[name] or name.kind == "condition"
        ]
        settled = [kind.holds_while or 0 for kind in rules.conditions.values()]
        settled += [end or 0 for score in rules.scores.values() for end in (score.low, score.high)]
        self._work = size_of(*settled) // PARTS_A_STEP

    def _update_of(self, name: Name) -> tuple[int, Callable[[Run], None]]:
        if name.kind != "condition":
            score = self._rules.scores[name.key]
            return score.line, partial(self._keep_in_range, score)
        kind = self._rules.conditions[name.key]
        assert kind.holds_while is not None
        return kind.line, partial(_keep_in_step, name.key, evaluator(kind.holds_while))

    def range_of(self, run: Run, key: str) -> tuple[int, int]:
        """The least and the most that a score can be now."""
        if key not in self._ranges:
            return -MOST_VALUE, MOST_VALUE
        low, high = self._ranges[key]
        try:
            least = int(low(run))
            return least, max(least, int(high(run)))
        except Stuck as stuck:
            raise stuck.on_line(self._rules.scores[key].line) from None

    def settle(self, run: Run) -> None:
        """Bring every range that can move, and every `while` condition, up to date."""
        run.play.work += self._work
        for line, update in self._updates:
            try:
                update(run)
            except Stuck as stuck:
                raise stuck.on_line(line) from None

    def changed(self, run: Run, name: Name) -> None:
        """Settle, if a range or a `while` reads this score or condition."""
        if name in self._read:
            self.settle(run)

    def value(self, run: Run, score: Score) -> int:
        """Where a score stands."""
        if score.name.kind == "horror counter":
            return run.mind.count(run.play.cause)
        return run.scores[score.name.key]

    def move(self, run: Run, score: Score, wanted: int, *, rolled: bool = False) -> int:
        """Set a score as near to `wanted` as its range allows, and return how far it moved."""
        key, old = score.name.key, self.value(run, score)
        if key in self._ranges:
            low, high = self.range_of(run, key)
            new = run.scores[key] = min(max(low, wanted), high)
        elif score.name.kind == "counter":
            new = run.scores[key] = within_limits(wanted)
        else:
            habituate(run.mind, run.play, max(0, within_limits(wanted)))
            new = self.value(run, score)
        if score.name.kind == "meter" and new != old and (new > old) == score.rising:
            run.harmed = True
        if run.play.narrating:
            tell_change(run, score, old, new, rolled=rolled)
        if new != old:
            self.changed(run, score.name)
        return new - old

    def _keep_in_range(self, score: Score, run: Run) -> None:
        key = score.name.key
        (low, high), old = self.range_of(run, key), run.scores[key]
        if not low <= old <= high:
            new = run.scores[key] = min(max(low, old), high)
            limit = f"no {'more' if old > high else 'less'} than {figure(new)}"
            tell(run, f"{score.name.words} can now be {limit}.")

    def start(
        self, run: Run, kind: ConditionKind, left: int | None = None, *, scene: bool = False
    ) -> Condition:
        """Start a condition. One that is there already, and not lasting, keeps the longer time."""
        mind, play, key = run.mind, run.play, kind.name.key
        play.work += WORK_OF_A_CONDITION
        if not kind.lasting and (already := mind.of_kind(key)):
            condition, goes_on = _prolonged(already[-1], left, scene=scene), True
            mind.amend(condition, **dict(condition))
        elif len(mind.conditions) < MOST_CONDITIONS:
            condition, goes_on = afflict(mind, play, key, None, left=left, scene=scene), False
        else:
            raise Stuck(f"puts more than {MOST_CONDITIONS} conditions on one sheet")
        if play.narrating:
            tell_start(run, condition, goes_on=goes_on, care=kind.care)
        self.changed(run, kind.name)
        return condition


def reword(run: Run, condition: Condition, row: Row) -> None:
    """Give a condition a row's words, unless the GM has worded it. The odds read no words."""
    if run.play.narrating and not condition.printed:
        run.mind.amend(condition, name=row.name, effect=row.text, tag=row.effect)


def _keep_in_step(kind: str, holds: Evaluate, run: Run) -> None:
    sync_threshold(run.mind, run.play, kind, "", holds=bool(holds(run)))


def _prolonged(old: Condition, left: int | None, *, scene: bool) -> Condition:
    if _length(left, scene=scene) <= _length(old.left, scene=old.scene) - old.age:
        return old
    return old.but(left=left, scene=scene, age=0, until="", timed_by_hand=False)


def _length(left: int | None, *, scene: bool) -> float:
    return LONGEST_SCENE if scene else float("inf") if left is None else left
