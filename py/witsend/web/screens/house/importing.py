"""Reading a pasted table or a file into a draft, which the editor then previews."""

from witsend.base.errors import Refused
from witsend.engine.house_tables import OWN
from witsend.storage.table_drafts import LONGEST_SOURCE, NEW, StoredDraft
from witsend.table_files.headings import MEANINGS
from witsend.table_files.imported import UnclearTable
from witsend.web.files import uploaded
from witsend.web.screens.house.drafts import (
    asked_number,
    chosen_meanings,
    drafts,
    editor_path,
    imported_draft,
)
from witsend.web.screens.house.shared import routes, table_groups
from witsend.web.visit import Go, Screen, Visit

_NEW_TABLE = f"{OWN}/{NEW}"


@routes.get("~/house/import")
def import_form(visit: Visit) -> Screen:
    form, mending = visit.form, drafts(visit).get(asked_number(visit))
    if mending and mending.source:
        form.fill({"text": mending.source.text, "into": mending.key})
    unclear = _unclear(visit) if form.error("text") else None
    if unclear and not _changed_meanings(visit):
        meanings = [column.meaning for column in unclear.account.columns]
        form.values |= {f"column.{index}": [meaning] for index, meaning in enumerate(meanings)}
        form.values["read_as"] = [" ".join(meanings)]
    values = {
        "games": table_groups(visit),
        "new": _NEW_TABLE,
        "into": visit.query.get("into", ""),
        "mending": mending,
        "unclear": unclear,
        "meanings": MEANINGS,
    }
    return Screen("house/import.html", "Import a table", values)


@routes.post("~/house/import")
def read(visit: Visit) -> Go:
    data, storage = uploaded(visit), drafts(visit)
    field = "text" if isinstance(data, str) else "file"
    try:
        stored = _read(visit, data)
    except Refused as refused:
        # A file's text goes in the box, where it can be mended.
        if isinstance(refused, UnclearTable) and len(refused.account.text) <= LONGEST_SOURCE:
            visit.form.values["text"], field = [refused.account.text], "text"
            if refused.choices:
                raise Refused("That can be read in more ways than one.", field) from None
        raise Refused(str(refused), "dice" if "dice" in refused.fields else field) from None
    mended = storage.get(asked_number(visit))
    twins = (one for one in storage.all() if one.key == stored.key and one.draft == stored.draft)
    if earlier := mended or next(twins, None):
        stored.number = earlier.number
    storage.put(stored)
    return visit.go(editor_path(stored))


def _read(visit: Visit, data: str | bytes) -> StoredDraft:
    key, dice = visit.form.value("into") or _NEW_TABLE, visit.form.value("dice")
    try:
        return imported_draft(visit, key, data, dice, _changed_meanings(visit))
    except Refused as refused:
        if "columns" not in refused.fields:
            raise
        # The text has been mended, and now has other columns than those that were asked about.
        visit.form.values["read_as"] = [" ".join(chosen_meanings(visit.form))]
        return imported_draft(visit, key, data, dice, ())


def _changed_meanings(visit: Visit) -> list[str]:
    """The columns' meanings, unless the GM has left them all as they were read."""
    meanings = chosen_meanings(visit.form)
    return [] if " ".join(meanings) == visit.form.value("read_as") else meanings


def _unclear(visit: Visit) -> UnclearTable | None:
    """How far the text in the form can be read."""
    try:
        _read(visit, visit.form.value("text"))
    except Refused as refused:
        return refused if isinstance(refused, UnclearTable) and refused.account.text else None
    return None
