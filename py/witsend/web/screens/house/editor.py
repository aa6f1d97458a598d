"""Editing a table, which is also the preview of an import."""

from witsend.base.errors import Refused
from witsend.campaign.house import add_table, set_table
from witsend.campaign.house.draft import HIDDEN
from witsend.campaign.house.typed_row import COLUMNS
from witsend.campaign.house.wording import effect_names, numbers_of
from witsend.engine.printed import printed_table
from witsend.engine.tables import THEMES
from witsend.web.screens.house.shared import NEW, Editing, begin, desk, routes
from witsend.web.visit import Go, Screen, Visit

_CELLS = ("range", "name", "text", *COLUMNS, "effect", "group")


@routes.get("~/house/*/*/edit")
def editor(visit: Visit, system_id: str, table_id: str) -> Screen:
    editing = _editing(visit, system_id, table_id)
    draft, form = editing.draft, visit.form
    checked = draft.checked()
    form.errors |= {
        field: why
        for field, why in draft.errors().items()
        if editing.tried or getattr(draft, field).strip()
    }
    if typed := draft.rows.get(editing.open):
        row = form.at(f"row.{typed.id}")
        form.errors |= {
            row.name(field): why
            for field, why in checked[typed.id].errors.items()
            if editing.tried or editing.imported or getattr(typed, field)
        }
    values = {
        "editing": editing,
        "draft": draft,
        "key": f"{system_id}/{table_id}",
        "new": table_id == NEW,
        "checked": checked,
        "problems": draft.problems(),
        "effects": effect_names(system_id, table_id),
        "offered": _offered_effects(visit, editing, table_id),
        "themes": THEMES,
        "hidden_name": HIDDEN,
        "numbers_of": numbers_of,
    }
    title = "New table" if table_id == NEW else f"Edit {draft.base.title}"
    return Screen("house/editor.html", "Preview" if editing.imported else title, values)


@routes.post("~/house/*/*/edit")
def change(visit: Visit, system_id: str, table_id: str) -> Go:
    editing = _editing(visit, system_id, table_id)
    draft = editing.draft
    match visit.form.value("_do").partition(" "):
        case "open", _, row_id:
            editing.open = "" if editing.open == row_id else row_id
        case "add", _, _:
            editing.open = draft.add_row()
        case "remove", _, row_id:
            draft.remove_row(row_id)
        case "spread", _, _ if draft.takes_dice:
            draft.spread()
        case "discard", _, _:
            del desk(visit)[visit.campaign_id, system_id, table_id]
            return visit.go("/house" if table_id == NEW else f"/house/{system_id}/{table_id}")
        case "", _, _:
            return _save(visit, editing, table_id)
    return visit.go(f"/house/{system_id}/{table_id}/edit")


def _save(visit: Visit, editing: Editing, table_id: str) -> Go:
    campaign, draft, saved_id = visit.campaign, editing.draft, table_id
    try:
        table = draft.finish()
    except Refused:
        editing.tried = True
        editing.open = next((key for key, row in draft.checked().items() if row.errors), "")
        raise
    if table_id == NEW:
        saved_id = add_table(campaign, table)
    elif table != campaign.state.house.table(draft.system, table_id):
        set_table(campaign, draft.system, table)
    del desk(visit)[visit.campaign_id, draft.system, table_id]
    return visit.go(f"/house/{draft.system}/{saved_id}", "Saved.")


def _editing(visit: Visit, system_id: str, table_id: str) -> Editing:
    """The table's draft, with whatever has been typed since it was last drawn."""
    key, form = (visit.campaign_id, system_id, table_id), visit.form
    editing = desk(visit).get(key)
    fresh = begin(visit, system_id, table_id)
    # With nothing to lose, follow the table through an undo or a change in another tab.
    if not editing or not (editing.changed or editing.draft.base == fresh.draft.base):
        editing = desk(visit)[key] = fresh
    draft = editing.draft
    draft.veil(visit.campaign.state.house, keep=editing.open)
    draft.title, draft.about = form.value("title", draft.title), form.value("about", draft.about)
    draft.dice = form.value("dice", draft.dice)
    for row_id in {name.split(".")[1] for name in form.values if name.startswith("row.")}:
        if typed := draft.rows.get(row_id):
            sent = form.at(f"row.{row_id}")
            cells = {
                cell: sent.value(cell).replace("\r\n", "\n") for cell in _CELLS if sent.has(cell)
            }
            themes = tuple(sent.chosen("themes", typed.themes))
            draft.rows[row_id] = typed.but({**cells, "themes": themes})
    return editing


def _offered_effects(visit: Visit, editing: Editing, table_id: str) -> dict[str, str]:
    """The open row's choices. An effect that only switched-off rows have would give them away."""
    draft, house = editing.draft, visit.campaign.state.house
    names = effect_names(draft.system, table_id)
    if not names:
        return {}
    shown = {row.effect for row in house.rows(draft.system, printed_table(draft.system, table_id))}
    shown |= {row.effect for key, row in draft.rows.items() if key not in draft.hidden}
    return {"": "Nothing special"} | {key: name for key, name in names.items() if key in shown}
