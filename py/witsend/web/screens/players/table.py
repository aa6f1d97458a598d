"""The Players screen: opening and closing the live table, its relay, and taking it over."""

from urllib.parse import urlsplit

from witsend.base.errors import Refused
from witsend.campaign.live import seating
from witsend.campaign.live.model import Relay
from witsend.engine.clock import DAY
from witsend.players.joining import book_for_newcomers
from witsend.web.charts.qr import qr_code
from witsend.web.screens.players.places import is_local, places
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/players")
def screen(visit: Visit) -> Screen:
    table = visit.campaign.prefs.live
    values: dict[str, object] = {
        "table": table,
        # Nothing, if the relay runs where the site does.
        "site_relay": urlsplit(visit.app.live.site_relay).hostname or "",
        "game": visit.query.get("game") or book_for_newcomers(visit.campaign).id,
    }
    if not table.open:
        visit.form.fill(dict(table.relay or {}))
        return Screen("players/closed.html", "Players", values)
    link = visit.app.live.of(visit.campaign_id).join_link
    code = qr_code(link, "") if link else None
    values |= {"places": places(visit), "local": is_local(visit), "code": code}
    return Screen("players/open.html", "Players", values)


@routes.get("~/players/copies")
def copies(_visit: Visit) -> Screen:
    return Screen("players/copies.html", "Give a player a copy")


@routes.post("~/players")
def test_relay(visit: Visit) -> Screen:
    """The same screen, asking the page to try the relay that its form names."""
    relay = _typed_relay(visit)
    shown = screen(visit)
    return shown._replace(values={**shown.values, "testing": dict(relay or {})})


@routes.post("~/players/open")
def open_table(visit: Visit) -> Go:
    campaign, relay = visit.campaign, _typed_relay(visit)
    _set_prefs(visit)
    table = campaign.prefs.live
    moved = table.seats and relay != table.relay
    seating.set_relay(campaign, dict(relay) if relay else None)
    seating.open_table(campaign)
    joined = [bool(place.seat and place.seat.used) for place in places(visit)[:-1]]
    seating.set_door(campaign, is_open=bool(moved) or not (joined and all(joined)))
    news = "The relay has changed, so everyone must join again." if moved else ""
    return visit.go("/players", news)


@routes.post("~/players/settings")
def settings(visit: Visit) -> Go:
    _set_prefs(visit)
    return visit.stay("Saved.")


@routes.post("~/players/close")
def close_table(visit: Visit) -> Go:
    seating.close_table(visit.campaign)
    if visit.app.live.of(visit.campaign_id).role in ("behind", "elsewhere"):
        return visit.stay("The table is closed on this device. The phones were left as they are.")
    return visit.stay("The table is closed. The same seats work when you open it again.")


@routes.post("~/players/takeover")
def take_over(visit: Visit) -> Go:
    # Allow for another device's clock being ahead, but by a day at most, as a phone can claim any
    # time.
    now = (visit.request.now + 1) * 1000
    latest = min(visit.app.live.latest_elsewhere, now + DAY * 1000)
    seating.take_over(visit.campaign, max(now, latest))
    return visit.stay("The phones now follow this copy.")


def _typed_relay(visit: Visit) -> Relay | None:
    form = visit.form
    if form.value("url").strip():
        relay = Relay.parse({name: form.value(name) for name in Relay.model_fields})
        if relay.url.startswith("ws:") and visit.app.live.site_relay.startswith("wss:"):
            raise Refused("This site can only use an encrypted relay, at a wss:// address.", "url")
        return relay
    if form.value("user") or form.value("password"):
        raise Refused("Give the relay’s address too, or empty the user and the password.", "url")
    return None


def _set_prefs(visit: Visit) -> None:
    campaign, form = visit.campaign, visit.form
    if form.value("game") not in ("", book_for_newcomers(campaign).id):
        seating.set_game(campaign, form.value("game"))
    campaign.set_prefs(
        dice=form.value("dice", campaign.prefs.dice),
        hide_numbers=form.ticked("hide_numbers", campaign.prefs.hide_numbers),
    )
