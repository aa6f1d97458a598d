"""Format 2 to format 3: campaigns, packs and hand-offs.

Each step takes JSON and returns new JSON, leaving what it was given unchanged. Packs and hand-offs
leave out every field that has its default. Format 1 goes through the same steps.
"""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

from witsend.campaign.saves.migrations.format_2_line import with_backup_point, with_line
from witsend.campaign.saves.migrations.states import UndoStates

Document = dict[str, Any]
Upgrade = Callable[[Document], Document]

# A character, in a state or a hand-off.
CHARACTER_STEPS: tuple[Upgrade, ...] = ()
# A saved horror, in a state or a pack.
HORROR_STEPS: tuple[Upgrade, ...] = ()
# The present state, and each one that undo or redo leads to.
STATE_STEPS: tuple[Upgrade, ...] = ()
# A whole campaign, before its states are migrated. Its prefs are changed here.
CAMPAIGN_STEPS: tuple[Upgrade, ...] = (
    with_line,
    with_backup_point,
)
PACK_STEPS: tuple[Upgrade, ...] = ()
HANDOFF_STEPS: tuple[Upgrade, ...] = ()


def migrate(campaign: Document) -> Document:
    """A campaign's JSON in format 2, as today's."""
    undo = undo_states(campaign, upgrade_state)
    return undo.campaign(undo.states)


def undo_states(campaign: Document, upgrade: Upgrade) -> UndoStates:
    """The states of a campaign whose prefs are in format 2."""
    return UndoStates(_through(CAMPAIGN_STEPS, campaign), upgrade)


def upgrade_state(state: Document) -> Document:
    """A state's JSON in format 2, as today's."""
    state = _with_each(state, "characters", CHARACTER_STEPS)
    return _through(STATE_STEPS, _with_each(state, "horrors", HORROR_STEPS))


def upgrade_pack(pack: Document) -> Document:
    """A pack's JSON in format 2, as today's."""
    return _through(PACK_STEPS, _with_each(pack, "horrors", HORROR_STEPS))


def upgrade_handoff(handoff: Document) -> Document:
    """A hand-off's JSON in format 1 or 2, as today's."""
    character = _through(CHARACTER_STEPS, handoff["character"])
    return _through(HANDOFF_STEPS, handoff | {"character": character})


def _with_each(document: Document, field: str, steps: Iterable[Upgrade]) -> Document:
    return document | {field: [_through(steps, one) for one in document.get(field, ())]}


def _through(steps: Iterable[Upgrade], document: Document) -> Document:
    return reduce(lambda value, step: step(value), steps, document)
