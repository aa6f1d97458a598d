"""Whispering to one player."""

from witsend.campaign.live import seating
from witsend.web.screens.players.table import routes
from witsend.web.visit import Go, Screen, Visit


@routes.get("~/players/whisper/*")
def form(visit: Visit, who: str) -> Screen | Go:
    character, seat = visit.campaign.state.character(who), visit.campaign.prefs.live.seat(who)
    if seat is None:
        return visit.go("/players", f"{character.name} has no seat yet.")
    values = {"character": character, "seat": seat}
    return Screen("players/whisper.html", f"Whisper to {character.name}", values)


@routes.post("~/players/whisper/*")
def whisper(visit: Visit, who: str) -> Go:
    seating.whisper(visit.campaign, who, visit.form.value("text"))
    back = "/ask" if visit.campaign.prefs.pending else ""
    return visit.go(back, f"Whispered to {visit.campaign.state.character(who).name}.")


@routes.post("~/players/whisper/*/withdraw/*")
def withdraw(visit: Visit, who: str, whisper_id: str) -> Go:
    seating.withdraw_whisper(visit.campaign, who, whisper_id)
    return visit.stay("The whisper is off their page.")
