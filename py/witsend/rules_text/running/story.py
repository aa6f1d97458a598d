"""The sentences that a game's steps tell. Steps that repeat with time tell running totals."""

from witsend.base.words import figure
from witsend.dice import Target
from witsend.engine.conditions import lasts
from witsend.engine.mind import Condition
from witsend.engine.play import Tone
from witsend.rules_text.running.run import Run
from witsend.rules_text.tree import Name, Score, Test


def tell(run: Run, words: str, tone: Tone = "") -> None:
    """Tell the game's own words."""
    if run.repeating is None:
        run.play.say(words, tone)
    else:
        _total(run, words, " (×{times})", tone, times=1)


def tell_result(run: Run, label: str, result: int) -> None:
    """Tell what a named roll came to."""
    if run.repeating is None:
        run.told_result = f"{label}: {figure(result)}."
        run.play.say(run.told_result)
    else:
        _total(run, label, " comes to {total} in all.", total=result)


def tell_test(run: Run, step: Test, needs: str, result: int, target: Target) -> None:
    """Tell a test. `needs` is what its dice had to show, where that could be stated."""
    label, passed = step.name.words, target.passes(result)
    if run.repeating is not None:
        _total(run, label, " rolls passed: {passes} of {tries}.", passes=passed, tries=1)
        return
    if isinstance(step.target, Name) and step.target.kind in ("stat", "meter"):
        label += f" against {step.target.words}"
    if not needs:
        label += f" comes to {figure(result)}"
        needs = f"{figure(target.number)} or {'more' if target.over else 'less'}"
    # Once they have been harmed, a pass no longer means that all is well.
    tone: Tone = "bad" if not passed else "" if run.harmed else "good"
    run.play.say(f"{label}, needing {needs}: {'passed' if passed else 'failed'}.", tone)


def tell_change(run: Run, score: Score, old: int, new: int, *, rolled: bool) -> None:
    """Tell how a score moved. That it did not is told only if dice were rolled for it."""
    name, way = score.name.words, "rises" if new > old else "falls"
    tone: Tone = "" if score.name.kind in ("stat", "meter") else "secret"
    if score.name.kind == "meter" and new != old:
        tone = "bad" if (new > old) == score.rising else "good"
    if new == old:
        if rolled:
            tell(run, f"{name} stays at {figure(new)}.", tone)
    elif run.repeating is not None or (rolled and tone == "secret"):  # a total shows no dice
        _total(run, f"{name} {way}", " by {points}.", tone, points=abs(new - old))
    elif tone == "secret":
        run.counted[name] = run.counted.get(name, (old, new))[0], new
        if not run.depth:
            tell_counters(run)
    else:
        run.play.say(f"{name} {way} by {abs(new - old)}, to {figure(new)}.", tone)


def tell_counters(run: Run) -> None:
    """Tell the GM how counters have moved. This comes last, so as not to break up the story."""
    moves = [f"{name}: {figure(old)} → {figure(new)}." for name, (old, new) in run.counted.items()]
    run.counted.clear()
    run.play.say(" ".join(moves), "secret")


def tell_start(run: Run, condition: Condition, *, goes_on: bool, care: bool) -> None:
    """Tell that a condition starts, or goes on, in its kind's own words."""
    kind = run.play.book.rows("conditions")[condition.kind]
    length = f" ({time})" if (time := lasts(condition)) else ""
    tone: Tone = "" if care else "bad"
    if run.repeating is not None:
        tell(run, f"{kind.name} {'goes on' if goes_on else 'begins'}.", tone)
    else:
        words = f"{kind.name} goes on{length}." if goes_on else f"{kind.name}{length}. {kind.text}"
        run.play.say(words.strip(), tone)


def _total(run: Run, words: str, template: str, tone: Tone = "", **numbers: int) -> None:
    # The game's words may have braces in them, and must stay text.
    text = f"{run.repeating or ''}{words}".replace("{", "{{").replace("}", "}}")
    run.play.tally(text + template, tone, **numbers)
