"""Saving, renaming and deleting horrors."""

from collections.abc import Callable
from functools import partial

from witsend.adventures.models.adventure import OWN_HORROR, AdventureStep
from witsend.adventures.models.horror import MOST_HORRORS, SavedHorror
from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.base.words import quoted
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry
from witsend.campaign.secrets.concealing import revealed
from witsend.campaign.secrets.renaming import renamed_source
from witsend.campaign.state import State
from witsend.engine.running import read_check


def saved_horror(state: State, horror_id: str) -> SavedHorror:
    """A saved horror by id."""
    for horror in state.horrors:
        if horror.id == horror_id:
            return horror
    raise Refused("That horror is not saved in this campaign.")


def save_horror(campaign: CampaignCore, horror: SavedHorror, *, revealing: bool = False) -> Entry:
    """Add a horror, or replace the one with its id. Habituation and secrecy follow a new name.

    A name that is secret stays so, unless the GM is `revealing` it.
    """
    state = campaign.state
    old = next((other for other in state.horrors if other.id == horror.id), None)
    if any(
        other is not old and folded(other.name) == folded(horror.name) for other in state.horrors
    ):
        raise Refused(f"Name: another saved horror is called {quoted(horror.name)}.", "name")
    for system_id, given in horror.checks.items():
        read_check(campaign.book(system_id), given)
    if old is None:
        if len(state.horrors) >= MOST_HORRORS:
            raise Refused(f"A campaign holds {MOST_HORRORS} saved horrors. Delete one first.")
        state, title = state.but(horrors=(*state.horrors, horror)), f"{horror.name} is saved"
    else:
        horrors = tuple(horror if other is old else other for other in state.horrors)
        state = without_copies(state.but(horrors=horrors), old)
        state = renamed_source(state, old.name, horror.name)
        title = f"{old.name} is " + (
            "changed" if old.name == horror.name else f"now called {horror.name}"
        )
    entry = campaign.commit(revealed(state, horror.name) if revealing else state, "prep", title)
    forget_recent(campaign, horror.name, (old or horror).name)
    return entry


def delete_horror(campaign: CampaignCore, horror_id: str) -> Entry:
    """Remove a saved horror. What it did to the party stays, as do its steps and its secrecy."""
    state = campaign.state
    gone = saved_horror(state, horror_id)
    state = state.but(horrors=tuple(other for other in state.horrors if other is not gone))
    state = _with_steps(state, gone, partial(_outliving, gone))
    entry = campaign.commit(state, "prep", f"{gone.name} is deleted")
    forget_recent(campaign, gone.name)
    return entry


def _with_steps(
    state: State, horror: SavedHorror, change: Callable[[AdventureStep], AdventureStep]
) -> State:
    """The state with a change made to every step that uses a saved horror."""
    adventures = (
        one.but(steps=tuple(change(s) if s.saved == horror.id else s for s in one.steps))
        for one in state.adventures
    )
    return state.but(adventures=tuple(adventures))


def without_copies(state: State, old: SavedHorror) -> State:
    """Remove steps' copies of a horror's old numbers, which would be played in place of none."""

    def following(step: AdventureStep) -> AdventureStep:
        return step.but(checks={g: one for g, one in step.checks.items() if g not in old.checks})

    return _with_steps(state, old, following)


def _outliving(gone: SavedHorror, step: AdventureStep) -> AdventureStep:
    horror = step.horror([gone])
    return step.but(saved=None, **{field: getattr(horror, field) for field in OWN_HORROR})


def forget_recent(campaign: CampaignCore, *names: str) -> None:
    """Drop these from the recent horrors. Updating them would be wrong after an undo."""
    stale = set(map(folded, names))
    recent = tuple(one for one in campaign.prefs.recent if folded(one.name) not in stale)
    campaign.set_prefs(recent=recent)


def named(state: State, name: str) -> SavedHorror | None:
    """The saved horror of this name, if there is one."""
    return next((one for one in state.horrors if folded(one.name) == folded(name)), None)
