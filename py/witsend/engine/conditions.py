"""Putting conditions and habits on a sheet, and taking them off, for every system."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypedDict, Unpack

from witsend.base.errors import Refused
from witsend.engine.clock import MINUTE, rounds, span
from witsend.engine.contract import system_of
from witsend.engine.mind import Condition, Habit, Mind, Wording
from witsend.engine.play import Play
from witsend.engine.tables import Row


class Details(TypedDict, total=False):
    """What a rule may set on a new condition."""

    name: str
    effect: str
    left: int | None
    waiting: bool
    scene: bool
    until: str
    tag: str
    timed_by_hand: bool


def afflict(
    mind: Mind,
    play: Play,
    kind: str,
    why: str | None,
    row: Row | None = None,
    **details: Unpack[Details],
) -> Condition:
    """Add a condition, worded by `row` or else by its kind.

    A `name` or `effect` in `details` counts as typed by the GM, so players may get the row's
    wording instead. The story announces the condition after the words `why`. If `why` is None, the
    caller announces it.
    """
    row = row or play.book.rows("conditions")[kind]
    words = row.name, row.text, row.effect
    condition = _new(mind.next_id(), kind, play.cause, play.secret, words, *details.items())
    mind.conditions += (condition,)
    if play.narrating and why is not None:
        length = f" ({text})" if (text := lasts(condition)) else ""
        play.say(f"{why} {play.name_of(condition)}{length}. {condition.effect}".strip(), "bad")
    return condition


@lru_cache(maxsize=256)  # odds and forecasts make the same ones many times
def _new(
    number: int,
    kind: str,
    cause: str,
    secret: bool,
    words: tuple[str, str, str],
    *details: tuple[str, Any],
) -> Condition:
    name, effect, tag = words
    fields: dict[str, Any] = {"name": name, "effect": effect, "tag": tag, **dict(details)}
    typed = (fields["name"], fields["effect"]) != (name, effect)
    printed = Wording(name=name, effect=effect) if typed else None
    return Condition(id=number, kind=kind, cause=cause, secret=secret, printed=printed, **fields)


def lift(mind: Mind, play: Play, conditions: Iterable[Condition]) -> None:
    """End these conditions, and let the system follow up on each."""
    for condition in list(conditions):
        ending = condition.id
        others = tuple([other for other in mind.conditions if other.id != ending])
        if len(others) < len(mind.conditions):
            mind.conditions = others
            if play.narrating:
                play.say(f"{play.name_of(condition)} ends.", "good")
            system_of(play.book).ended(mind, condition, play)


def expire(mind: Mind, play: Play, conditions: Iterable[Condition]) -> None:
    """End conditions whose time is up by the rules. One that the GM has timed by hand stays."""
    lift(mind, play, [condition for condition in conditions if not condition.timed_by_hand])


def sync_threshold(mind: Mind, play: Play, kind: str, why: str, *, holds: bool) -> None:
    """Add or lift a condition when its threshold is crossed.

    Only a crossing changes the sheet, so what the GM adds or removes by hand stays that way.
    """
    if holds and kind not in mind.held:
        mind.held += (kind,)
        if not mind.has(kind):
            afflict(mind, play, kind, why)
    elif not holds and kind in mind.held:
        mind.held = tuple(other for other in mind.held if other != kind)
        expire(mind, play, mind.of_kind(kind))


def find(mind: Mind, which: int | str) -> Condition:
    """A condition by its id, or the oldest of a kind."""
    for condition in mind.conditions:
        if str(which) in (str(condition.id), condition.kind):
            return condition
    raise Refused("That condition is not on the sheet.", "condition")


def lasts(condition: Condition) -> str:
    """How long a condition has to run, in words."""
    if condition.left is None:
        return condition.until or ("until the scene ends" if condition.scene else "")
    # The rules count their shortest conditions in rounds. The GM's "1 minute" stays a minute.
    told = rounds if condition.left <= 2 * MINUTE and not condition.timed_by_hand else span
    return f"{told(condition.left)} {condition.until}".strip()


def habituate(mind: Mind, play: Play, count: int, *, unmoved: bool | None = None) -> None:
    """Set the habit's count for this event's cause, if it has a cause."""
    if not play.cause:
        return
    old = mind.habit(play.cause)
    habit = Habit.shared(
        source=old.source if old else play.cause,
        count=count,
        unmoved=bool(old and old.unmoved) if unmoved is None else unmoved,
        secret=play.secret and (old is None or old.secret),
        worst=old.worst if old else None,
        meeting_left=old.meeting_left if old else 0,
    )
    others = tuple(other for other in mind.habits if other is not old) if old else mind.habits
    mind.habits = (*others, habit) if habit.count or habit.unmoved else others
