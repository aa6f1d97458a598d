"""Finding, starting and filling the draft that a screen works on."""

from collections.abc import Sequence

from witsend.engine.house_tables import OWN
from witsend.storage.table_drafts import NEW, DraftStorage, Source, StoredDraft
from witsend.table_files.editing.draft import Draft
from witsend.table_files.editing.fitting import fit
from witsend.table_files.imported import BLANK
from witsend.table_files.reading import find_table
from witsend.web.forms import Form
from witsend.web.visit import Visit


def drafts(visit: Visit) -> DraftStorage:
    """This campaign's drafts."""
    return DraftStorage(visit.app.store, visit.campaign_id)


def asked_number(visit: Visit) -> int:
    """The number of the draft that the form or the address names, or 0."""
    number = visit.form.value("draft") or visit.query.get("draft", "")
    return int(number) if number.isdecimal() and len(number) < 9 else 0


def editor_path(stored: StoredDraft) -> str:
    """The address of a draft's editor, within the campaign."""
    return f"/house/{stored.key}/edit?draft={stored.number}"


def fresh_draft(visit: Visit, system_id: str, table_id: str) -> StoredDraft:
    """A draft of a table as it stands. It is not stored yet."""
    house, new = visit.campaign.state.house, (system_id, table_id) == (OWN, NEW)
    draft = Draft.of(system_id, BLANK if new else house.table(system_id, table_id))
    stored = StoredDraft(number=drafts(visit).next_number(), table_id=table_id, draft=draft)
    if new:
        draft.title, draft.rows = "", {}
        stored.open = draft.add_row()
    draft.veil(house)
    return stored


def current_draft(visit: Visit, system_id: str, table_id: str) -> StoredDraft:
    """The draft that was asked for, or else the table's newest, or else a fresh one."""
    storage, number = drafts(visit), asked_number(visit)
    found = [storage.get(number)] if number else storage.all()
    stored = next((one for one in found if one and one.key == f"{system_id}/{table_id}"), None)
    if stored and stored.changed:
        if system_id != OWN:
            stored.draft.follow(visit.campaign.state.house.table(system_id, table_id))
        return stored
    # With nothing to lose, follow the table through an undo or a change in another tab.
    fresh = fresh_draft(visit, system_id, table_id)
    if stored:
        fresh.number, fresh.open, fresh.tried = stored.number, stored.open, stored.tried
    elif number and not any(found):
        fresh.number = number
    return fresh


def imported_draft(
    visit: Visit, key: str, data: str | bytes, dice: str, columns: Sequence[str]
) -> StoredDraft:
    """A draft of the table at `system/table`, filled from text or a file."""
    system_id, _, table_id = key.partition("/")
    stored = fresh_draft(visit, system_id, table_id)
    wanted = {} if system_id == OWN else stored.draft.base.columns
    imported = find_table(data, dice=dice, columns=columns, wanted=wanted)
    notes = fit(visit.campaign.state.house, stored.draft, imported)
    stored.source = Source.of(imported, notes, dice, stored.draft)
    stored.open = ""
    return stored


def chosen_meanings(form: Form) -> list[str]:
    """What the form says that each column holds."""
    meanings: list[str] = []
    while form.has(field := f"column.{len(meanings)}"):
        meanings.append(form.value(field))
    return meanings
