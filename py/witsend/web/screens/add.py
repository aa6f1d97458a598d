"""Adding a character."""

from witsend.web.screens.character.role_form import name_warning, read_dice, read_role
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/add")
def usual_game(visit: Visit) -> Go:
    characters, titles = visit.campaign.state.characters, visit.campaign.state.house.titles
    return visit.go(f"/add/{characters[-1].system if characters else next(iter(titles))}")


@routes.get("~/add/*")
def form(visit: Visit, system_id: str) -> Screen:
    chosen = visit.form.value("system", system_id)
    visit.campaign.state.house.game(chosen)
    warning = name_warning(visit.campaign, visit.form.value("name"))
    values = {"book": visit.campaign.book(chosen), "name_warning": warning}
    return Screen("add.html", "Add a character", values)


@routes.post("~/add")
def add(visit: Visit) -> Go:
    campaign, form = visit.campaign, visit.form
    system_id, name, dice = form.value("system"), form.value("name"), read_dice(form)
    warning = name_warning(campaign, name)
    who = campaign.add(system_id, name=name, **visit.fields(system_id).data() | read_role(form))
    campaign.set_dice(who, dice)
    joined = f"{name.strip()} joins the party. {warning}".strip()
    return visit.go(f"/add/{system_id}" if form.has("_another") else "", joined)
