"""The list of adventures, and one adventure as a whole."""

from witsend.adventures import planning, playing
from witsend.web.screens.adventures.shared import routes, to_plan
from witsend.web.visit import Go, Screen, Visit


@routes.get("~/adventures")
def listing(visit: Visit) -> Screen:
    return Screen("adventures/list.html", "Adventures")


@routes.post("~/adventures")
def create(visit: Visit) -> Go:
    return to_plan(visit, planning.create(visit.campaign, visit.form.value("name")))


@routes.get("~/adventures/*")
def page(visit: Visit, adventure_id: str) -> Screen:
    adventure = planning.find(visit.campaign, adventure_id)
    values = {
        "adventure": adventure,
        "problems": [playing.problem(visit.campaign, step) for step in adventure.steps],
        "reordering": "reorder" in visit.query,
    }
    return Screen("adventures/page.html", "Adventure", values)  # its name may hold a secret one


@routes.get("~/adventures/*/forecast")
def forecast(visit: Visit, adventure_id: str) -> Screen:
    from witsend.web.screens.adventures.forecast import screen  # it loads the odds

    return screen(visit, adventure_id)


@routes.post("~/adventures/*/rename")
def rename(visit: Visit, adventure_id: str) -> Go:
    adventure = planning.find(visit.campaign, adventure_id)
    return to_plan(visit, planning.rename(visit.campaign, adventure, visit.form.value("name")))


@routes.post("~/adventures/*/delete")
def delete(visit: Visit, adventure_id: str) -> Go:
    planning.delete(visit.campaign, planning.find(visit.campaign, adventure_id))
    return visit.go("/adventures", "Deleted. Undo, on the party screen, brings it back.")


@routes.post("~/adventures/*/in-play")
def put_in_play(visit: Visit, adventure_id: str) -> Go:
    adventure = planning.find(visit.campaign, adventure_id)
    in_play = visit.form.ticked("in_play")
    return to_plan(visit, planning.put_in_play(visit.campaign, adventure, in_play=in_play))


@routes.post("~/adventures/*/restart")
def restart(visit: Visit, adventure_id: str) -> Go:
    adventure = planning.restart(visit.campaign, planning.find(visit.campaign, adventure_id))
    return to_plan(visit, adventure, "Every step is still to come.")
