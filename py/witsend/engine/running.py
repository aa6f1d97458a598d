"""How any system's rules are run on a draft mind: by a campaign, the odds or a forecast."""

from collections.abc import Mapping
from typing import Any

from witsend.base.errors import Refused
from witsend.base.words import listed, quoted
from witsend.engine.book import Book
from witsend.engine.clock import HOUR
from witsend.engine.conditions import lift
from witsend.engine.contract import Action, HorrorCheck, System, system_of
from witsend.engine.mind import Condition, Mind
from witsend.engine.play import Play

LONGEST_SCENE = HOUR  # for whatever lasts the scene
MOST_STEPS_IN_TIME = 40_000  # of a game that is written as text, each time that the clock moves


def read_action(book: Book, name: str, given: Mapping[str, object]) -> Action:
    """Validate the input as one of this game's actions."""
    # Start-up does not define these models.
    from witsend.engine.adjust import ADJUSTMENTS
    from witsend.engine.automatic import check_or_automatic_loss
    from witsend.engine.corrections import CORRECTIONS

    actions = {**system_of(book).actions, **ADJUSTMENTS, **CORRECTIONS}
    if name not in actions:
        raise Refused(f"{quoted(name)} is not an action here. Choose {listed(actions, 'or')}.")
    if name == "check":
        return check_or_automatic_loss(actions[name], given, book)
    return actions[name].parse(given)


def read_check(book: Book, given: Mapping[str, object]) -> HorrorCheck:
    """Validate the input as a check that this book's tables can roll, or refuse with the reason."""
    check = read_action(book, "check", given)
    assert isinstance(check, HorrorCheck)
    check.brief(book)
    return check


def closing_action(book: Book) -> str:
    """The name of the action that this game may take just before a session ends, if any."""
    actions = system_of(book).actions
    return next((name for name in actions if actions[name].moment == "closing"), "")


def read_sheet(mind: Mind, book: Book) -> dict[str, object]:
    """The public sheet: inputs, tracked numbers, derived values and kinds of condition."""
    system = system_of(book)
    return {
        **{field: getattr(mind, field) for field in (*system.inputs.model_fields, *system.tracked)},
        **system.sheet(mind, book),
        "conditions": [condition.kind for condition in mind.conditions],
    }


def perform(action: Action, mind: Mind, play: Play) -> None:
    """Run one action."""
    play.cause = action.cause(play.book)
    if concerned := action.concerns(mind):
        play.secret |= concerned.secret
        if isinstance(concerned, Condition):
            play.cause, play.concerned = concerned.cause, concerned
    action.apply(mind, play)
    system_of(play.book).settle(mind, play)


def pass_time(mind: Mind, seconds: int, play: Play) -> None:
    """Move the clock, stopping wherever a condition ends, so one long wait equals many short."""
    system, most_work = system_of(play.book), play.work + MOST_STEPS_IN_TIME
    while seconds > 0:
        if play.work > most_work:
            raise Refused(
                f"That much time runs more than {MOST_STEPS_IN_TIME:,} steps of the game's rules."
                " Pass less at once."
            )
        running = _time_left(mind, system)
        step = system.next_stop(mind, min([seconds, *running.values()]), play)
        if step:
            system.elapse(mind, step, play)
        play.now += step
        seconds -= step
        if running:
            mind.conditions = tuple(
                _later(c, running[c.id] - step) if c.id in running else c for c in mind.conditions
            )
            lift(mind, play, [c for c in mind.conditions if running.get(c.id) == step])
        if step:
            system.fall_due(mind, play)
        system.settle(mind, play)


def _time_left(mind: Mind, system: System[Any]) -> dict[int, int]:
    """The seconds until each running condition ends, by its id."""
    return {
        c.id: max(0, LONGEST_SCENE - c.age) if c.left is None else c.left
        for c in mind.conditions
        if not c.waiting and (c.left is not None or _ends_with_scene(c, system))
    }


def _later(condition: Condition, left: int) -> Condition:
    if condition.left is None:
        return condition.but(age=LONGEST_SCENE - left)
    return condition.but(left=left)


def _ends_with_scene(condition: Condition, system: System[Any]) -> bool:
    return system.lasts_the_scene(condition) and not condition.timed_by_hand


def close_scene(mind: Mind, play: Play) -> None:
    """End the scene."""
    system = system_of(play.book)
    lift(mind, play, [c for c in mind.conditions if _ends_with_scene(c, system)])
    system.end_scene(mind, play)
    system.settle(mind, play)


def close_session(mind: Mind, play: Play) -> None:
    """End the game session. It neither moves the clock nor ends the scene."""
    system_of(play.book).end_session(mind, play)
    system_of(play.book).settle(mind, play)
