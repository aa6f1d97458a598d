"""Passing time. The clock always rolls its own dice."""

from witsend.base.errors import Refused
from witsend.campaign.journal.entry import Entry
from witsend.engine.clock import UNIT_NAMES, UNITS
from witsend.web.outcomes import show
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()

SPANS = {"An hour": "1 hours", "A night": "8 hours", "A day": "1 days"}
SPANS |= {"A week": "1 weeks", "A month": "1 months"}


@routes.get("~/clock")
def form(visit: Visit) -> Screen:
    units = {name: name for name in UNIT_NAMES}
    return Screen("clock.html", "Pass time", {"spans": SPANS, "units": units})


@routes.post("~/clock")
def advance(visit: Visit) -> Go:
    form = visit.form
    amount, unit = form.value("amount"), form.value("unit")
    if form.value("_span") in SPANS:
        amount, unit = SPANS[form.value("_span")].split()
    if unit.removesuffix("s") not in UNITS or not amount.strip():
        raise Refused("Say how long, or tap one of the lengths.", "amount")
    care = {c.id: given for c in visit.campaign.state.party if (given := visit.fields(c.id).data())}
    return _summary(visit, visit.campaign.advance(care=care, rolls=None, **{unit: amount}))


@routes.post("~/clock/round")
def next_round(visit: Visit) -> Go:
    return _summary(visit, visit.campaign.advance(rounds=1))


@routes.post("~/clock/scene")
def end_scene(visit: Visit) -> Go:
    return _summary(visit, visit.campaign.end_scene())


def _summary(visit: Visit, entry: Entry) -> Go:
    return show(visit, entry) if entry.parts else visit.go("", f"{entry.title}.")
