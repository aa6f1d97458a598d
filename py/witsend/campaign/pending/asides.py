"""Entries that leave a finished check open to change: notes, names, concealing and revealing.

When the check is played again, they move to before it, so that it is once more the last entry.
"""

from collections.abc import Iterator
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


class Rewound(NamedTuple):
    """The campaign without its finished check."""

    entry: Entry  # the check's
    asides: list[Played]  # those that followed it, as if they had come first
    state: State  # after them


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
    finished, secrets = campaign.prefs.finished, campaign.state.secrets
    with as_if_not_reopened(campaign):
        yield
        if finished is None or since_play(campaign.history) > MOST_ASIDES:
            return
        # Playing the check again would conceal a horror that has since been revealed.
        if not finished.event.conceals or campaign.state.secrets == secrets:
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
    history, state, later = campaign.history, campaign.state, []
    copy = History(history.pages, history.recent, history.undone)
    for _ in range(since_play(history)):
        before, aside = copy.undo(state)
        later.append((aside, before, state))
        state = before
    state, entry = copy.undo(state)
    asides = []
    for aside, before, after in reversed(later):
        state = _changed_alike(state, before, after)
        asides.append(Played(state, aside.but(clock=state.clock, session=state.session)))
    return Rewound(entry, asides, state)


def retract_check(campaign: CampaignCore) -> None:
    """Undo and forget the finished check, keeping the asides that followed it."""
    asides = rewound(campaign).asides if since_play(campaign.history) else []
    for _ in range(len(asides) + 1):
        campaign.retract()
    for aside in asides:
        campaign.keep(aside)


def _changed_alike(state: State, before: State, after: State) -> State:
    """Apply to a state the changes in secrets, notes and details between `before` and `after`."""
    old, new = before.secrets, after.secrets
    for name in old.names:
        if not new.covers(name):
            state = revealed(state, name)
    concealed = (name for name in new.names if not old.covers(name))
    secrets = state.secrets.concealing(*concealed).but(shown=new.shown)
    state = with_secrets_applied(state.but(secrets=secrets, note_edits=after.note_edits))
    names = (
        Named(who=now.id, condition=one.id, condition_name=one.name, detail=one.detail)
        for then, now in zip(before.characters, after.characters, strict=True)
        for was, one in zip(then.mind.conditions, now.mind.conditions, strict=True)
        if was.detail != one.detail
    )
    return named_state(state, names)
