"""Adventures: lining up their steps, forecasting them, and playing them."""

from witsend.adventures import planning, playing
from witsend.base.errors import Refused
from witsend.campaign.adventure import Adventure, AdventureStep
from witsend.campaign.journal.compressed import Damaged
from witsend.engine.clock import HOUR, UNIT_NAMES
from witsend.web import step_form
from witsend.web.outcomes import show
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()

BLANK = {
    "horror": AdventureStep(kind="horror"),
    "rest": AdventureStep(kind="rest", seconds=8 * HOUR),
}


@routes.get("~/adventures")
def listing(visit: Visit) -> Screen:
    return Screen("adventures/list.html", "Adventures")


@routes.post("~/adventures")
def create(visit: Visit) -> Go:
    return _to(visit, planning.create(visit.campaign, visit.form.value("name")))


@routes.get("~/adventures/*")
def page(visit: Visit, adventure_id: str) -> Screen:
    adventure = planning.find(visit.campaign, adventure_id)
    problems = [playing.problem(visit.campaign, step) for step in adventure.steps]
    values = {"adventure": adventure, "problems": problems}
    return Screen("adventures/page.html", adventure.name, values)


@routes.get("~/adventures/*/forecast")
def forecast(visit: Visit, adventure_id: str) -> Screen:
    from witsend.web.charts import forecasts

    adventure = planning.find(visit.campaign, adventure_id)
    return forecasts.screen(visit.campaign, adventure, f"#{_to(visit, adventure).url}")


@routes.post("~/adventures/*/rename")
def rename(visit: Visit, adventure_id: str) -> Go:
    adventure = planning.find(visit.campaign, adventure_id)
    return _to(visit, planning.rename(visit.campaign, adventure, visit.form.value("name")))


@routes.post("~/adventures/*/delete")
def delete(visit: Visit, adventure_id: str) -> Go:
    planning.delete(visit.campaign, planning.find(visit.campaign, adventure_id))
    return visit.go("/adventures", "Deleted. Undo, on the party screen, brings it back.")


@routes.post("~/adventures/*/in-play")
def put_in_play(visit: Visit, adventure_id: str) -> Go:
    adventure = planning.find(visit.campaign, adventure_id)
    in_play = visit.form.ticked("in_play")
    return _to(visit, planning.put_in_play(visit.campaign, adventure, in_play=in_play))


@routes.get("~/adventures/*/add/*")
def new_step(visit: Visit, adventure_id: str, kind: str) -> Screen | Go:
    adventure = planning.find(visit.campaign, adventure_id)
    if kind not in BLANK:
        return _to(visit, adventure)
    return _form(visit, adventure, BLANK[kind], None, f"Add a {kind}")


@routes.post("~/adventures/*/add/*")
def add_step(visit: Visit, adventure_id: str, kind: str) -> Go:
    adventure = planning.find(visit.campaign, adventure_id)
    adventure = planning.add_step(visit.campaign, adventure, step_form.read(visit, kind))
    return _to(visit, adventure, f"Step {len(adventure.steps)} added.")


@routes.get("~/adventures/*/step/*")
def old_step(visit: Visit, adventure_id: str, number: str) -> Screen:
    adventure, index = _step(visit, adventure_id, number)
    return _form(visit, adventure, adventure.steps[index], index + 1, f"Step {index + 1}")


@routes.post("~/adventures/*/step/*")
def change_step(visit: Visit, adventure_id: str, number: str) -> Go:
    adventure, index = _step(visit, adventure_id, number)
    step = step_form.read(visit, adventure.steps[index].kind)
    return _to(visit, planning.change_step(visit.campaign, adventure, index, step), "Saved.")


@routes.post("~/adventures/*/step/*/remove")
def remove_step(visit: Visit, adventure_id: str, number: str) -> Go:
    adventure = planning.remove_step(visit.campaign, *_step(visit, adventure_id, number))
    return _to(visit, adventure, f"Step {number} removed.")


@routes.post("~/adventures/*/step/*/swap")
def swap_steps(visit: Visit, adventure_id: str, number: str) -> Go:
    adventure, index = _step(visit, adventure_id, number)
    planning.swap_steps(visit.campaign, adventure, index)
    return _to(visit, adventure, f"Steps {index + 1} and {index + 2} swapped.")


@routes.post("~/adventures/*/step/*/resume")
def resume(visit: Visit, adventure_id: str, number: str) -> Go:
    return _to(visit, planning.resume_at(visit.campaign, *_step(visit, adventure_id, number)))


@routes.post("~/adventures/*/step/*/skip")
def skip(visit: Visit, adventure_id: str, number: str) -> Go:
    adventure, index = _step(visit, adventure_id, number)
    planning.resume_at(visit.campaign, adventure, index + 1)
    return _to(visit, adventure, f"Step {index + 1} skipped.")


@routes.post("~/adventures/*/step/*/play")
def play(visit: Visit, adventure_id: str, number: str) -> Go:
    adventure, index = _step(visit, adventure_id, number)
    if index != adventure.place:
        raise Refused(f"Step {index + 1} is not the next one.")
    visit.campaign.require_idle()
    try:
        return show(visit, playing.play_next(visit.campaign, adventure))
    except Damaged:
        raise
    except Refused as refused:
        if adventure.steps[index].kind == "session":
            return visit.go("/session", str(refused))
        return visit.go(f"/adventures/{adventure.id}/step/{number}", str(refused))


def _to(visit: Visit, adventure: Adventure, message: str = "") -> Go:
    return visit.go(f"/adventures/{adventure.id}", message)


def _step(visit: Visit, adventure_id: str, number: str) -> tuple[Adventure, int]:
    adventure = planning.find(visit.campaign, adventure_id)
    if number not in map(str, range(1, len(adventure.steps) + 1)):
        raise Refused("That step is not in this adventure.")
    return adventure, int(number) - 1


def _form(
    visit: Visit, adventure: Adventure, step: AdventureStep, number: int | None, title: str
) -> Screen:
    step_form.fill(visit, step)
    values = {
        "adventure": adventure,
        "step": step,
        "number": number,
        "saved": step_form.chosen_horror(visit),
        "units": {name: name for name in UNIT_NAMES},
    }
    return Screen("adventures/step.html", title, values)
