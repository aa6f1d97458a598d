"""One event's result, and undo and redo."""

from witsend.base.errors import Refused
from witsend.campaign.journal.entry import Entry
from witsend.campaign.pending import answering
from witsend.campaign.secrets import Secrets
from witsend.web.outcomes import spoken
from witsend.web.roll_rows import answer_text, roll_rows
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/entry/*")
def entry(visit: Visit, number: str) -> Screen:
    campaign, history = visit.campaign, visit.campaign.history
    if not (number.isdecimal() and len(number) < 10 and 1 <= int(number) <= len(history)):
        raise Refused("That entry is not in the journal.")
    _, found = next(history.newest(int(number) + 1))
    latest = int(number) == len(history)
    sheet = answering.finished_sheet(campaign) if latest else None
    secret = _is_secret(found, campaign.state.secrets)
    values = {
        "entry": found,
        "number": int(number),
        "by_id": {character.id: character for character in campaign.state.characters},
        "latest": latest,
        "secret": secret,
        "rows": roll_rows(sheet) if sheet else {},
        "answer_text": answer_text,
    }
    return Screen("entry.html", "Result" if secret else found.title, values, say=spoken(found))


@routes.post("~/entry/undo")
def undo(visit: Visit) -> Go:
    return visit.go("", f"Undone: {visit.campaign.undo().title}")


@routes.post("~/entry/redo")
def redo(visit: Visit) -> Go:
    return visit.go("", f"Redone: {visit.campaign.redo().title}")


def _is_secret(entry: Entry, secrets: Secrets) -> bool:
    """Whether the entry is the GM's own business, or names a secret horror."""
    named = any(map(secrets.covers, entry.causes or ())) or secrets.mentioned_in(entry.title)
    return entry.secret or entry.kind == "prep" or named
