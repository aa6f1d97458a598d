"""The form for a step that is a horror or a rest: drawing it, and reading what it sends."""

from witsend.adventures import playing
from witsend.adventures.conversion import checks_for
from witsend.adventures.models.adventure import Adventure, AdventureStep
from witsend.adventures.models.horror import SavedHorror
from witsend.base.errors import Refused
from witsend.engine.clock import MINUTE, UNIT_NAMES, UNITS, seconds_in
from witsend.web.screens.horrors import numbers as horror_numbers
from witsend.web.screens.horrors.party_odds import PartyOdds
from witsend.web.visit import Screen, Visit


def screen(visit: Visit, adventure: Adventure, step: AdventureStep, number: int | None) -> Screen:
    """The form for a step, which is a new one if it has no number."""
    if not visit.form.has("_begun"):
        _start_from(visit, step)
    odds = PartyOdds(visit.campaign)
    values = {
        "adventure": adventure,
        "step": step,
        "number": number,
        "units": {name: name for name in UNIT_NAMES},
        **(_horror_values(visit, step, odds) if step.kind == "horror" else {}),
    }
    title = f"Step {number}" if number else f"Add a {step.kind}"
    return Screen(
        "adventures/step.html", title, values, odds.job(), about=step.id if number else None
    )


def read(visit: Visit, old: AdventureStep) -> AdventureStep:
    """The step that was sent. One that could not be played is refused, beside its field."""
    step = old
    if old.kind in ("horror", "rest"):
        step = _horror(visit, old) if old.kind == "horror" else _rest(visit, old)
    if old.kind != "horror" or playing.witnesses(visit.campaign.state, step):
        playing.prepare(visit.campaign, step)  # first, as it names the field at fault
    return step.revised()


def _start_from(visit: Visit, step: AdventureStep) -> None:
    form, state = visit.form, visit.campaign.state
    name = step.horror(state.horrors).name
    form.fill({"source": name, "saved": step.saved, "secret": step.secret})
    form.fill({"public_name": step.public_name, "line": step.line})
    form.fill(_length(step.seconds))
    for one in state.party:
        own, there = step.own.get(one.id, {}), step.who is None or one.id in step.who
        form.at(one.id).fill({**own, "_in": bool(own) if step.kind == "rest" else there})


def _horror_values(visit: Visit, step: AdventureStep, odds: PartyOdds) -> dict[str, object]:
    campaign, form = visit.campaign, visit.form
    if not (saved := _chosen_horror(visit)):
        numbers = horror_numbers.fill(visit, step.horror(campaign.state.horrors), odds)
        return {"saved": None, "numbers": numbers}
    games = campaign.state.systems
    checks = checks_for(campaign, _using(step, saved).horror([saved]), games)
    # Its fields are not on the page, but a character's own modifiers can depend on them.
    for game in games:
        for name in [name for name in form.values if name.startswith(f"{game}.")]:
            del form.values[name]
        form.at(game).fill(checks.get(game, {}))
    by_hand = saved.checks if saved.loss else {}
    lines = [odds.line(game, checks.get(game))._replace(by_hand=game in by_hand) for game in games]
    return {"saved": saved, "lines": lines}


def _chosen_horror(visit: Visit) -> SavedHorror | None:
    chosen = visit.form.value("saved")
    return next((one for one in visit.campaign.state.horrors if one.id == chosen), None)


def _using(step: AdventureStep, saved: SavedHorror) -> AdventureStep:
    """The step with another saved horror. Its own numbers for other games are dropped."""
    kept = step.checks if step.saved == saved.id else {}
    return step.but(
        saved=saved.id, name=saved.name, loss=None, checks=kept, public_name="", line=""
    )


def _horror(visit: Visit, step: AdventureStep) -> AdventureStep:
    form, party = visit.form, visit.campaign.state.party
    there = [one for one in party if form.at(one.id).ticked("_in", default=True)]
    if party and not there:
        raise Refused("Tick at least one character.")
    if saved := _chosen_horror(visit):
        step = _using(step, saved)
    else:
        step = step.but(saved=None, name=form.value("source"), **horror_numbers.read(visit))
        step = step.but(public_name=form.value("public_name"), line=form.value("line"))
    return step.but(
        secret=form.ticked("secret"),
        who=None if len(there) == len(party) else tuple(one.id for one in there),
        own={one.id: given for one in there if (given := visit.fields(one.id).data())},
    )


def _rest(visit: Visit, step: AdventureStep) -> AdventureStep:
    form, party = visit.form, visit.campaign.state.party
    if not form.value("amount").strip():
        raise Refused("Say how long they rest.", "amount")
    cared_for = [one for one in party if form.at(one.id).ticked("_in")]
    return step.but(
        seconds=seconds_in({form.value("unit"): form.value("amount")}),
        own={one.id: given for one in cared_for if (given := visit.fields(one.id).data())},
    )


def _length(seconds: int) -> dict[str, object]:
    for unit, length in UNITS.items():
        if seconds % length == 0:
            return {"amount": seconds // length, "unit": f"{unit}s"}
    return {"amount": f"{seconds / MINUTE:.3f}", "unit": "minutes"}
