"""Setting the `secret` flag on marks, habits and saved horrors from the list of secret horrors.

Rules read those flags, because they see one mind and not the campaign.
"""

from collections.abc import Callable
from typing import TypeVar

from witsend.adventures.models.adventure import AdventureStep
from witsend.adventures.models.horror import SavedHorror
from witsend.base.stretches import differing_stretches
from witsend.campaign.secrets.model import Secrets
from witsend.campaign.state import Character, State
from witsend.engine.mind import Habit, Mark, Mind

Flagged = TypeVar("Flagged", Mark, Habit, SavedHorror)


def with_secrets_applied(state: State, before: State | None = None) -> State:
    """The state with every horror that is marked as secret made secret everywhere.

    What has not changed since `before` is passed over.
    """
    secrets = state.secrets
    if before is None or state.horrors is not before.horrors:
        secrets = secrets.concealing(*(one.name for one in state.horrors if one.secret))
    if before is None or state.adventures is not before.adventures:
        steps = (step for adventure in state.adventures for step in adventure.steps)
        secrets = secrets.concealing(*(step.name for step in steps if _conceals(step)))
    if not secrets.names:
        return state
    same = before is not None and secrets is before.secrets
    settled = {one.id: one.mind for one in before.characters} if before and same else {}
    changed = [
        one for one in state.characters if _may_expose(one.mind, settled.get(one.id), secrets)
    ]
    state = state.replacing(*(_character(one, secrets.covers, secret=True) for one in changed))
    if before and same and state.horrors is before.horrors:
        return state
    horrors = (_flag(one, one.name, secrets.covers, secret=True) for one in state.horrors)
    return state.but(secrets=secrets, horrors=tuple(horrors))


def revealed(state: State, name: str) -> State:
    """The state with a horror no longer secret, wherever it is named."""
    named = Secrets(names=(name,), renamed=state.secrets.renamed).covers
    adventures = (
        one.but(steps=tuple(_opened(step) if named(step.name) else step for step in one.steps))
        for one in state.adventures
    )
    secrets = state.secrets.revealing(name)
    return state.but(
        # "Deep One" is open now, though it is a part of a secret "Deep One hybrid".
        secrets=secrets.showing(secrets.checksums(name)),
        characters=tuple(_character(one, named, secret=False) for one in state.characters),
        horrors=tuple(_flag(one, one.name, named, secret=False) for one in state.horrors),
        adventures=tuple(adventures),
    )


def _conceals(step: AdventureStep) -> bool:
    return step.secret or bool(step.public_name)


def _opened(step: AdventureStep) -> AdventureStep:
    return step.but(secret=False, public_name="")


def _may_expose(mind: Mind, settled: Mind | None, secrets: Secrets) -> bool:
    """Whether a mind may name a secret horror without being marked secret. `settled` does not."""
    if settled is None or type(settled) is not type(mind):
        return True
    names = [mark.cause for mark in mind.marks_besides(settled) if not mark.secret]
    for _, new in differing_stretches(settled.habits, mind.habits):
        names += [habit.source for habit in mind.habits[new] if not habit.secret]
    return any(map(secrets.covers, names))


def _character(character: Character, named: Callable[[str], bool], *, secret: bool) -> Character:
    mind = character.mind.draft()
    mind.replace_marks(lambda mark: _flag(mark, mark.cause, named, secret=secret))
    mind.habits = tuple(_flag(habit, habit.source, named, secret=secret) for habit in mind.habits)
    return character if mind == character.mind else character.but(mind=mind)


def _flag(thing: Flagged, name: str, named: Callable[[str], bool], *, secret: bool) -> Flagged:
    return thing.but(secret=secret) if thing.secret != secret and named(name) else thing
