"""The steps that name a result: `test`, `roll` and `let`.

Each tells its `Play` which totals lead to the same end, by looking at how later steps use the
result. So a d100 that is only compared is a few paths to the odds, and not a hundred.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache

from witsend.base.words import figure, signed
from witsend.dice import Dice, Target
from witsend.engine.play import Alike, Roll
from witsend.rules_text.limits import PARTS_A_STEP
from witsend.rules_text.running.run import Run, Stuck
from witsend.rules_text.running.story import tell_result, tell_test
from witsend.rules_text.running.values import (
    MOST_PARTS,
    Asked,
    Evaluate,
    OneThrow,
    evaluator,
    one_throw,
)
from witsend.rules_text.tree import (
    OF_A_BLOCK,
    PASSED,
    Ask,
    If,
    Let,
    Name,
    RuleStep,
    Say,
    Test,
    Value,
    names_in,
    parts_of,
    size_of,
    throws_in,
    values_of,
)

MOST_STEPS_AHEAD = 100  # to look through for a result's uses
MOST_TOTALS_TRIED = 100  # to state the target of dice that are multiplied or taken away


def let_step(step: Let, later: Sequence[RuleStep]) -> Callable[[Run], None]:
    """`roll` or `let`. `later` are the steps of its block that follow it in the text."""
    key, label = step.name.key, step.name.words
    throw, rolls = one_throw(step.value), bool(throws_in(step.value))
    evaluate, uses = evaluator(step.value, Asked(key, label)), _uses_of(step.name, later)

    def run_step(run: Run) -> None:
        if throw:
            dice = throw.dice(run)
            total = run.play.roll(key, dice, label, _alike(run, key, throw, uses))
            run.own[key], rolled = throw.given(run, total), bool(dice.sides)
        else:
            run.own[key], rolled = evaluate(run), rolls
        if rolled and run.play.narrating:
            tell_result(run, label, run.own[key])

    return run_step


def test_step(step: Test, later: Sequence[RuleStep], *, decides: bool) -> Callable[[Run], None]:
    """`test`. One that `decides` says whether the character holds, if it is the first to run."""
    key, label = step.name.key, step.name.words
    throw, uses = one_throw(step.value), _uses_of(step.name, later)
    evaluate = evaluator(step.value, Asked(key, label))
    target_of = evaluator(step.target, Asked(f"{key}_target", f"{label}: the target"))

    def run_step(run: Run) -> None:
        play, target, needs = run.play, Target(target_of(run), not step.or_less), ""
        if throw:
            roll = Roll(key, throw.dice(run), label)
            if play.narrating and roll.dice.sides:
                needs = _announce(run, roll, throw, target)
            total = play.roll(*roll, _alike(run, key, throw, uses, target))
            result = throw.given(run, total)
        else:
            result = evaluate(run)
        passed = target.passes(result)
        run.own[key], run.own[PASSED.key] = result, passed
        if decides and run.held is None:
            run.held = passed
        if play.narrating:
            tell_test(run, step, needs, result, target)

    return run_step


def _announce(run: Run, roll: Roll, throw: OneThrow, target: Target) -> str:
    """Tell whoever rolls what the dice themselves must show, and return that in words."""
    adds = throw.given(run, roll.dice.plus) if throw.added else 0
    if throw.added:
        stated: Target | None = target._replace(number=target.number - adds)
    else:
        stated = _found_by_trying(run, roll.dice, throw, target)
    if stated is None:
        return ""
    run.play.announce(roll, target=stated, adds=adds)
    why = f" (target {figure(target.number)}, modifier {signed(adds)})" if adds else ""
    return stated.words(roll.dice) + why


def _found_by_trying(run: Run, dice: Dice, throw: OneThrow, target: Target) -> Target | None:
    """The target for the dice alone, if the totals that pass are all at one end."""
    if len(totals := list(dice.totals)) > MOST_TOTALS_TRIED:
        return None
    run.play.work += len(totals) // PARTS_A_STEP
    try:
        passing = [one for one in totals if target.passes(throw.given(run, one + dice.plus))]
    except Stuck:
        return None
    if passing and passing == totals[: len(passing)]:
        return Target(passing[-1], over=False)
    return Target(passing[0], over=True) if passing == totals[-len(passing) :] else None


def _alike(
    run: Run,
    key: str,
    throw: OneThrow,
    uses: Callable[[], list[Evaluate]],
    target: Target | None = None,
) -> Alike | None:
    """Group the totals that pass or fail together, and give the same value in every later use."""
    if run.play.narrating:
        return None
    own, before, found = run.own, run.own.get(key), uses()
    if target and throw.rest is None and not found:
        return target.passes

    def kind(total: int) -> Hashable:
        try:
            own[key] = result = throw.given(run, total)
            return (target and target.passes(result), *[use(run) for use in found])
        except (Stuck, KeyError):  # a use on a path that may not be taken
            return total
        finally:
            own[key] = before

    return kind


def _uses_of(result: Name, later: Sequence[RuleStep]) -> Callable[[], list[Evaluate]]:
    """Every use that later steps make of a result. Only the odds need it, so it is lazy."""

    @cache
    def uses() -> list[Evaluate]:
        found: dict[str, Value] = {}
        renamed, sheet_changed = {PASSED.key}, False
        for step in later[:MOST_STEPS_AHEAD]:
            for value in values_of(step):
                for use in _known_parts(value, result, renamed, sheet_changed=sheet_changed):
                    found[repr(use)] = use
            if isinstance(step, Test | Let):
                renamed.add(step.name.key)
            elif not isinstance(step, If | Ask | Say):
                sheet_changed = True
        too_many = len(later) > MOST_STEPS_AHEAD or size_of(*found.values()) > MOST_PARTS
        return [evaluator(use) for use in ([result] if too_many else found.values())]

    return uses


def _known_parts(
    value: Value, result: Name, renamed: set[str], *, sheet_changed: bool
) -> Iterator[Value]:
    """The largest parts of a value that read the result, and otherwise only what is known now."""
    names = names_in(value)
    if result not in names:
        return
    changing = [
        name.key in renamed if name.kind in OF_A_BLOCK else sheet_changed and name.kind != "number"
        for name in names
        if name != result
    ]
    if not (any(changing) or throws_in(value)):
        yield value
        return
    for part in parts_of(value):
        yield from _known_parts(part, result, renamed, sheet_changed=sheet_changed)
