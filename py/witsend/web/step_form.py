"""An adventure's step as a form's fields, and back again."""

from witsend.adventures import playing
from witsend.base.errors import Refused
from witsend.campaign.adventure import AdventureStep
from witsend.campaign.horror import SavedHorror
from witsend.engine.clock import MINUTE, UNITS, seconds_in
from witsend.web.visit import Visit


def fill(visit: Visit, step: AdventureStep) -> None:
    """Start the form from a step, unless it is being drawn again."""
    form, state = visit.form, visit.campaign.state
    if not form.has("_begun"):
        step = step.current(state.horrors)
        form.fill({"source": step.name, "saved": step.saved, "secret": step.secret})
        form.fill(_length(step.seconds))
        for system_id in state.systems:
            form.at(system_id).fill(step.checks.get(system_id, {}))
        for one in state.party:
            there = step.who is None or one.id in step.who
            form.at(one.id).fill({**step.own.get(one.id, {}), "_in": there})
    if saved := chosen_horror(visit):
        # Its fields are not on the page, but a character's own modifiers can depend on them.
        for system_id in saved.checks.keys() & state.systems:
            for name in [name for name in form.values if name.startswith(f"{system_id}.")]:
                del form.values[name]
            form.at(system_id).fill(saved.checks[system_id])


def chosen_horror(visit: Visit) -> SavedHorror | None:
    """The saved horror that the form names, if there still is one."""
    chosen = visit.form.value("saved")
    return next((one for one in visit.campaign.state.horrors if one.id == chosen), None)


def read(visit: Visit, kind: str) -> AdventureStep:
    """The step that was sent. One that could not be played is refused, beside its field."""
    step = AdventureStep.parse({"kind": kind})
    if kind in ("horror", "rest"):
        step = _horror(visit, step) if kind == "horror" else _rest(visit, step)
    playing.prepare(visit.campaign, step)  # first: it knows which field is at fault
    return step.revised()


def _horror(visit: Visit, step: AdventureStep) -> AdventureStep:
    form, party = visit.form, visit.campaign.state.party
    there = [one for one in party if form.at(one.id).ticked("_in", default=True)]
    if not there:
        raise Refused("Tick at least one character.")
    saved = chosen_horror(visit)
    systems = dict.fromkeys(one.system for one in there)
    return step.but(
        saved=saved and saved.id,
        name=saved.name if saved else form.value("source"),
        checks={game: visit.fields(game).data() for game in systems}
        | (saved.checks if saved else {}),
        secret=form.ticked("secret"),
        who=None if len(there) == len(party) else tuple(one.id for one in there),
        own={one.id: given for one in there if (given := visit.fields(one.id).data())},
    )


def _rest(visit: Visit, step: AdventureStep) -> AdventureStep:
    form, party = visit.form, visit.campaign.state.party
    if not form.value("amount").strip():
        raise Refused("Say how long they rest.", "amount")
    return step.but(
        seconds=seconds_in({form.value("unit"): form.value("amount")}),
        own={one.id: given for one in party if (given := visit.fields(one.id).data())},
    )


def _length(seconds: int) -> dict[str, object]:
    for unit, length in UNITS.items():
        if seconds % length == 0:
            return {"amount": seconds // length, "unit": f"{unit}s"}
    return {"amount": f"{seconds / MINUTE:.3f}", "unit": "minutes"}
