"""Where things stand after a break: which session was the last, its notes, and what comes next."""

from itertools import takewhile
from typing import NamedTuple

from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.note_edits import as_edited
from witsend.campaign.party.standing import Standing, standings
from witsend.campaign.state import Character
from witsend.engine.contract import system_of
from witsend.engine.mind import Condition


class Due(NamedTuple):
    """Something that time will bring: the end of `condition`, or else `what`."""

    seconds: int
    character: Character
    what: str = ""
    condition: Condition | None = None


class Previously(NamedTuple):
    """What the screen of that name shows, besides the scores of the session's recap."""

    session: int
    ended: bool
    party: list[Standing]
    notes: list[Entry]  # written in that session or since, oldest first
    due: list[Due]  # the soonest first


def previously(campaign: CampaignCore, *, after_break: bool) -> Previously:
    """The session that last ended, or after a break, one that was played and never ended."""
    current, party = campaign.state.session, standings(campaign)
    newest = (as_edited(one, campaign.state.note_edits) for _, one in campaign.history.newest())
    entries = list(takewhile(lambda entry: entry.session >= current - 1, newest))
    played = any(entry.session == current and entry.kind == "check" for entry in entries)
    session = current if current <= 1 or (after_break and played) else current - 1
    entries = [entry for entry in entries if entry.session >= session]
    return Previously(
        session,
        session < current,
        party,
        [entry for entry in reversed(entries) if entry.kind == "note"],
        sorted((due for one in party for due in _due(one)), key=lambda due: due.seconds),
    )


def _due(standing: Standing) -> list[Due]:
    who, mind, book = standing.character, standing.character.mind, standing.book
    running = [one for one in mind.conditions if one.left is not None and not one.waiting]
    return [
        *(Due(one.left or 0, who, condition=one) for one in running),
        *(Due(seconds, who, what) for seconds, what in system_of(book).next_due(mind, book)),
    ]
