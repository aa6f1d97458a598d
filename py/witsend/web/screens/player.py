"""The player screen and a sheet to print. While the screen is locked, every address leads to it."""

from witsend.base.errors import Refused
from witsend.players.building.views import Views
from witsend.players.models import View
from witsend.web.settings import PlayerLock
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/player")
def form(visit: Visit) -> Screen:
    view = Views(visit.campaign).of(None)
    names = {"": "The whole party"} | {one["id"]: one["name"] for one in view["party"]}
    return Screen("player_setup.html", "Show players this device", {"names": names, "view": view})


@routes.post("~/player")
def enter(visit: Visit) -> Go:
    hidden = visit.form.ticked("hide_numbers", visit.campaign.prefs.hide_numbers)
    who = visit.form.value("who")
    Views(visit.campaign).of(who or None)  # refused now, rather than behind the lock
    visit.campaign.set_prefs(hide_numbers=hidden)
    visit.app.configure(player=PlayerLock(campaign=visit.campaign_id, who=who, hide_numbers=hidden))
    return Go("/player")


@routes.get("~/player/sheet/*")
def sheet(visit: Visit, who: str) -> Screen:
    view = Views(visit.campaign).of(who)
    title = view["you"]["name"] if view["you"] else "Sheet"
    values = {"view": view, "who": who, "for_players": True}
    return Screen("player_sheet.html", title, values)


@routes.get("/player")
def screen(visit: Visit) -> Screen | Go:
    lock = visit.app.settings.player
    if lock is None:
        return Go("/")
    view: View | None
    try:
        campaign = visit.app.open(lock.campaign).campaign
        view = Views(campaign, numbers=False if lock.hide_numbers else None).of(lock.who or None)
    except Refused:  # erased or damaged, but the way out must still be drawn
        view = None
    if view and view["you"]:  # handed to one player, it shows no one else
        view = {**view, "party": []}
    return Screen("player.html", "Player screen", {"view": view})


@routes.post("/player/leave")
def leave(visit: Visit) -> Go:
    lock = visit.app.settings.player
    if lock and not visit.form.ticked("gm"):
        raise Refused("Tick the box to leave the player screen.", "gm")
    visit.app.configure(player=None)
    return Go(f"/c/{lock.campaign}" if lock else "/")
