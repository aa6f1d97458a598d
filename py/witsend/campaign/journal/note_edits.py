"""Changes to saved notes. Entries never change, so the state holds these and readers apply them."""

from collections.abc import Sequence
from typing import NamedTuple

from witsend.base.typed import Id, Notes
from witsend.campaign.journal.entry import Entry

MOST_NOTE_EDITS = 5_000


class NoteEdit(NamedTuple):
    """How a note now differs from its entry."""

    note: Id
    secret: bool
    text: Notes | None = None  # None where it is as written, and empty once it is deleted


def as_edited(entry: Entry, edits: Sequence[NoteEdit]) -> Entry:
    """An entry as it now reads. A deleted note keeps its place, so that numbers stay the same."""
    if entry.kind != "note":
        return entry
    edit = next((one for one in edits if one.note == entry.about), None)
    if edit is None:
        return entry
    if edit.text == "":
        return entry.but(kind="prep", what="note_deleted", title="A deleted note", text="")
    return entry.but(secret=edit.secret, text=edit.text or entry.text)
