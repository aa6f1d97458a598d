"""Lines and veils: switching off themes, and single rows."""

from witsend.base.errors import Refused
from witsend.campaign.house import veil_rows, veil_themes
from witsend.engine.tables import THEMES
from witsend.web.screens.house.shared import routes, table_groups
from witsend.web.visit import Go, Screen, Visit


@routes.get("~/house/veils")
def themes_form(visit: Visit) -> Screen:
    loose = [s._replace(tables=[t for t in s.tables if not t.fixed]) for s in table_groups(visit)]
    return Screen("house/veils.html", "Lines and veils", {"themes": THEMES, "games": loose})


@routes.post("~/house/veils")
def themes(visit: Visit) -> Go:
    chosen = visit.form.chosen("themes_off")
    if set(chosen) != set(visit.campaign.state.house.themes_off):
        try:
            veil_themes(visit.campaign, chosen)
        except Refused as refused:
            raise Refused(str(refused), "themes_off") from None
    return visit.go("/house", "Saved.")


@routes.get("~/house/*/*/veils")
def rows_form(visit: Visit, system_id: str, table_id: str) -> Screen | Go:
    house, key = visit.campaign.state.house, f"{system_id}/{table_id}"
    table = house.table(system_id, table_id)
    if table.fixed:
        return visit.go(f"/house/{key}", "The rules use every row of this table.")
    off, themes_off = _rows_off(visit, system_id, table_id), set(house.themes_off)
    rows = [row for row in table.rows if themes_off.isdisjoint(row.themes)]
    values = {
        "table": table,
        "key": key,
        "on": [row for row in rows if row.id not in off],
        "off": [row for row in rows if row.id in off],
        "themed": len(table.rows) - len(rows),
        "kept": sorted(off - {row.id for row in rows}),
        "chosen": set(visit.form.chosen("rows", off)),
    }
    return Screen("house/veil_rows.html", "Switch off rows", values)


@routes.post("~/house/*/*/veils")
def rows(visit: Visit, system_id: str, table_id: str) -> Go:
    chosen = visit.form.chosen("rows")
    if set(chosen) != _rows_off(visit, system_id, table_id):
        veil_rows(visit.campaign, system_id, table_id, chosen)
    return visit.go(f"/house/{system_id}/{table_id}", "Saved.")


def _rows_off(visit: Visit, system_id: str, table_id: str) -> set[str]:
    house = visit.campaign.state.house
    off, table = set(house.rows_off), house.table(system_id, table_id)
    return {row.id for row in table.rows if f"{system_id}/{table_id}/{row.id}" in off}
