"""One event's result, and undo and redo."""

from collections.abc import Sequence
from urllib.parse import urlencode

from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.note_edits import as_edited
from witsend.campaign.party.standing import follow_ups
from witsend.campaign.pending import answering
from witsend.campaign.pending.asides import since_play
from witsend.campaign.state import State
from witsend.web.screens.ask.rows import answer_text, roll_rows
from witsend.web.screens.common.outcomes import spoken
from witsend.web.screens.party.side import with_party_beside
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/entry/*")
def entry(visit: Visit, number: str) -> Screen | Go:
    campaign, history = visit.campaign, visit.campaign.history
    written = history.numbered(number)
    found = as_edited(written, campaign.state.note_edits)
    last_played = len(history) - since_play(history)
    latest = int(number) >= last_played
    roll_sheet = answering.finished_roll_sheet(campaign) if int(number) == last_played else None
    cast = campaign.state.characters
    secret = _is_secret(found, campaign.state)
    tallied = found.kind == "check" and len(found.parts) > 1
    partial = tallied and visit.request.accepts_part
    values = {
        "tallied": tallied,
        "partial": partial,
        "entry": found,
        "number": int(number),
        "by_id": {one.id: one for one in cast},
        "minds": {one.id: one.mind for one in cast} if latest else {},
        "way_back": _way_back(visit, latest=latest),
        "latest": latest,
        "secret": secret,
        "whispers": _whispers(visit, found),
        "rows": roll_rows(roll_sheet) if roll_sheet else {},
        "follow_ups": follow_ups,
        "answer_text": answer_text,
    }
    title, job = "Result" if secret else found.title, None if partial else with_party_beside(visit)
    return Screen("entry.html", title, values, job, spoken(found), partial)


@routes.post("~/entry/undo")
def undo(visit: Visit) -> Go:
    return visit.go("", f"Undone: {visit.campaign.undo().title}")


@routes.post("~/entry/redo")
def redo(visit: Visit) -> Go:
    return visit.go("", f"Redone: {visit.campaign.redo().title}")


def _whispers(visit: Visit, entry: Entry) -> Sequence[object]:
    if not any(horror.whispers for horror in visit.campaign.state.horrors):
        return ()
    from witsend.adventures.whispers import due_whispers  # most checks do without it

    return due_whispers(visit.campaign, entry)


def _way_back(visit: Visit, *, latest: bool) -> str:
    """The address to go back to: the party, or the journal with its search."""
    if "from" in visit.query:
        return f"/journal?{urlencode(visit.query)}"
    return "" if latest else "/journal"


def _is_secret(entry: Entry, state: State) -> bool:
    """Whether the entry is the GM's own business, or names a secret horror."""
    named = any(map(state.secrets.covers, entry.causes)) or state.secrets_in(entry.title)
    return entry.secret or entry.kind == "prep" or bool(named)
