"""Saved horrors, and following a horror through a change of name."""

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.base.typed import Name, folded
from witsend.base.words import quoted
from witsend.campaign.concealing import revealed
from witsend.campaign.core import CampaignCore
from witsend.campaign.horror import MOST_HORRORS, SavedHorror
from witsend.campaign.journal.entry import Entry
from witsend.campaign.state import State
from witsend.engine.mind import Habit, Mind
from witsend.engine.running import read_check

_MOST_COUNTED = 10**9


def renamed_source(state: State, old: str, new: str) -> State:
    """The state with every habit and cause that named `old` naming `new`."""
    if old == new or not (folded(old) and folded(new)):
        return state
    minds = [(character, _renamed(character.mind, old, new)) for character in state.characters]
    state = state.but(secrets=state.secrets.renaming(old, new))
    return state.replacing(*(one.but(mind=mind) for one, mind in minds if mind != one.mind))


def _renamed(before: Mind, old: str, new: str) -> Mind:
    mind, names = before.draft(), (folded(old), folded(new))
    mind.replace_marks(lambda mark: mark.but(cause=new) if folded(mark.cause) == names[0] else mark)
    if mind.habit(old):
        same = [habit for habit in mind.habits if folded(habit.source) in names]
        merged = Habit(
            source=new,
            count=min(sum(habit.count for habit in same), _MOST_COUNTED),
            unmoved=any(habit.unmoved for habit in same),
            secret=any(habit.secret for habit in same),
            worst=max((habit.worst for habit in same if habit.worst is not None), default=None),
            meeting_left=max(habit.meeting_left for habit in same),
        )
        mind.habits = tuple(
            merged if habit is same[-1] else habit
            for habit in mind.habits
            if habit is same[-1] or habit not in same
        )
    return mind


def saved_horror(state: State, horror_id: str) -> SavedHorror:
    """A saved horror by id."""
    for horror in state.horrors:
        if horror.id == horror_id:
            return horror
    raise Refused("That horror is not saved in this campaign.")


def save_horror(campaign: CampaignCore, horror: SavedHorror) -> Entry:
    """Add a horror, or replace the one with its id. Habituation follows a new name."""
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
        state = renamed_source(state.but(horrors=horrors), old.name, horror.name)
        title = f"{old.name} is " + (
            "changed" if old.name == horror.name else f"now called {horror.name}"
        )
    entry = campaign.commit(state, "prep", title)
    forget_recent(campaign, horror.name, (old or horror).name)
    return entry


def delete_horror(campaign: CampaignCore, horror_id: str) -> Entry:
    """Remove a saved horror. What it did to the party stays."""
    gone = saved_horror(campaign.state, horror_id)
    others = tuple(other for other in campaign.state.horrors if other is not gone)
    entry = campaign.commit(campaign.state.but(horrors=others), "prep", f"{gone.name} is deleted")
    forget_recent(campaign, gone.name)
    return entry


def forget_recent(campaign: CampaignCore, *names: str) -> None:
    """Dropped rather than brought up to date: undo leaves the recent horrors alone."""
    stale = set(map(folded, names))
    recent = tuple(one for one in campaign.prefs.recent if folded(one.name) not in stale)
    campaign.set_prefs(recent=recent)


def named(state: State, name: str) -> SavedHorror | None:
    """The saved horror of this name, if there is one."""
    return next((one for one in state.horrors if folded(one.name) == folded(name)), None)


class _Named(Frozen):
    name: Name = Field(title="Name of the horror")


def conceal(campaign: CampaignCore, name: str) -> Entry:
    """Make a horror secret, whether or not it is saved."""
    state, name = campaign.state, _Named.parse({"name": name}).name
    state = state.but(secrets=state.secrets.concealing(name))
    return campaign.commit(state, "prep", f"{name} is concealed")


def reveal(campaign: CampaignCore, name: str) -> Entry:
    """Make a horror open, wherever it is named."""
    name = _Named.parse({"name": name}).name
    return campaign.commit(revealed(campaign.state, name), "prep", f"{name} is revealed")
