"""The screens that offer and receive a campaign. The page carries it (`live/transfer.js`)."""

import re
from contextlib import suppress
from urllib.parse import urlencode

from witsend.base.errors import Refused
from witsend.campaign.live.model import Relay
from witsend.storage.backups import read_backup
from witsend.web.charts.qr import qr_code
from witsend.web.files import uploaded
from witsend.web.previews import Offer
from witsend.web.screens.transfer.codes import LIFETIME, OWN_RELAY, new_code, read_code
from witsend.web.visit import File, Go, Routes, Screen, Visit

routes = Routes()
_TITLE = "Continue on another device"


@routes.get("~/transfer")
def offer(visit: Visit) -> Screen:
    """Offer the campaign under a new code. The code is kept only in memory, so a reload ends it."""
    previews, now, relay = visit.app.previews, visit.request.now, visit.campaign.prefs.live.relay
    made = previews.offer
    if not made or made.campaign_id != visit.campaign_id or made.ends <= now:
        code = new_code(own_relay=relay is not None)
        made = previews.offer = Offer(visit.campaign_id, code, now + LIFETIME)
    link = f"{visit.request.site}#{_address(made.code, relay)}"
    transfer = _for_the_page(made.code, relay, made.ends)
    transfer |= {"used": made.used, "from": f"{visit.base}/transfer/send"}
    values = {"transfer": transfer, "link": link, "qr": qr_code(link, "")}
    return Screen("transfer/offer.html", _TITLE, values)


@routes.post("~/transfer/again")
def offer_again(visit: Visit) -> Go:
    visit.app.previews.offer = None
    return visit.stay()


@routes.post("~/transfer/link")
def copy_link(visit: Visit) -> File:
    return File("link.txt", "text/plain", visit.form.value("link"), "copy")


@routes.post("~/transfer/send")
def send(visit: Visit) -> File:
    """The campaign as it is now, for the device that has brought the code."""
    made = visit.app.previews.offer
    asked = visit.campaign_id, visit.form.value("code")
    if not made or made.used or (made.campaign_id, made.code) != asked:
        raise Refused("That code is no longer offered.")
    visit.app.previews.offer = made._replace(used=True)
    return File("campaign.json", "application/json", visit.campaign.export())


@routes.get("/transfer")
def code_form(visit: Visit) -> Screen:
    return Screen("transfer/code.html", "Receive a campaign")


@routes.post("/transfer")
def enter_code(visit: Visit) -> Go:
    typed = visit.form.value("code")
    if link := re.search(r"#(/transfer/\S+)", typed):
        return Go(link[1])
    code = read_code(typed)
    return Go(_address(code, _own_relay(visit) if code.endswith(f"-{OWN_RELAY}") else None))


def _own_relay(visit: Visit) -> Relay:
    """The GM's own relay, from the most recently played campaign that has one."""
    storage = visit.app.storage
    for summary in sorted(storage.summaries(), key=lambda one: -(one.last_played or 0)):
        with suppress(Refused):
            relay = None if summary.deleted else storage.open(summary.id).campaign.prefs.live.relay
            if relay:
                return relay
    cause = "That code is on a relay of your own, which this device does not know. Use the link."
    raise Refused(cause, "code")


@routes.get("/transfer/*")
def receive(visit: Visit, code: str) -> Screen | Go:
    try:
        given = {key: visit.query[key] for key in Relay.model_fields if key in visit.query}
        relay = Relay.parse(given) if given else None
        transfer = _for_the_page(read_code(code), relay, visit.request.now + LIFETIME)
    except Refused:
        return Go("/transfer", "That link is damaged. Type the code instead.")
    return Screen("transfer/receive.html", "Receive a campaign", {"transfer": transfer})


@routes.post("/transfer/arrived")
def arrived(visit: Visit) -> Go:
    visit.app.previews.backup = read_backup(uploaded(visit))._replace(from_file=False)
    return Go("/backup/preview")


def _address(code: str, relay: Relay | None) -> str:
    query = f"?{urlencode(relay.model_dump(exclude_defaults=True))}" if relay else ""
    return f"/transfer/{code}{query}"


def _for_the_page(code: str, relay: Relay | None, ends: int) -> dict[str, object]:
    return {"code": code, "relay": relay and relay.model_dump(), "ends": ends}
