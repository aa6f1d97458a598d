"""Taking back one thing that a player did, and nothing else."""

from collections.abc import Callable, Mapping

from witsend.base.errors import Refused
from witsend.campaign.announcements.announcing import dismiss
from witsend.campaign.announcements.model import Announcement
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.history import History
from witsend.campaign.journal.parts import journal_part
from witsend.campaign.madness.naming import name_madness
from witsend.campaign.pending import answering
from witsend.campaign.pending.model import Answers
from witsend.campaign.state import State
from witsend.engine.house import House
from witsend.engine.narrator import Narrator

_CHANGED_SINCE = "That has changed again since, so it cannot be taken back by itself."


def can_take_back(campaign: CampaignCore, announcement: Announcement) -> bool:
    """Whether to offer it. An answer can be taken back only while its check can be reopened."""
    if announcement.kind == "answer":
        check = campaign.prefs.pending or campaign.prefs.finished
        return check is not None and check.seed == announcement.seed
    if announcement.kind == "madness":
        return _is_as_chosen(campaign.state, announcement)
    return announcement.kind in _TAKE_BACK


def _is_as_chosen(state: State, announcement: Announcement) -> bool:
    """Whether a madness is still there, with the name that its player gave it."""
    theirs = (one.mind.conditions for one in state.characters if one.id == announcement.who)
    return any(
        one.detail and {"condition": one.id, "name": one.detail.name} == announcement.about
        for one in next(theirs, ())
    )


def take_back(campaign: CampaignCore, announcement_id: str) -> None:
    """Take back what an announcement tells of, and dismiss it."""
    found = next((one for one in campaign.prefs.announcements if one.id == announcement_id), None)
    if found is None or not can_take_back(campaign, found):
        raise Refused("That can no longer be taken back.")
    _TAKE_BACK[found.kind](campaign, found)
    dismiss(campaign, found.id)


def _restore_answers(campaign: CampaignCore, announcement: Announcement) -> None:
    """Give a character the answers that they had before. Their later changes go with this one."""
    assert announcement.who
    listed = campaign.prefs.announcements
    answering.restore(campaign, announcement.who, Answers.parse(announcement.about))
    for later in listed[listed.index(announcement) :]:
        if (later.who, later.seed) == (announcement.who, announcement.seed):
            dismiss(campaign, later.id)


def _reverse_entry(campaign: CampaignCore, announcement: Announcement) -> None:
    """Cancel or undo an event. If others have followed it, make a correction instead."""
    history, state = campaign.history, campaign.state
    if not announcement.entry:
        return answering.cancel(campaign)
    if announcement.entry == len(history):
        campaign.undo()
        return None
    copy = History(history.pages, history.recent, history.undone)
    before = after = state
    while len(copy) >= announcement.entry:
        after, before = before, copy.undo(before)[0]
    reversed_state, parts = _reversed(state, before, after), []
    for old, new in zip(state.characters, reversed_state.characters, strict=True):
        if old.mind is not new.mind:
            play = Narrator(campaign.book(old.system), "", now=state.clock)
            play.outcome("Taken back")
            parts.append(journal_part(state, old, new.mind, play))
    campaign.commit(reversed_state, "correction", "A player’s tap is taken back", parts)
    return None


def _reversed(state: State, before: State, after: State) -> State:
    """The state without the change from `before` to `after`, if nothing has built on that."""
    minds = {one.id: one.mind for one in before.characters}
    for one in after.characters:
        if one.mind != minds.get(one.id):
            now = state.character(one.id)
            if now.mind != one.mind or one.id not in minds:
                raise Refused(_CHANGED_SINCE)
            state = state.replacing(now.but(mind=minds[one.id]))
    state = state.but(house=_without_veils(state.house, before.house, after.house))
    for field, value in after:
        if field not in ("characters", "house") and value != getattr(before, field):
            if value != getattr(state, field):
                raise Refused(_CHANGED_SINCE)
            state = state.but(**{field: getattr(before, field)})
    return state


def _without_veils(house: House, before: House, after: House) -> House:
    """House rules without the veils that one change added, which is all that a phone can add."""
    for field in ("themes_off", "rows_off"):
        if added := set(getattr(after, field)) - set(getattr(before, field)):
            kept = [one for one in getattr(house, field) if one not in added]
            house = house.revised(**{field: kept})
    return house


def _unname(campaign: CampaignCore, announcement: Announcement) -> None:
    """Leave a madness unnamed, so that its player can choose again."""
    assert announcement.who
    name_madness(campaign, announcement.who, announcement.about["condition"], None)


_TAKE_BACK: Mapping[str, Callable[[CampaignCore, Announcement], None]] = {
    "answer": _restore_answers,  # `about` is the character's `Answers` before the change
    "entry": _reverse_entry,
    "madness": _unname,  # `about` has the condition's id, and the name that was chosen
}
