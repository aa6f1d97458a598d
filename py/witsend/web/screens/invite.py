"""Invite players: opening the live table, each seat's link, who is connected, and whispers."""

from typing import NamedTuple
from urllib.parse import urlsplit

from witsend.base.errors import Refused
from witsend.campaign.live import seating
from witsend.campaign.live.model import Relay, Seat
from witsend.players.seats import seat_link, topic_of
from witsend.web.charts.qr import qr_code
from witsend.web.live.status import Connections
from witsend.web.visit import File, Go, Routes, Screen, Visit

routes = Routes()
_WHOLE_TABLE = "table"  # in addresses, in place of a character's id


class Place(NamedTuple):
    """A row of the list: someone who has a seat, or could."""

    id: str
    name: str
    player: str
    seat: Seat | None
    status: str
    connected: bool


@routes.get("~/invite")
def table(visit: Visit) -> Screen:
    live = visit.campaign.prefs.live
    values: dict[str, object] = {"table": live, "site_relay": _site_relay(visit)}
    if not live.open:
        visit.form.fill(dict(live.relay or {}))
        return Screen("invite/closed.html", "Invite players", values)
    values["hearer"] = visit.query.get("to", "")
    return Screen("invite/open.html", "Invite players", values | _seating(visit))


@routes.post("~/invite/open")
def open_table(visit: Visit) -> Go:
    campaign, form = visit.campaign, visit.form
    relay = None
    if form.value("url").strip():
        relay = Relay.parse({name: form.value(name) for name in Relay.model_fields})
        if relay.url.startswith("ws:") and visit.app.live.site_relay.startswith("wss:"):
            raise Refused("This site can only use an encrypted relay, at a wss:// address.", "url")
    elif form.value("user") or form.value("password"):
        raise Refused("Give the relay’s address too, or empty the user and the password.", "url")
    _set_prefs(visit)
    moved = campaign.prefs.live.seats and relay != campaign.prefs.live.relay
    seating.set_relay(campaign, dict(relay) if relay else None)
    seating.open_table(campaign)
    news = "The relay has changed, so give everyone their link again." if moved else ""
    return visit.go("/invite", news)


@routes.post("~/invite/settings")
def settings(visit: Visit) -> Go:
    _set_prefs(visit)
    return visit.stay("Saved.")


@routes.post("~/invite/close")
def close_table(visit: Visit) -> Go:
    seating.close_table(visit.campaign)
    return visit.go("/invite", "The table is closed. The same links work when you open it again.")


@routes.post("~/invite/whisper")
def whisper(visit: Visit) -> Go:
    who = visit.form.value("to")
    if not who:
        raise Refused("Choose who hears it.", "to")
    seating.whisper(visit.campaign, who, visit.form.value("text"))
    return visit.stay(f"Whispered to {visit.campaign.state.character(who).name}.")


@routes.post("~/invite/seat/*/withdraw/*")
def withdraw(visit: Visit, who: str, whisper_id: str) -> Go:
    seating.withdraw_whisper(visit.campaign, who, whisper_id)
    return visit.stay("The whisper is off their page.")


@routes.get("~/invite/seat/*")
def seat(visit: Visit, place_id: str) -> Screen | Go:
    places = [place for place in _places(visit) if place.seat]
    ids = [place.id for place in places]
    if not visit.campaign.prefs.live.open or place_id not in ids:
        return visit.go("/invite")
    place, *later = places[ids.index(place_id) :]
    link = _link(visit, place_id)
    values = {"place": place, "following": later[:1], "link": link, "code": qr_code(link, "")}
    return Screen("invite/seat.html", place.name, values | _seating(visit))


@routes.post("~/invite/seat/*")
def invite(visit: Visit, place_id: str) -> Go:
    seating.invite(visit.campaign, _who(place_id))
    return visit.go(f"/invite/seat/{place_id}")


@routes.post("~/invite/seat/*/numbers")
def hide_numbers(visit: Visit, place_id: str) -> Go:
    seating.hide_numbers(visit.campaign, _who(place_id), hidden=visit.form.ticked("hidden"))
    return visit.stay("Saved.")


@routes.post("~/invite/seat/*/copy")
def copy_link(visit: Visit, place_id: str) -> File:
    return File("link.txt", "text/plain", _link(visit, place_id), "copy")


@routes.post("~/invite/seat/*/revoke")
def revoke(visit: Visit, place_id: str) -> Go:
    seating.revoke(visit.campaign, _who(place_id))
    return visit.go("/invite", "That link no longer works. Invite them again for a new one.")


def _set_prefs(visit: Visit) -> None:
    prefs, form = visit.campaign.prefs, visit.form
    visit.campaign.set_prefs(
        dice=form.value("dice", prefs.dice),
        hide_numbers=form.ticked("hide_numbers", prefs.hide_numbers),
    )


def _who(place_id: str) -> str | None:
    return None if place_id == _WHOLE_TABLE else place_id


def _connections(visit: Visit) -> Connections:
    known = visit.app.live.connections
    return known if known.campaign == visit.campaign_id else Connections()


def _site(visit: Visit) -> str:
    return _connections(visit).address or visit.request.site


def _site_relay(visit: Visit) -> str:
    """The name of the site's relay, or nothing if it runs where the site does."""
    return urlsplit(visit.app.live.site_relay).hostname or ""


def _link(visit: Visit, place_id: str) -> str:
    live = visit.campaign.prefs.live
    if (found := live.seat(_who(place_id))) is None:
        raise Refused("That seat has been revoked.")
    return seat_link(_site(visit), found, live.relay)


def _seating(visit: Visit) -> dict[str, object]:
    local = urlsplit(_site(visit)).hostname in ("127.0.0.1", "localhost")
    return {"places": _places(visit), "relay_link": _connections(visit).link, "local": local}


def _places(visit: Visit) -> list[Place]:
    """A retired character keeps a row while they have a seat, so that it can be revoked."""
    live = visit.campaign.prefs.live
    rows = [
        (one.id, one.name, one.player)
        for one in visit.campaign.state.characters
        if live.seat(one.id) or not (one.npc or one.retired)
    ]
    places = []
    for place_id, name, player in (*rows, (_WHOLE_TABLE, "The whole table", "")):
        found = live.seat(_who(place_id))
        places.append(Place(place_id, name, player, found, *_status(found, _connections(visit))))
    return places


def _status(found: Seat | None, connections: Connections) -> tuple[str, bool]:
    if found is None:
        return "No seat", False
    versions = connections.phones.get(topic_of(found.key), ())
    if connections.link != "connected":
        return "Not known", False
    if any(version > 0 for version in versions):
        return "Update your app to reach them", False
    if any(version < 0 for version in versions):
        return "Must reload their page", False
    if len(versions) > 1:
        return f"{len(versions)} connected", True
    return ("Connected", True) if versions else ("Not connected", False)
