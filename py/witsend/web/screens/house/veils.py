"""Lines and veils: switching off themes, and single rows."""

from witsend.base.errors import Refused
from witsend.base.words import counted
from witsend.campaign.house import veil_rows, veil_themes
from witsend.campaign.house.themed_rows import ThemedRow, themed_rows
from witsend.engine.tables import THEMES, Theme
from witsend.web.screens.house.shared import routes, table_groups
from witsend.web.visit import Go, Screen, Visit


@routes.get("~/house/veils")
def themes_form(visit: Visit) -> Screen:
    loose = [s._replace(tables=[t for t in s.tables if not t.fixed]) for s in table_groups(visit)]
    values = {"themes": THEMES, "games": loose, "own_rows": _own_rows(visit)}
    return Screen("house/veils.html", "Lines and veils", values)


@routes.post("~/house/veils")
def themes(visit: Visit) -> Go:
    rows = [row for row, ticked in _own_rows(visit) if ticked]
    try:
        veil_themes(visit.campaign, _chosen_themes(visit), rows)
    except Refused as refused:
        raise Refused(str(refused), "themes_off") from None
    also = f", with {counted(len(rows), 'row')} of your own switched off" if rows else ""
    return visit.go("/house", f"Saved{also}.")


def _chosen_themes(visit: Visit) -> list[Theme]:
    """The ticked themes. Those already off keep their order, so saving again changes nothing."""
    off = visit.campaign.state.house.themes_off
    chosen = visit.form.chosen("themes_off", off)
    return [theme for theme in dict.fromkeys((*off, *THEMES)) if theme in chosen]


def _own_rows(visit: Visit) -> list[tuple[ThemedRow, bool]]:
    """The GM's rows that seem to match the ticked themes, and whether each is ticked too."""
    house = visit.campaign.state.house
    rows = themed_rows(house, _chosen_themes(visit))
    return [(one, visit.form.at("row").ticked(one.key, one.is_new_to(house))) for one in rows]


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
