"""The list of seats, with whether each one's phone is there."""

from typing import NamedTuple
from urllib.parse import urlsplit

from witsend.campaign.live.model import Seat
from witsend.web.live.status import Connections
from witsend.web.visit import Visit

TV = "table"  # in addresses, in place of a character's id


class Place(NamedTuple):
    """Someone who has a seat, or could."""

    id: str
    name: str
    player: str
    seat: Seat | None
    status: str
    connected: bool


def character_of(place_id: str) -> str | None:
    """The character of a place, or None for the TV."""
    return None if place_id == TV else place_id


def site_for_phones(visit: Visit) -> str:
    """The site's address as phones reach it."""
    return visit.app.live.of(visit.campaign_id).address or visit.request.site


def is_local(visit: Visit) -> bool:
    """Whether only this computer can open the links."""
    return urlsplit(site_for_phones(visit)).hostname in ("127.0.0.1", "localhost")


def places(visit: Visit) -> list[Place]:
    """The players' characters, then the TV. One who has retired stays while they have a phone."""
    live, connections = visit.campaign.prefs.live, visit.app.live.of(visit.campaign_id)
    used = {seat.who for seat in live.seats if seat.used}
    rows = [
        (one.id, one.name, one.player)
        for one in visit.campaign.state.characters
        if one.id in used or not (one.npc or one.retired)
    ]
    found = []
    for place_id, name, player in (*rows, (TV, "A TV with its own browser", "")):
        seat = live.seat(who := character_of(place_id))
        status = _status(seat, connections)
        found.append(Place(place_id, name, player, seat, status, connections.is_there(who)))
    return found


def _status(seat: Seat | None, connections: Connections) -> str:
    if seat is None or not seat.used:
        return "Not joined"
    versions = connections.phones.get(seat.who, ())
    if connections.role != "hosting":
        return "Not known"
    if seat.who in connections.ahead:
        return "Has seen a later copy"
    if any(versions):
        return "Update your app to reach them" if max(versions) > 0 else "Must reload their page"
    if len(versions) > 1:
        return f"{len(versions)} connected"
    return "Connected" if versions else "Not connected"
