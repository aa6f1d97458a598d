"""Entries that leave a finished check open to change: notes, names, secrets and a player's veil.

When the check is played again, it keeps its place in the journal and they are applied after it.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from witsend.campaign.core import CampaignCore
from witsend.campaign.events.playing import Played
from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.history import History
from witsend.campaign.madness.details import Named, named_state
from witsend.campaign.secrets.concealing import revealed, with_secrets_applied
from witsend.campaign.state import State

MOST_ASIDES = 20


class Aside(NamedTuple):
    """An entry that followed the finished check, and the states on either side of it."""

    entry: Entry
    before: State
    after: State


class Rewound(NamedTuple):
    """The campaign before its finished check, and the asides that followed that."""

    state: State
    asides: list[Aside]


def is_aside(entry: Entry) -> bool:
    """Whether an entry is no part of play."""
    return entry.kind in ("prep", "note") or entry.is_naming


def since_play(history: History) -> int:
    """How many asides end the journal, counting no further than one past `MOST_ASIDES`."""
    count = 0
    for _, entry in history.newest():
        if count > MOST_ASIDES or not is_aside(entry):
            break
        count += 1
    return count


@contextmanager
def leaving_check_open(campaign: CampaignCore) -> Iterator[None]:
    """Keep the finished check open to change while an aside is made."""
    finished = campaign.prefs.finished
    with as_if_not_reopened(campaign):
        yield
        if finished and since_play(campaign.history) <= MOST_ASIDES:
            campaign.set_prefs(finished=finished)


@contextmanager
def as_if_not_reopened(campaign: CampaignCore) -> Iterator[None]:
    """Put a reopened check's new answers aside, and bring them back if it is still open after."""
    reopened = campaign.prefs.pending if campaign.prefs.reopened else None
    if reopened:
        campaign.set_prefs(pending=None)
    try:
        yield
    finally:
        if reopened and (finished := campaign.prefs.finished):
            campaign.set_prefs(pending=finished.but(answers=reopened.answers))


def rewound(campaign: CampaignCore) -> Rewound:
    """Work out the campaign without its finished check, changing nothing."""
    history, state, asides = campaign.history, campaign.state, list[Aside]()
    copy = History(history.pages, history.recent, history.undone)
    for _ in range(since_play(history)):
        before, entry = copy.undo(state)
        asides.insert(0, Aside(entry, before, state))
        state = before
    return Rewound(copy.undo(state)[0], asides)


def replace_check(campaign: CampaignCore, played: Played, prefs: Mapping[str, object]) -> Entry:
    """Keep an event in place of the finished check, and the same asides after it."""
    asides, last = rewound(campaign).asides, len(campaign.history)
    campaign.set_prefs(pending=None)
    for _ in range(len(asides) + 1):
        campaign.retract()
    entry, numbers = campaign.keep(played, prefs), {}
    for number, aside in enumerate(asides, last - len(asides) + 1):
        again = Played(with_aside(campaign.state, aside), aside.entry)
        campaign.keep(again, {"finished": campaign.prefs.finished})
        numbers[number] = len(campaign.history)  # the naming of a madness that is gone is not kept
    listed = campaign.prefs.announcements
    moved = (one.but(entry=numbers.get(one.entry, one.entry)) for one in listed)
    campaign.set_prefs(announcements=tuple(moved))
    return entry


def with_aside(state: State, aside: Aside) -> State:
    """The state with an aside's changes to secrets, notes, veils and what madnesses are."""
    _, before, after = aside
    old, new = before.secrets, after.secrets
    for name in old.names:
        if not new.covers(name):
            state = revealed(state, name)
    concealed = (name for name in new.names if not old.covers(name))
    secrets = state.secrets.concealing(*concealed).but(shown=new.shown)
    state = state.but(secrets=secrets, note_edits=after.note_edits, house=after.house)
    state = with_secrets_applied(state)
    names = (
        Named(who=now.id, condition=one.id, condition_name=one.name, detail=one.detail)
        for then, now in zip(before.characters, after.characters, strict=True)
        for was, one in zip(then.mind.conditions, now.mind.conditions, strict=True)
        if was.detail != one.detail
    )
    return named_state(state, names)
