"""Writing a note in the journal, and changing or deleting it later."""

from witsend.campaign.story import notes
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()
_RETURNS = {"journal": "/journal", "previously": "/previously"}


@routes.get("~/note")
def form(visit: Visit) -> Screen:
    came_from = visit.query.get("from", "")
    values = {"came_from": came_from, "back": _RETURNS.get(came_from, ""), "action": "/note"}
    return Screen("note.html", "Write a note", values, about="a new note")


@routes.post("~/note")
def write(visit: Visit) -> Go:
    entry = visit.campaign.note(visit.form.value("text"), shared=visit.form.ticked("shared"))
    back = _RETURNS.get(visit.form.value("from"), "")
    if not back and not entry.secret and visit.campaign.state.secrets_in(entry.text):
        back = "/journal"  # where one tap shows it anyway
    return visit.go(back, f"Noted. {_readers(visit, len(visit.campaign.history))}")


@routes.get("~/note/*")
def edit_form(visit: Visit, number: str) -> Screen:
    note = notes.find(visit.campaign, number)
    visit.form.fill({"text": note.text, "shared": not note.secret})
    values = {"came_from": "", "back": f"/entry/{number}", "action": f"/note/{number}"}
    return Screen("note.html", "Edit the note", values, about=note.about)


@routes.post("~/note/*")
def edit(visit: Visit, number: str) -> Go:
    text, shared = visit.form.value("text"), visit.form.ticked("shared")
    visit.campaign.edit_note(number, text, shared=shared)
    return visit.go(f"/entry/{number}", f"Saved. {_readers(visit, number)}")


@routes.post("~/note/*/readers")
def set_readers(visit: Visit, number: str) -> Go:
    visit.campaign.edit_note(number, shared=visit.form.ticked("shared"))
    return visit.stay(_readers(visit, number))


@routes.post("~/note/*/delete")
def delete(visit: Visit, number: str) -> Go:
    visit.campaign.delete_note(number)
    return visit.go("/journal", "The note is deleted. Undo brings it back.")


def _readers(visit: Visit, number: int | str) -> str:
    note = notes.find(visit.campaign, number)
    if note.secret:
        return "Only you can read it."
    if visit.campaign.state.secrets_in(note.text):
        return "It names a secret horror, so it is held back from players."
    return "Players can read it."
