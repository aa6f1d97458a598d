"""The player screen. It is handed only what players may see, and every address leads back to it."""

import re
from itertools import islice

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.players.recaps import shared
from witsend.players.redaction import redact_character
from witsend.web.settings import PlayerView
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()
_LOOKED_BACK = 60  # entries, in search of the few that are shown


@routes.get("~/player")
def form(visit: Visit) -> Screen:
    names = {character.id: character.name for character in visit.campaign.state.party}
    return Screen("player_setup.html", "Player screen", {"names": {"": "The whole party", **names}})


@routes.post("~/player")
def enter(visit: Visit) -> Go:
    visit.app.configure(
        player=PlayerView.parse(visit.form.data() | {"campaign": visit.campaign_id})
    )
    return Go("/player")


@routes.get("/player")
def screen(visit: Visit) -> Screen | Go:
    view = visit.app.settings.player
    if view is None:
        return Go("/")
    try:
        values = _seen(visit.app.open(view.campaign).campaign, view)
    except Refused:  # erased or damaged: the way out must still be there
        values = {"party": [], "events": []}
    values |= {"numbers": not view.hide_numbers, "without_figures": _without_figures}
    return Screen("player.html", "Player screen", values)


@routes.post("/player/leave")
def leave(visit: Visit) -> Go:
    view = visit.app.settings.player
    if view and not visit.form.ticked("gm"):
        raise Refused("Tick the box to leave the player screen.", "gm")
    visit.app.configure(player=None)
    return Go(f"/c/{view.campaign}" if view else "/")


def _seen(campaign: Campaign, view: PlayerView) -> dict[str, object]:
    party = [
        (redact_character(campaign.state, character), campaign.book(character.system))
        for character in campaign.state.party
        if view.who in ("", character.id)
    ]
    ids = {character.id for character, _ in party}
    latest = (entry for _, entry in islice(campaign.history.newest(), _LOOKED_BACK))
    events = [
        entry.but(parts=parts)
        for entry in shared(latest)
        if entry.kind == "check" and (parts := tuple(p for p in entry.parts if p.who in ids))
    ]
    return {"party": party, "events": events[:5]}


def _without_figures(text: str) -> str:
    return " ".join(s for s in re.split(r"(?<=[.!?])\s+", text) if not re.search(r"\d", s))
