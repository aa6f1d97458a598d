"""Previously…: where things stand, for a GM who comes back after a break."""

from witsend.campaign.story.previously import previously
from witsend.players.building.sessions import Telling
from witsend.web.screens.party.screen import after_break
from witsend.web.visit import Routes, Screen, Visit

routes = Routes()


@routes.get("~/previously")
def summary(visit: Visit) -> Screen:
    last = previously(visit.campaign, after_break=after_break(visit))
    scores = {
        (one["who"], move["meter"]): (move["before"], move["after"])
        for one in Telling(visit.campaign, secrets=True).recap(last.session)["standings"]
        for move in one["scores"]
    }
    return Screen("previously.html", "Previously…", {"last": last, "scores": scores})
