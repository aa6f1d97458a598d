"""Reading a pasted table or a file into a draft, which the editor then previews."""

from witsend.campaign.house import OWN
from witsend.campaign.house.fitting import fit
from witsend.web.files import blaming_the_upload, uploaded
from witsend.web.screens.house.shared import NEW, begin, desk, games, routes
from witsend.web.visit import Go, Screen, Visit


@routes.get("~/house/import")
def import_form(visit: Visit) -> Screen:
    values = {"games": games(visit), "new": f"{OWN}/{NEW}", "into": visit.query.get("into", "")}
    return Screen("house/import.html", "Import a table", values)


@routes.post("~/house/import")
def read(visit: Visit) -> Go:
    from witsend.storage.tables import find_table

    system_id, _, table_id = (visit.form.value("into") or f"{OWN}/{NEW}").partition("/")
    editing = begin(visit, system_id, table_id)
    with blaming_the_upload(visit):
        found = find_table(uploaded(visit))
        editing.draft.notes += found.notes
        fit(visit.campaign.state.house, editing.draft, found.table, dice_guessed=found.dice_guessed)
    editing.imported, editing.open = True, ""
    desk(visit)[visit.campaign_id, system_id, table_id] = editing
    return visit.go(f"/house/{system_id}/{table_id}/edit")
