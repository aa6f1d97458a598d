"""A campaign's home: the party, with the latest of the journal beside it."""

from itertools import islice

from witsend.web.visit import Routes, Screen, Visit
from witsend.web.warm_up import warm_up

routes = Routes()


@routes.get("~")
def party(visit: Visit) -> Screen:
    latest = list(islice(visit.campaign.history.newest(), 6))
    state = visit.campaign.state
    return Screen("party.html", state.name, {"latest": latest}, warm_up(state.systems))
