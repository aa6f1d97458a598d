"""Putting what a madness is onto a sheet, and into the entry that brought it."""

from collections.abc import Iterable

from witsend.base.model import Frozen
from witsend.base.typed import Id, Name
from witsend.campaign.events.playing import Played
from witsend.campaign.journal.entry import ConditionChange, Entry
from witsend.campaign.state import State
from witsend.engine.mind import Count, Detail

MOST_NAMED = 1_000


class Named(Frozen):
    """A detail, and the condition that it is for.

    A check that is rolled again can give another condition the same id, so its name must match.
    """

    who: Id
    condition: Count
    condition_name: Name
    detail: Detail | None


def with_names(played: Played, names: Iterable[Named]) -> Played:
    """An event as if the conditions that it brought had these details from the start."""
    if not (names := list(names)):
        return played
    state = named_state(played.state, names)
    return Played(state, with_current_details(played.entry, state))


def named_state(state: State, names: Iterable[Named]) -> State:
    """The state with these details, on those of their conditions that are there."""
    for named in names:
        for character in (one for one in state.characters if one.id == named.who):
            mind = character.mind.draft()
            for condition in mind.conditions:
                if (condition.id, condition.name) == (named.condition, named.condition_name):
                    mind.amend(condition, detail=named.detail)
            state = state.replacing(character.but(mind=mind))
    return state


def with_current_details(entry: Entry, state: State) -> Entry:
    """An entry whose new conditions are what the sheets now say that they are."""
    details = {
        (character.id, one.id): one.detail.name if one.detail else ""
        for character in state.characters
        for one in character.mind.conditions
    }

    def current(who: str, change: ConditionChange) -> ConditionChange:
        return change.but(detail=details.get((who, change.id), change.detail))

    parts = (
        part.but(conditions=tuple(current(part.who, change) for change in part.conditions))
        for part in entry.parts
    )
    return entry.but(parts=tuple(parts))
