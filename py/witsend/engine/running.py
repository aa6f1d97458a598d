"""How any system's rules are run on a draft mind: by a campaign, the odds or a forecast."""

from collections.abc import Mapping

from witsend.base.errors import Refused
from witsend.base.words import listed, quoted
from witsend.engine.adjust import ADJUSTMENTS
from witsend.engine.book import Book
from witsend.engine.conditions import expire, lift
from witsend.engine.contract import Action, HorrorCheck, system_of
from witsend.engine.corrections import CORRECTIONS
from witsend.engine.mind import Condition, Mind
from witsend.engine.play import Play

MOST_STEPS_IN_TIME = 20_000  # of a game that is written as text, each time that the clock moves


def read_action(book: Book, name: str, given: Mapping[str, object]) -> Action:
    """An action of this system, checked."""
    actions = {**system_of(book).actions, **ADJUSTMENTS, **CORRECTIONS}
    if name not in actions:
        raise Refused(f"{quoted(name)} is not an action here. Choose {listed(actions, 'or')}.")
    return actions[name].parse(given)


def read_check(book: Book, given: Mapping[str, object]) -> HorrorCheck:
    """A check that could be rolled by this book's tables, or a refusal that says why not."""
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
    """Move the clock, stopping wherever a condition runs out, so one step equals many."""
    system, most_work = system_of(play.book), play.work + MOST_STEPS_IN_TIME
    while seconds > 0:
        if play.work > most_work:
            raise Refused(
                f"That much time runs more than {MOST_STEPS_IN_TIME:,} steps of the game's rules."
                " Pass less at once."
            )
        running = {c.id: c.left for c in mind.conditions if c.left is not None and not c.waiting}
        step = system.next_stop(mind, min([seconds, *running.values()]), play)
        if step:
            system.elapse(mind, step, play)
        play.now += step
        seconds -= step
        if running:
            mind.conditions = tuple(
                c.but(left=running[c.id] - step) if c.id in running else c for c in mind.conditions
            )
            lift(mind, play, [c for c in mind.conditions if c.id in running and not c.left])
        if step:
            system.fall_due(mind, play)
        system.settle(mind, play)


def close_scene(mind: Mind, play: Play) -> None:
    """End the scene."""
    expire(mind, play, [condition for condition in mind.conditions if condition.scene])
    system_of(play.book).end_scene(mind, play)
    system_of(play.book).settle(mind, play)


def close_session(mind: Mind, play: Play) -> None:
    """End the game session. It neither moves the clock nor ends the scene."""
    system_of(play.book).end_session(mind, play)
    system_of(play.book).settle(mind, play)
