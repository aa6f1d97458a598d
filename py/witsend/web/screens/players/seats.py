"""One seat: its own link, its numbers, and revoking it."""

from witsend.base.errors import Refused
from witsend.campaign.live import seating
from witsend.players.seats import seat_link
from witsend.web.charts.qr import qr_code
from witsend.web.screens.players.places import character_of, is_local, places, site_for_phones
from witsend.web.screens.players.table import routes
from witsend.web.visit import File, Go, Screen, Visit


@routes.get("~/players/seat/*")
def seat(visit: Visit, place_id: str) -> Screen | Go:
    place = next((one for one in places(visit) if one.seat and one.id == place_id), None)
    if place is None or not visit.campaign.prefs.live.open:
        return visit.go("/players")
    link = _link(visit, place_id)
    values = {"place": place, "link": link, "code": qr_code(link, ""), "local": is_local(visit)}
    return Screen("players/seat.html", place.name, values)


@routes.post("~/players/seat/*")
def invite(visit: Visit, place_id: str) -> Go:
    seating.invite(visit.campaign, character_of(place_id))
    return visit.go(f"/players/seat/{place_id}")


@routes.post("~/players/seat/*/numbers")
def hide_numbers(visit: Visit, place_id: str) -> Go:
    hidden = visit.form.ticked("hidden")
    seating.hide_numbers(visit.campaign, character_of(place_id), hidden=hidden)
    return visit.stay("Saved.")


@routes.post("~/players/seat/*/copy")
def copy_link(visit: Visit, place_id: str) -> File:
    return File("link.txt", "text/plain", _link(visit, place_id), "copy")


@routes.post("~/players/seat/*/revoke")
def revoke(visit: Visit, place_id: str) -> Go:
    seating.revoke(visit.campaign, character_of(place_id))
    return visit.go("/players", "That link no longer works. The seat has a new one.")


def _link(visit: Visit, place_id: str) -> str:
    live = visit.campaign.prefs.live
    if (found := live.seat(character_of(place_id))) is None:
        raise Refused("There is no such seat.")
    return seat_link(site_for_phones(visit), found, live.relay)
