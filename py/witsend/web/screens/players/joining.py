"""The table's code, and the GM's answer to each phone that asks to join."""

from witsend.base.errors import Refused
from witsend.campaign.live import seating
from witsend.players.joining import TAKEN, let_in
from witsend.players.seats import seat_link
from witsend.web.live.status import Asker
from witsend.web.screens.players.table import routes
from witsend.web.visit import File, Go, Visit


@routes.post("~/players/code")
def new_code(visit: Visit) -> Go:
    seating.set_door(visit.campaign, is_open=True)
    return visit.stay()


@routes.post("~/players/code/end")
def end_code(visit: Visit) -> Go:
    seating.set_door(visit.campaign, is_open=False)
    visit.app.live.connections = visit.app.live.connections._replace(join_link="", askers=())
    return visit.go("", "The code is put away. Everyone who has joined keeps their seat.")


@routes.post("~/players/code/copy")
def copy_code(visit: Visit) -> File:
    if not (link := visit.app.live.of(visit.campaign_id).join_link):
        raise Refused("There is no code to copy yet.")
    return File("link.txt", "text/plain", link, "copy")


@routes.post("~/players/asker/*")
def admit(visit: Visit, asker_id: str) -> Go:
    asker = _asker(visit, asker_id)
    seat = let_in(visit.campaign, asker.wish)
    link = seat_link("", seat, visit.campaign.prefs.live.relay)
    _decide(visit, asker, {"seat": link.partition("#")[2]})
    for other in visit.app.live.connections.askers:
        if other.wish.who == seat.who:
            _decide(visit, other, {"refusal": TAKEN})
    return visit.stay(f"{asker.name} is in.")


@routes.post("~/players/asker/*/decline")
def decline(visit: Visit, asker_id: str) -> Go:
    _decide(visit, _asker(visit, asker_id), {"refusal": "The GM said no. Ask them why."})
    return visit.stay()


def _asker(visit: Visit, asker_id: str) -> Asker:
    for asker in visit.app.live.of(visit.campaign_id).askers:
        if asker.id == asker_id:
            return asker
    raise Refused("They have changed what they asked for. Look again.")


def _decide(visit: Visit, asker: Asker, verdict: dict[str, str]) -> None:
    live = visit.app.live
    live.verdicts[asker.id] = verdict
    waiting = tuple(one for one in live.connections.askers if one is not asker)
    live.connections = live.connections._replace(askers=waiting)
