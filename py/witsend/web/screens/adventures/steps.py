"""One step of an adventure: adding, changing, moving and playing it."""

from witsend.adventures import planning, playing
from witsend.adventures.models.adventure import Adventure, AdventureStep
from witsend.base.errors import Refused
from witsend.campaign.journal.compressed import Damaged
from witsend.engine.clock import HOUR
from witsend.web.screens.adventures import step_form
from witsend.web.screens.adventures.shared import routes, to_plan
from witsend.web.screens.common.outcomes import show
from witsend.web.visit import Go, Screen, Visit

BLANK = {
    "horror": AdventureStep(kind="horror"),
    "rest": AdventureStep(kind="rest", seconds=8 * HOUR),
}


@routes.get("~/adventures/*/add/*")
def new_step(visit: Visit, adventure_id: str, kind: str) -> Screen | Go:
    adventure = planning.find(visit.campaign, adventure_id)
    if kind not in BLANK:
        return to_plan(visit, adventure)
    return step_form.screen(visit, adventure, BLANK[kind], None)


@routes.post("~/adventures/*/add/*")
def add_step(visit: Visit, adventure_id: str, kind: str) -> Go:
    adventure = planning.find(visit.campaign, adventure_id)
    step = step_form.read(visit, AdventureStep.parse({"kind": kind}))
    adventure = planning.add_step(visit.campaign, adventure, step)
    return to_plan(visit, adventure, f"Step {len(adventure.steps)} added.")


@routes.get("~/adventures/*/step/*")
def old_step(visit: Visit, adventure_id: str, number: str) -> Screen:
    adventure, index = _step(visit, adventure_id, number)
    return step_form.screen(visit, adventure, adventure.steps[index], index + 1)


@routes.post("~/adventures/*/step/*")
def change_step(visit: Visit, adventure_id: str, number: str) -> Go:
    adventure, index = _step(visit, adventure_id, number)
    step = step_form.read(visit, adventure.steps[index])
    return to_plan(visit, planning.change_step(visit.campaign, adventure, index, step), "Saved.")


@routes.post("~/adventures/*/step/*/remove")
def remove_step(visit: Visit, adventure_id: str, number: str) -> Go:
    adventure = planning.remove_step(visit.campaign, *_step(visit, adventure_id, number))
    return to_plan(visit, adventure, f"Step {number} removed.")


@routes.post("~/adventures/*/step/*/swap")
def swap_steps(visit: Visit, adventure_id: str, number: str) -> Go:
    adventure, index = _step(visit, adventure_id, number)
    planning.swap_steps(visit.campaign, adventure, index)
    return visit.stay(f"Steps {index + 1} and {index + 2} swapped.")


@routes.post("~/adventures/*/step/*/next")
def make_next(visit: Visit, adventure_id: str, number: str) -> Go:
    adventure = planning.make_next(visit.campaign, *_step(visit, adventure_id, number))
    return to_plan(visit, adventure, f"Step {number} is next.")


@routes.post("~/adventures/*/step/*/skip")
def skip(visit: Visit, adventure_id: str, number: str) -> Go:
    adventure = planning.skip(visit.campaign, *_step(visit, adventure_id, number))
    return to_plan(visit, adventure, f"Step {number} counts as played.")


@routes.post("~/adventures/*/step/*/play")
def play(visit: Visit, adventure_id: str, number: str) -> Go:
    campaign = visit.campaign
    adventure, index = _step(visit, adventure_id, number)
    step = adventure.steps[index]
    if step.played and not visit.form.ticked("again"):
        raise Refused(f"Step {number} is played already.")
    campaign.require_idle()
    try:
        return show(visit, playing.play(campaign, adventure, step))
    except Damaged:
        raise
    except Refused as refused:
        if step.kind != "session":
            return visit.go(f"/adventures/{adventure.id}/step/{number}", str(refused))
        return visit.go(f"/session?adventure={adventure.id}&step={step.id}", str(refused))


def _step(visit: Visit, adventure_id: str, number: str) -> tuple[Adventure, int]:
    adventure = planning.find(visit.campaign, adventure_id)
    return adventure, planning.step_index(adventure, number)
