"""One event's story, and undo and redo."""

from witsend.base.errors import Refused
from witsend.web.outcomes import spoken
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/entry/*")
def entry(visit: Visit, number: str) -> Screen:
    history = visit.campaign.history
    if not (number.isdecimal() and len(number) < 10 and 1 <= int(number) <= len(history)):
        raise Refused("That entry is not in the journal.")
    _, found = next(history.newest(int(number) + 1))
    by_id = {character.id: character for character in visit.campaign.state.characters}
    values = {"entry": found, "by_id": by_id, "latest": int(number) == len(history)}
    return Screen("entry.html", found.title, values, say=spoken(found))


@routes.post("~/entry/undo")
def undo(visit: Visit) -> Go:
    return visit.go("", f"Undone: {visit.campaign.undo().title}")


@routes.post("~/entry/redo")
def redo(visit: Visit) -> Go:
    return visit.go("", f"Redone: {visit.campaign.redo().title}")
