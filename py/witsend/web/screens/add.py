"""Adding a character."""

from witsend.engine.games import GAMES
from witsend.engine.registry import system
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/add")
def usual_game(visit: Visit) -> Go:
    characters = visit.campaign.state.characters
    return visit.go(f"/add/{characters[-1].system if characters else next(iter(GAMES))}")


@routes.get("~/add/*")
def form(visit: Visit, system_id: str) -> Screen:
    chosen = visit.form.value("system", system_id)
    system(chosen)
    return Screen("add.html", "Add a character", {"book": visit.campaign.book(chosen)})


@routes.post("~/add")
def add(visit: Visit) -> Go:
    system_id, name = visit.form.value("system"), visit.form.value("name")
    visit.campaign.add(system_id, name=name, **visit.fields(system_id).data())
    joined = f"{name.strip()} joins the party."
    return visit.go(f"/add/{system_id}" if visit.form.has("_another") else "", joined)
