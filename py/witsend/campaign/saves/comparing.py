"""Comparing two copies of a campaign."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import Literal

from witsend.base.errors import Refused
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.history import History, Record
from witsend.campaign.journal.pages import PAGE
from witsend.campaign.state import State

Relation = Literal["same", "ahead", "behind", "parted", "unrelated"]


def compare(ours: CampaignCore, theirs: CampaignCore) -> Relation:
    """How our copy compares with theirs: "ahead" means that ours continues theirs."""
    if ours.line.identity != theirs.line.identity:
        return "unrelated"
    if dict(ours.line.runs).keys() & dict(theirs.line.runs).keys():
        ahead = ours.line.has_passed(theirs.line.point)
        behind = theirs.line.has_passed(ours.line.point)
    else:  # they parted in an earlier format, or very long ago
        shared = shared_entries(ours.history, theirs.history)
        ahead, behind = shared == len(theirs.history), shared == len(ours.history)
    if ahead and behind:
        return "same" if ours.state == theirs.state else "parted"
    return "ahead" if ahead else "behind" if behind else "parted"


def shared_entries(ours: History, theirs: History) -> int:
    """How many entries two journals have in common before they differ."""
    pairs = zip(ours.pages, theirs.pages, strict=False)
    pages = _leading(one.packed() == other.packed() for one, other in pairs)
    return pages * PAGE + _leading(map(_same_event, _events(ours, pages), _events(theirs, pages)))


def events_since(ours: CampaignCore, theirs: CampaignCore) -> list[Record]:
    """What our copy has that theirs lacks, oldest first."""
    shared = shared_entries(ours.history, theirs.history)
    first_page = min(shared // PAGE, len(ours.history.pages))
    return list(islice(_events(ours.history, first_page), shared - first_page * PAGE, None))


def _events(history: History, first_page: int) -> Iterator[Record]:
    for entry in History(history.pages[first_page:]):
        yield Record(entry=entry, changes=None)
    for piece in history.recent[: len(history.recent) - history.undone]:
        yield piece.open(Record)


def _same_event(one: Record, other: Record) -> bool:
    """Whether two records are one event, by their entries and, if both have them, their changes."""
    known = one.changes is not None and other.changes is not None
    return one == other if known else one.entry == other.entry


def _leading(matches: Iterable[bool]) -> int:
    return sum(takewhile(bool, matches))


def last_shared_state(ours: CampaignCore, theirs: CampaignCore) -> State | None:
    """The state from which two copies parted, if the undo of either reaches that far back."""
    if ours.line.identity != theirs.line.identity:
        return None
    shared = shared_entries(ours.history, theirs.history)
    for copy in sorted((ours, theirs), key=lambda one: len(one.history)):
        state, history = copy.state, copy.history
        with suppress(Refused):
            for undone in range(history.undone, history.undone + len(history) - shared):
                state = History(history.pages, history.recent, undone).before_last(state)
            return state
    return None
