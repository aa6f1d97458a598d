"""The list of tables, and each one's page: rolling, exporting, resetting and deleting."""

from witsend.campaign.house import OWN, remove_table, reset_table, roll_table
from witsend.campaign.house.rolling import table_dice
from witsend.campaign.journal.entry import Entry
from witsend.storage.table_drafts import NEW
from witsend.table_files.csv_export import write_table_csv
from witsend.table_files.foundry import write_roll_table
from witsend.table_files.wording import effect_names, in_play, numbers_of
from witsend.web.files import offer
from witsend.web.screens.common.outcomes import spoken
from witsend.web.screens.house.drafts import drafts
from witsend.web.screens.house.shared import group_name, routes, table_groups
from witsend.web.visit import File, Go, Screen, Visit


@routes.get("~/house")
def index(visit: Visit) -> Screen:
    house = visit.campaign.state.house
    values = {
        "games": table_groups(visit),
        "edited": {f"{entry.system}/{entry.table.id}" for entry in house.tables},
        "unsaved": [stored for stored in drafts(visit).all() if stored.changed],
        "new": f"{OWN}/{NEW}/edit?draft={drafts(visit).next_number()}",
    }
    return Screen("house/index.html", "House tables", values)


@routes.get("~/house/*/*")
def page(visit: Visit, system_id: str, table_id: str) -> Screen:
    house, book = visit.campaign.state.house, visit.campaign.book(system_id)
    table, rolled = in_play(house, system_id, table_id), _last_roll(visit)
    key = f"{system_id}/{table_id}"
    if rolled:
        visit.form.fill({"secret": rolled.secret})
    values = {
        "table": table,
        "key": key,
        "game": "" if system_id == OWN else group_name(visit.campaign.state.house, system_id),
        "edited": any((e.system, e.table.id) == (system_id, table_id) for e in house.tables),
        "unsaved": [one for one in drafts(visit).all() if one.changed and one.key == key],
        "on": book.rows(table_id),
        "off": len(book.table(table_id).rows) - len(book.rows(table_id)),
        "dice": table_dice(book, table_id),
        "effects": effect_names(visit.campaign.state.house, system_id, table_id),
        "numbers_of": numbers_of,
        "rolled": rolled,
    }
    return Screen("house/table.html", table.title, values, say=spoken(rolled) if rolled else "")


def _last_roll(visit: Visit) -> Entry | None:
    """The roll that has just been made here, until anything else happens."""
    history = visit.campaign.history
    last = history.last if visit.query.get("rolled") == str(len(history)) else None
    return last if last and [part.who for part in last.parts] == [""] else None


@routes.post("~/house/*/*/roll")
def roll(visit: Visit, system_id: str, table_id: str) -> Go:
    given = visit.form.data()
    roll_table(
        visit.campaign,
        system_id,
        table_id,
        given.get("roll"),
        modifier=given.get("modifier", 0),
        secret=visit.form.ticked("secret"),
    )
    return visit.go(f"/house/{system_id}/{table_id}?rolled={len(visit.campaign.history)}")


@routes.post("~/house/*/*/export")
def export(visit: Visit, system_id: str, table_id: str) -> File:
    table = in_play(visit.campaign.state.house, system_id, table_id)
    if visit.form.value("format") == "foundry":
        return offer(visit, table.title, "json", write_roll_table(table))
    return offer(visit, table.title, "csv", write_table_csv(table))


@routes.post("~/house/*/*/reset")
def reset(visit: Visit, system_id: str, table_id: str) -> Go:
    reset_table(visit.campaign, system_id, table_id)
    return visit.go(f"/house/{system_id}/{table_id}", "Reset. Undo brings your changes back.")


@routes.post(f"~/house/{OWN}/*/delete")
def delete(visit: Visit, table_id: str) -> Go:
    remove_table(visit.campaign, table_id)
    return visit.go("/house", "Deleted. Undo brings it back.")
