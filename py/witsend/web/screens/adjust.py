"""Giving to, or taking from, several characters at once."""

from witsend.base.errors import Refused
from witsend.campaign.events.playing import Event
from witsend.engine.adjust import ADJUSTMENTS, AMOUNT
from witsend.engine.contract import system_of
from witsend.web.screens.common.outcomes import show, start
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/adjust")
def form(visit: Visit) -> Screen:
    state = visit.campaign.state
    usual = [one.id for one in state.present if not one.npc] or [one.id for one in state.present]
    chosen = visit.form.chosen("who", [visit.query["who"]] if "who" in visit.query else usual)
    taking = visit.form.value("way") == "take"
    labels = {}
    for one in state.party:
        if one.id in chosen and one.system not in labels:
            book = visit.campaign.book(one.system)
            rules = system_of(book)
            rising = rules.meters(one.mind, book)[0].rising
            verbs = ("removed", "added") if rising else ("regained", "lost")
            game = f" ({book.game.title})" if len(state.systems) > 1 else ""
            labels[one.system] = f"{rules.loss_unit} {verbs[taking]}{game}"
    values = {"chosen": chosen, "labels": labels, "taking": taking}
    return Screen("adjust.html", "Give or take", values)


@routes.post("~/adjust")
def adjust(visit: Visit) -> Go:
    form, state = visit.form, visit.campaign.state
    if (way := form.value("way")) not in ADJUSTMENTS:
        raise Refused("Choose Give or Take.", "way")
    amounts, reason = {}, form.value("reason").strip()
    for who in form.chosen("who"):
        typed = visit.fields(state.character(who).system).value(AMOUNT)
        amounts[who], _, why = typed.partition(" for ")  # "1d6 for laying it to rest"
        reason = reason or (why and f"For {why}")  # in any game's box, it is everyone's reason
    parts = {who: {AMOUNT: amount, "reason": reason} for who, amount in amounts.items()}
    return show(visit, start(visit, Event(kind="act", action=way, parts=parts)))
