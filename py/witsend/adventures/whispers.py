"""The whispers that are prepared on a horror, and whom each is for after a check."""

from typing import NamedTuple

from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry
from witsend.campaign.live import seating
from witsend.campaign.state import Character


class DueWhisper(NamedTuple):
    """A prepared whisper, and those of a check's witnesses whom it is for."""

    text: str
    unsent: list[Character]
    sent: list[Character]  # it is on their page
    no_phone: list[Character]


def due_whispers(campaign: CampaignCore, entry: Entry) -> list[DueWhisper]:
    """The whispers of an entry's horror that are for anyone who met it."""
    state, table = campaign.state, campaign.prefs.live
    horror = state.saved_horror(*entry.causes) if entry.what == "horror" else None
    players = {one.id: one for one in state.characters if not one.npc}
    found = []
    for text, to in horror.whispers if horror else ():
        due = DueWhisper(text, [], [], [])
        for part in entry.parts:
            if part.who in players and (part.who == to if to else part.held is False):
                seat = table.seat(part.who) if table.open else None
                sent = seat and any(one.text == text for one in seat.whispers)
                (due.sent if sent else due.unsent if seat else due.no_phone).append(
                    players[part.who]
                )
        found += [due] if any(due[1:]) else []
    return found


def send_whispers(campaign: CampaignCore, entry: Entry, text: str | None = None) -> list[str]:
    """Send an entry's prepared whispers, or the one with this text. Returns who got any."""
    sending = {
        (one.id, due.text): one.name
        for due in due_whispers(campaign, entry)
        if text in (None, due.text)
        for one in due.unsent
    }
    for who, words in sending:
        seating.whisper(campaign, who, words)
    return list(dict.fromkeys(sending.values()))
