"""The rules reference, drawn from the tables that the rules run on."""

from witsend.engine.games import GAMES
from witsend.engine.house import House
from witsend.engine.printed import about, printed_table, table_ids
from witsend.engine.registry import system
from witsend.web.visit import Routes, Screen, Visit

routes = Routes()


@routes.get("/rules")
@routes.get("~/rules")
def usual_game(visit: Visit) -> Screen:
    in_use = visit.campaign.state.systems if visit.campaign_id else []
    return reference(visit, [*in_use, *GAMES][0])


@routes.get("/rules/*")
@routes.get("~/rules/*")
def reference(visit: Visit, system_id: str) -> Screen:
    """Within a campaign, the tables are its own, without the rows that are switched off."""
    system(system_id)
    book = visit.campaign.book(system_id) if visit.campaign_id else House().book(system_id)
    tables = {name: book.table(name) for name in table_ids(system_id)}
    edited = {name for name, table in tables.items() if table != printed_table(system_id, name)}
    values = {"book": book, "about": about(system_id), "tables": tables, "edited": edited}
    return Screen("rules.html", GAMES[system_id], values)
