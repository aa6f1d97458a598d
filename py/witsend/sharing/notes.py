"""Taking from another copy of a campaign the notes that its GM wrote there."""

from witsend.base.typed import LONGEST_NOTES
from witsend.campaign.core import CampaignCore
from witsend.campaign.events.playing import Played
from witsend.campaign.journal.note_edits import NoteEdit
from witsend.campaign.saves.comparing import events_since, last_shared_state
from witsend.campaign.state import Character, State


def take_notes(campaign: CampaignCore, other: CampaignCore) -> None:
    """Add its new journal notes, and its changes to older ones and to characters' notes."""
    shared = last_shared_state(campaign, other) or State(name=campaign.state.name)
    ours = {(one.entry.about, one.entry.text) for one in events_since(campaign, other)}
    for entry in (one.entry for one in events_since(other, campaign)):
        if entry.kind == "note" and (entry.about, entry.text) not in ours:
            state = campaign.state
            campaign.keep(Played(state, entry.but(session=state.session, clock=state.clock)))
    state = campaign.state.revised(note_edits=_edits(campaign.state, other.state, shared))
    annotated = (_annotated(one, other.state, shared) for one in state.characters)
    campaign.commit(state.replacing(*annotated), "prep", "Notes are brought in from another copy")


def _edits(ours: State, theirs: State, shared: State) -> list[NoteEdit]:
    """Merge edits to notes. If both changed one, keep our words, private if either made it so."""
    edits = {edit.note: edit for edit in ours.note_edits}
    for edit in theirs.note_edits:
        own = edits.get(edit.note)
        if edit in shared.note_edits:
            continue
        if own is None or own in shared.note_edits:
            edits[edit.note] = edit
        else:
            edits[edit.note] = own._replace(secret=own.secret or edit.secret or edit.text == "")
    return list(edits.values())


def _annotated(character: Character, theirs: State, shared: State) -> Character:
    """Merge a character's notes. Where both changed them, theirs are added below ours."""
    then, there = (
        next((one.notes for one in state.characters if one.id == character.id), None)
        for state in (shared, theirs)
    )
    if there is None or there == then:
        return character
    if character.notes == then:
        return character.but(notes=there)
    both = f"{character.notes}\n\n{there}".strip()
    return character if there in character.notes else character.but(notes=both[:LONGEST_NOTES])
