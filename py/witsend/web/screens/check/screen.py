"""The horror check: one horror, and everyone who saw it."""

from typing import cast, get_args

from witsend.campaign.pending import answering
from witsend.campaign.pending.model import Ask
from witsend.engine.contract import system_of
from witsend.web.screens.check.form import CheckForm
from witsend.web.screens.check.horror_chips import chips
from witsend.web.screens.check.odds import live_odds
from witsend.web.screens.common.outcomes import show
from witsend.web.screens.party.side import with_party_beside
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/check")
def check_form(visit: Visit) -> Screen | Go:
    campaign = visit.campaign
    # A form that the GM is filling in stays, when a player begins a roll meanwhile.
    if campaign.prefs.pending and not visit.form.values:
        return visit.go("/ask")
    if not campaign.state.party:
        return visit.go("/add", "Add a character first.")
    form, typed = CheckForm(visit), visit.form.value("source")
    for game in form.games:
        recent = [one.checks.get(game, {}).get("situation") for one in campaign.prefs.recent]
        visit.form.at(game).fill({"_recent": list(filter(None, recent))})
    odds, job = live_odds(campaign, form.checks, redrawn=not form.is_new)
    secrets = campaign.state.secrets
    values = {
        "form": form,
        "chips": chips(campaign, form.horrors, form.picked, typed),
        "notes": getattr(form.horrors.get(form.picked), "notes", ""),
        "withheld": secrets.covers(typed) or bool(campaign.state.secrets_in(typed)),
        "public_name": visit.form.value("public_name").strip() or campaign.state.public_name(typed),
        "address": visit.request.url,
        "odds": odds,
        "wide": visit.request.wide,
        "tables": any(system_of(visit.campaign.book(game)).rolls_tables for game in form.games),
    }
    return Screen("check.html", "Horror check", values, with_party_beside(visit, job))


@routes.post("~/check")
def check(visit: Visit) -> Screen | Go:
    campaign, fields = visit.campaign, visit.form
    if fields.has("_odds"):
        campaign.set_prefs(show_odds=fields.ticked("_odds"))
        return check_form(visit)
    form, dice = CheckForm(visit), fields.value("dice")
    horror = form.horror()
    result = answering.begin(
        campaign,
        form.event(),
        waits=False,
        picking=fields.ticked("picking"),
        horror=horror,
        dice=cast("Ask", dice) if dice in get_args(Ask) else None,
        hold=fields.ticked("hold", campaign.prefs.hold_results),
    )
    return show(visit, result)
