"""Notes in the journal: writing, editing, sharing and deleting them. Each is one undo."""

from pydantic import Field

from witsend.base.errors import Refused
from witsend.base.model import Frozen
from witsend.base.typed import Notes
from witsend.campaign.core import CampaignCore
from witsend.campaign.journal.entry import Entry
from witsend.campaign.journal.note_edits import MOST_NOTE_EDITS, NoteEdit, as_edited
from witsend.campaign.pending.asides import leaving_check_open


class _Note(Frozen):
    text: Notes = Field(title="Note")
    public: bool = Field(title="Shared")


def write(campaign: CampaignCore, text: str, *, shared: bool) -> Entry:
    """Write a note. Players read it only if it is shared."""
    note, state = _read(text, shared=shared), campaign.state
    # The journal's length is part of its id, because a reloaded campaign may repeat its seed.
    about = f"n{len(campaign.history)}_{campaign.random.getrandbits(24):x}"
    with leaving_check_open(campaign):
        return campaign.commit(
            state, "note", "Note", secret=not note.public, text=note.text, about=about
        )


def find(campaign: CampaignCore, number: int | str) -> Entry:
    """The note that is this entry of the journal, counted from 1, as it now reads."""
    return as_edited(_as_written(campaign, number), campaign.state.note_edits)


def edit(
    campaign: CampaignCore, number: int | str, text: str | None, *, shared: bool | None
) -> Entry:
    """Change a note's words, or who reads it. What is None stays."""
    written, old = _as_written(campaign, number), find(campaign, number)
    shared = not old.secret if shared is None else shared
    new = _read(old.text if text is None else text, shared=shared)
    done = "edited" if new.text != old.text else "shared" if shared else "made private"
    change = NoteEdit(old.about, not new.public, None if new.text == written.text else new.text)
    is_as_written = change == NoteEdit(old.about, written.secret)
    return _keep(campaign, old, None if is_as_written else change, f"A note is {done}")


def delete(campaign: CampaignCore, number: int | str) -> Entry:
    """Take a note out of the journal."""
    old = find(campaign, number)
    return _keep(campaign, old, NoteEdit(old.about, secret=True, text=""), "A note is deleted")


def _read(text: str, *, shared: bool) -> _Note:
    note = _Note.parse({"text": text, "public": shared})
    if not (words := note.text.replace("\r\n", "\n").strip()):
        raise Refused("Write something in the note first.", "text")
    return note.but(text=words)


def _as_written(campaign: CampaignCore, number: int | str) -> Entry:
    entry = campaign.history.numbered(number)
    if as_edited(entry, campaign.state.note_edits).kind != "note":
        raise Refused("That entry is not a note.")
    return entry


def _keep(campaign: CampaignCore, note: Entry, change: NoteEdit | None, title: str) -> Entry:
    edits = {one.note: one for one in campaign.state.note_edits} | {note.about: change}
    kept = tuple(filter(None, edits.values()))
    if len(kept) > MOST_NOTE_EDITS:
        raise Refused(f"No more than {MOST_NOTE_EDITS:,} of a campaign’s notes can be changed.")
    with leaving_check_open(campaign):
        return campaign.commit(campaign.state.but(note_edits=kept), "prep", title)
