"""Passing time, and the story's date. The clock always rolls its own dice."""

from urllib.parse import urlencode

from witsend.base.errors import Refused
from witsend.campaign.journal.entry import Entry, Part
from witsend.campaign.journal.parts import gist
from witsend.campaign.story.dates import seconds_until
from witsend.engine.clock import LONGEST_SPAN, MINUTE, UNIT_NAMES, UNITS
from witsend.engine.running import perform, read_action
from witsend.web.screens.common.outcomes import show, spoken
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()
Care = dict[str, dict[str, object]]  # by character

SPANS = {"An hour": "1 hours", "A night": "8 hours", "A day": "1 days"}
SPANS |= {"A week": "1 weeks", "A month": "1 months"}


@routes.get("~/clock")
def form(visit: Visit) -> Screen:
    state = visit.campaign.state
    values = {"spans": SPANS, "units": {name: name for name in UNIT_NAMES}}
    until = visit.query.get("until", "")  # a later date, to which the GM may let time pass
    between = max(0, seconds_until(state, until)) if until else 0
    dates = {"today": state.day() if state.first_day else "", "until": until, "between": between}
    return Screen("clock.html", "Pass time", {**values, **dates, "longest": LONGEST_SPAN})


@routes.post("~/clock")
def advance(visit: Visit) -> Go:
    form = visit.form
    amount, unit = form.value("amount"), form.value("unit")
    if form.value("_span") in SPANS:
        amount, unit = SPANS[form.value("_span")].split()
    if unit.removesuffix("s") not in UNITS or not amount.strip():
        raise Refused("Say how long, or tap one of the lengths.", "amount")
    return _summary(visit, visit.campaign.advance(care=_care(visit), rolls=None, **{unit: amount}))


@routes.post("~/clock/round")
def next_round(visit: Visit) -> Go:
    """Pass a round. The toast tells what changed, and the party screen shows who must act."""
    entry = visit.campaign.advance(rounds=1, care=_care(visit))
    return visit.go("", " ".join(f"{part.name}: {_news(part)}" for part in entry.parts))


def _news(part: Part) -> str:
    """The conditions that came and went, if any did. A longer toast would cover the party."""
    changes = [f"{one.name}{' ends' if one.ended else ''}." for one in reversed(part.conditions)]
    return " ".join(changes) if changes and not part.moves else gist(part)


@routes.post("~/clock/scene")
def end_scene(visit: Visit) -> Go:
    return _summary(visit, visit.campaign.end_scene(care=_care(visit)))


@routes.post("~/clock/session")
def before_ending_session(visit: Visit) -> Go:
    """Save the chosen care before a session ends, though no time passes."""
    care = {who: given for who, given in _care(visit).items() if _is_new(visit, who, given)}
    return visit.go("/session", spoken(visit.campaign.act_together("care", care)) if care else "")


@routes.post("~/clock/date")
def set_date(visit: Visit) -> Go:
    typed = visit.form.value("date").strip()
    if typed and not visit.form.has("_only") and seconds_until(visit.campaign.state, typed) > 0:
        offer = visit.go(f"/clock?{urlencode({'until': typed})}")
        return offer._replace(draft=visit.request.others)
    return visit.go("/clock", f"{visit.campaign.set_date(typed).title}.")


@routes.post("~/clock/until")
def advance_until(visit: Visit) -> Go:
    seconds = seconds_until(visit.campaign.state, visit.form.value("_until"))
    return _summary(
        visit, visit.campaign.advance(care=_care(visit), minutes=f"{seconds / MINUTE:f}")
    )


def _care(visit: Visit) -> Care:
    party = visit.campaign.state.party
    return {one.id: given for one in party if (given := visit.fields(one.id).data())}


def _is_new(visit: Visit, who: str, given: dict[str, object]) -> bool:
    character = visit.campaign.state.character(who)
    mind, book = character.mind.draft(), visit.campaign.book(character.system)
    try:
        perform(read_action(book, "care", given), mind, visit.campaign.narrator(book))
    except Refused:
        return True  # the event will refuse it too, beside the right field
    return mind != character.mind


def _summary(visit: Visit, entry: Entry) -> Go:
    return show(visit, entry) if entry.parts else visit.go("", f"{entry.title}.")
