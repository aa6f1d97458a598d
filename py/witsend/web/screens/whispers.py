"""Sending a horror's prepared whispers from the result of its check."""

from witsend.adventures.whispers import send_whispers
from witsend.base.words import listed
from witsend.web.visit import Go, Routes, Visit

routes = Routes()


@routes.post("~/whispers/*")
def send(visit: Visit, number: str) -> Go:
    entry = visit.campaign.history.numbered(number)
    names = send_whispers(visit.campaign, entry, visit.form.value("text") or None)
    return visit.stay(f"Whispered to {listed(names)}." if names else "There was nothing to send.")
