"""Writing a note in the journal."""

from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()
_RETURNS = {"journal": "/journal", "previously": "/previously"}


@routes.get("~/note")
def form(visit: Visit) -> Screen:
    came_from = visit.query.get("from", "")
    values = {"came_from": came_from, "back": _RETURNS.get(came_from, "")}
    return Screen("note.html", "Write a note", values, about="a new note")


@routes.post("~/note")
def write(visit: Visit) -> Go:
    shared = visit.form.ticked("shared")
    entry = visit.campaign.note(visit.form.value("text"), shared=shared)
    readers = "Players can read it" if shared else "Only you can read it"
    if shared and visit.campaign.state.secrets_in(entry.text):
        readers = "It names a secret horror, so players get it only once you reveal that"
    return visit.go(_RETURNS.get(visit.form.value("from"), ""), f"Noted. {readers}.")
