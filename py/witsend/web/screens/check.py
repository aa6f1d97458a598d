"""The horror check: one horror, and everyone who saw it."""

from contextlib import suppress
from typing import Any
from urllib.parse import quote

from witsend.base.errors import Refused
from witsend.campaign.events import Event
from witsend.campaign.horror import Horror
from witsend.campaign.pending import answering
from witsend.campaign.pending.model import Ask
from witsend.engine.contract import HorrorCheck
from witsend.engine.registry import system_of
from witsend.engine.running import read_check
from witsend.web.live_odds import live_odds
from witsend.web.outcomes import show
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/check")
def check_form(visit: Visit) -> Screen | Go:
    campaign = visit.campaign
    if campaign.prefs.pending:
        return visit.go("/ask")
    if not campaign.state.party:
        return visit.go("/add", "Add a character first.")
    horrors = _horrors(visit)
    redrawn = visit.form.has("source")
    picked = horrors.get(visit.query.get("horror", ""))
    if not redrawn:
        _start_from(visit, picked)
    latest = [picked, *campaign.prefs.recent] if picked else campaign.prefs.recent
    for system_id in campaign.state.systems:
        recent = [h.checks.get(system_id, {}).get("situation") for h in latest]
        visit.form.at(system_id).fill({"_recent": list(filter(None, recent))})
    checks = _valid(visit)
    odds, job = live_odds(campaign, checks, redrawn=redrawn)
    systems = [system_of(campaign.book(system_id)) for system_id in campaign.state.systems]
    values = {
        "horrors": horrors,
        "picked": visit.query.get("horror"),
        "only": f"&who={quote(visit.query['who'])}" if "who" in visit.query else "",
        "address": visit.request.url,
        "checks": checks,
        "odds": odds,
        "habits": any(system.habit_unit for system in systems),
        "tables": any(system.rolls_tables for system in systems),
    }
    return Screen("check.html", "Horror check", values, job)


@routes.post("~/check")
def check(visit: Visit) -> Screen | Go:
    campaign, form = visit.campaign, visit.form
    if form.has("_odds"):
        campaign.set_prefs(show_odds=form.ticked("_odds"))
        return check_form(visit)
    event = Event(kind="act", action="check", parts=_parts(visit), secret=form.ticked("secret"))
    dice: Ask = "all" if form.ticked("real_dice", campaign.prefs.dice != "none") else "none"
    campaign.set_prefs(dice=dice)
    picking = form.ticked("picking")
    return show(visit, answering.begin(campaign, event, picking=picking, horror=_horror(visit)))


def _horrors(visit: Visit) -> dict[str, Horror]:
    """Recent horrors, then saved ones. A saved horror's own numbers win over its last use."""
    saved = {horror.name: horror for horror in visit.campaign.state.horrors}
    horrors: dict[str, Horror] = {}
    for index, recent in enumerate(visit.campaign.prefs.recent):
        if recent.name in saved:
            own = saved[recent.name]
            checks, secret = recent.checks | own.checks, recent.secret or own.secret
            horrors[own.id] = own.but(checks=checks, secret=secret)
        else:
            horrors[f"recent{index}"] = recent
    return horrors | {own.id: own for own in saved.values() if own.id not in horrors}


def _start_from(visit: Visit, horror: Horror | None) -> None:
    if horror:
        visit.form.fill({"source": horror.name, "secret": horror.secret})
        for system_id, given in horror.checks.items():
            visit.form.at(system_id).fill(given)
    if only := visit.query.get("who"):
        for character in visit.campaign.state.party:
            visit.form.at(character.id).fill({"_in": character.id in only.split(",")})


def _parts(visit: Visit) -> dict[str, dict[str, Any]]:
    """What the check takes for each ticked character."""
    source = {"source": visit.form.value("source")}
    shared = {system: visit.fields(system).data() for system in visit.campaign.state.systems}
    return {
        character.id: source | shared[character.system] | visit.fields(character.id).data()
        for character in visit.campaign.state.party
        if visit.form.at(character.id).ticked("_in", default=True)
    }


def _valid(visit: Visit) -> dict[str, HorrorCheck]:
    """The checks that could be rolled as the form stands."""
    checks = {}
    for who, given in _parts(visit).items():
        book = visit.campaign.book(visit.campaign.state.character(who).system)
        with suppress(Refused):
            checks[who] = read_check(book, given)
    return checks


def _horror(visit: Visit) -> Horror | None:
    """The form without anyone's own modifiers. If it is faulty, the check itself will say so."""
    systems = {visit.campaign.state.character(who).system for who in _parts(visit)}
    checks = {system: visit.form.at(system).data() for system in sorted(systems)}
    horror = {"name": visit.form.value("source"), "secret": visit.form.ticked("secret")}
    with suppress(Refused):
        return Horror.parse({**horror, "checks": checks})
    return None
