"""Editing a table, which is also the preview of an import."""

from witsend.base.errors import Refused
from witsend.campaign.house import add_table, set_table
from witsend.campaign.house.replacing import horrors_losing_rows
from witsend.engine.house_tables import OWN
from witsend.engine.tables import THEMES
from witsend.storage.table_drafts import NEW, StoredDraft
from witsend.table_files.editing.draft import HIDDEN
from witsend.table_files.editing.typed_row import COLUMNS
from witsend.table_files.headings import MEANINGS
from witsend.table_files.wording import effect_names, numbers_of
from witsend.web.screens.house.drafts import (
    chosen_meanings,
    current_draft,
    drafts,
    editor_path,
    imported_draft,
)
from witsend.web.screens.house.shared import routes
from witsend.web.visit import Go, Screen, Visit

_CELLS = ("range", "name", "text", *COLUMNS, "effect", "group")


@routes.get("~/house/*/*/edit")
def editor(visit: Visit, system_id: str, table_id: str) -> Screen:
    stored = _as_typed(visit, system_id, table_id)
    draft, form, new = stored.draft, visit.form, _is_new(visit, stored)
    checked = draft.checked()
    form.errors |= {
        field: why
        for field, why in draft.errors().items()
        if stored.tried or getattr(draft, field).strip()
    }
    if typed := draft.rows.get(stored.open):
        row = form.at(f"row.{typed.id}")
        form.errors |= {
            row.name(field): why
            for field, why in checked[typed.id].errors.items()
            if stored.tried or stored.source or getattr(typed, field)
        }
    values = {
        "editing": stored,
        "draft": draft,
        "key": stored.key,
        "new": new,
        "checked": checked,
        "problems": draft.problems(),
        "losing": horrors_losing_rows(visit.campaign.state, draft),
        "effects": effect_names(visit.campaign.state.house, system_id, table_id),
        "offered": _offered_effects(visit, stored),
        "themes": THEMES,
        "meanings": MEANINGS,
        "hidden_name": HIDDEN,
        "numbers_of": numbers_of,
    }
    title = "New table" if new else f"Edit {draft.base.title}"
    return Screen("house/editor.html", "Preview" if stored.source else title, values)


@routes.post("~/house/*/*/edit")
def change(visit: Visit, system_id: str, table_id: str) -> Go:
    stored, storage = _as_typed(visit, system_id, table_id), drafts(visit)
    command, _, row_id = visit.form.value("_do").partition(" ")
    if command == "discard":
        storage.remove(stored.number)
        return visit.go("/house" if _is_new(visit, stored) else f"/house/{stored.key}")
    try:
        if not command:
            return _save(visit, stored)
        stored = _changed(visit, stored, command, row_id)
    except Refused:
        storage.put(stored)
        raise
    storage.put(stored)
    message = "Confirmed. Look over the rows, then save." if command == "confirm" else ""
    if visit.request.page.startswith(f"{visit.base}/house/{stored.key}/edit"):
        return visit.stay(message)
    return visit.go(editor_path(stored), message)


def _changed(visit: Visit, stored: StoredDraft, command: str, row_id: str) -> StoredDraft:
    draft, source = stored.draft, stored.source
    match command:
        case "open":
            stored.open = "" if stored.open == row_id else row_id
        case "add":
            stored.open = draft.add_row()
        case "remove":
            draft.remove_row(row_id)
        case "spread" if draft.takes_dice:
            draft.spread()
        case "confirm":
            draft.confirm([guess for guess in draft.guesses if guess.likely])
            draft.veil(visit.campaign.state.house)
        case "read" | "stay" if source and source.text:
            meanings = chosen_meanings(visit.form)
            changed = meanings not in ([], [column.meaning for column in source.columns])
            if changed or command == "read":
                dice = source.stated_dice if draft.dice == source.dice else draft.dice
                again = imported_draft(visit, stored.key, source.text, dice, meanings)
                again.number = stored.number
                if draft.title != source.title:
                    again.draft.title = draft.title
                return again
    return stored


def _is_new(visit: Visit, stored: StoredDraft) -> bool:
    """Whether saving adds a table. An undo may have taken away the one that a draft began from."""
    own = {table.id for table in visit.campaign.state.house.own()}
    return stored.draft.system == OWN and (stored.table_id == NEW or stored.table_id not in own)


def _save(visit: Visit, stored: StoredDraft) -> Go:
    campaign, draft, table_id = visit.campaign, stored.draft, stored.table_id
    try:
        table = draft.finish()
    except Refused:
        if not draft.unconfirmed:
            stored.tried = True
            stored.open = next((key for key, row in draft.checked().items() if row.errors), "")
        raise
    if _is_new(visit, stored):
        table_id = add_table(campaign, table)
    elif table != campaign.state.house.table(draft.system, table_id):
        set_table(campaign, draft.system, table)
    drafts(visit).remove(stored.number)
    return visit.go(f"/house/{draft.system}/{table_id}", "Saved.")


def _as_typed(visit: Visit, system_id: str, table_id: str) -> StoredDraft:
    """The table's draft, with whatever has been typed since it was stored."""
    stored, form = current_draft(visit, system_id, table_id), visit.form
    draft = stored.draft
    draft.veil(visit.campaign.state.house, keep=stored.open)
    draft.title, draft.dice = form.value("title", draft.title), form.value("dice", draft.dice)
    draft.about = form.value("about", draft.about).replace("\r\n", "\n")
    if form.has("guesses[]"):
        ticked = form.chosen("guesses")
        draft.guesses = [guess._replace(likely=guess.key in ticked) for guess in draft.guesses]
    for row_id in {name.split(".")[1] for name in form.values if name.startswith("row.")}:
        if typed := draft.rows.get(row_id):
            sent = form.at(f"row.{row_id}")
            cells = {
                cell: sent.value(cell).replace("\r\n", "\n") for cell in _CELLS if sent.has(cell)
            }
            draft.edit_row(row_id, {**cells, "themes": tuple(sent.chosen("themes", typed.themes))})
    return stored


def _offered_effects(visit: Visit, stored: StoredDraft) -> dict[str, str]:
    """The effects that the open row can have, without any that only switched-off rows have."""
    draft, house = stored.draft, visit.campaign.state.house
    names = effect_names(house, draft.system, stored.table_id)
    if not names:
        return {}
    printed = house.printed(draft.system).tables[stored.table_id]
    veiled = {row.effect for row in printed.rows}
    veiled -= {row.effect for row in house.rows(draft.system, printed)}
    veiled -= {row.effect for key, row in draft.rows.items() if key not in draft.hidden}
    return {"": "Nothing special"} | {key: name for key, name in names.items() if key not in veiled}
