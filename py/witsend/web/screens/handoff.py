"""Handing a character to another phone, and receiving one."""

import time
from contextlib import suppress
from typing import NamedTuple

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.sharing.files import write_handoff
from witsend.sharing.handoff import (
    Handoff,
    consider,
    copy_in,
    game_in,
    receive,
    send,
    typed_rules,
    version,
)
from witsend.sharing.links import read_link, read_link_or_file, write_link
from witsend.web.charts.qr import qr_code
from witsend.web.files import blaming_the_upload, offer
from witsend.web.previews import still_open
from witsend.web.visit import File, Go, Routes, Screen, Visit

routes = Routes()
_NEW = "new"


class Place(NamedTuple):
    """Somewhere that a character could go."""

    label: str
    hint: str
    campaign: Campaign
    campaign_id: str = ""
    update: bool = False


@routes.get("~/handoff/*")
def hand_over(visit: Visit, who: str) -> Screen:
    state = visit.campaign.state
    character = state.character(who)
    if state.secrets_in(*(rules := typed_rules(state, character))):
        values: dict[str, object] = {"character": character, "rules": rules}
        return Screen("handoff/held_back.html", f"A copy of {character.name}", values)
    handoff = _send(visit, who)
    link = write_link(visit.request.site, handoff)
    values = {
        "character": handoff.character,
        "has_link": bool(link),
        "with_rules": bool(handoff.games),
        "code": link and qr_code(*link),
    }
    return Screen("handoff/send.html", f"A copy of {handoff.character.name}", values)


@routes.post("~/handoff/*/link")
def copy_link(visit: Visit, who: str) -> File:
    link = write_link(visit.request.site, _send(visit, who))
    if link is None:
        raise Refused("This sheet is too long for a link. Send the file.")
    return File("link.txt", "text/plain", "".join(link), "copy")


@routes.post("~/handoff/*/file")
def export(visit: Visit, who: str) -> File:
    handoff = _send(visit, who)
    return offer(visit, handoff.character.name, "json", write_handoff(handoff))


@routes.get("/handoff")
def form(visit: Visit) -> Screen:
    previews = visit.app.previews
    if previews.link_refusal:
        visit.form.blame(Refused(previews.link_refusal, "text"))
        previews.link_refusal = ""
    return Screen("handoff/receive.html", "Receive a character")


@routes.post("/handoff")
def read(visit: Visit) -> Go:
    upload, text = visit.request.upload, visit.form.value("text").strip()
    with blaming_the_upload(visit):
        if upload is None and not text:
            raise Refused("Paste a link, or choose a file.")
        visit.app.previews.handoff = read_link_or_file(text if upload is None else upload)
    return Go("/handoff/preview")


@routes.get("/handoff/preview")
def preview(visit: Visit) -> Screen | Go:
    if (handoff := visit.app.previews.handoff) is None:
        return Go("/handoff", "That preview has closed. Open the link or the file again.")
    places = _places(visit, handoff)
    chosen = visit.form.value("to") if visit.form.value("to") in places else next(iter(places))
    place, result, obstacle = places[chosen], None, ""
    try:
        result = consider(
            place.campaign, handoff, update=place.update, take_rules=visit.form.ticked("take_rules")
        )
    except Refused as refused:
        obstacle = str(refused)
    values = {
        "character": result.character if result else handoff.character,
        "book": result and result.arrival.state.house.book(result.character.system),
        "places": places,
        "chosen": chosen,
        "result": result,
        "obstacle": obstacle,
        "seen": _copy_key(place, handoff),
    }
    title = f"Receive {handoff.character.name}?"
    return Screen("handoff/preview.html", title, values, about=handoff)


@routes.post("/handoff/preview")
def confirm(visit: Visit) -> Go:
    handoff = still_open(visit.app.previews.handoff)
    place = _places(visit, handoff).get(visit.form.value("to"))
    if place is None:
        raise Refused("That campaign has changed. Choose again.", "to")
    if place.update and visit.form.value("_seen") != _copy_key(place, handoff):
        raise Refused("That is not the copy that was previewed. Look again, then update.")
    campaign = visit.app.open(place.campaign_id).campaign if place.campaign_id else place.campaign
    entry = receive(
        campaign, handoff, update=place.update, take_rules=visit.form.ticked("take_rules")
    )
    campaign_id = place.campaign_id or visit.app.storage.add_copy(campaign, "copy").id
    visit.app.previews.handoff = None
    return Go(f"/c/{campaign_id}", f"{entry.title}.")


@routes.post("/handoff/cancel")
def cancel(visit: Visit) -> Go:
    visit.app.previews.handoff = None
    return Go("/")


@routes.get("/handoff/*")
def opened(visit: Visit, _data: str) -> Go:
    """Read a hand-off link, then go to another address, to take its data out of the address bar."""
    try:
        visit.app.previews.handoff = read_link(visit.request.url)
    except Refused as refused:
        visit.app.previews.link_refusal = str(refused)
        return Go("/handoff")
    return Go("/handoff/preview")


def _send(visit: Visit, who: str) -> Handoff:
    return send(visit.campaign, who, time.time_ns() // 10**6)


def _places(visit: Visit, handoff: Handoff) -> dict[str, Place]:
    """Where a character could go: updates, campaigns of their game, a new one, and the rest."""
    sent, storage = handoff.character, visit.app.storage
    updates, likely, others = {}, {}, {}
    for summary in storage.summaries():
        with suppress(Refused):  # a damaged campaign cannot take a character
            if summary.deleted:
                continue
            campaign = storage.open(summary.id).campaign
            add = Place(f"Add to {summary.name}", "", campaign, summary.id)
            if own := copy_in(campaign.state, handoff):
                label, hint = f"Update {own.name} in {summary.name}", "Your notes and secrets stay."
                updates[f"update-{summary.id}"] = add._replace(label=label, hint=hint, update=True)
                others[f"add-{summary.id}"] = add._replace(hint="As a second, separate character.")
            elif game_in(campaign.state, handoff) in campaign.state.systems:
                likely[f"add-{summary.id}"] = add
            else:
                others[f"add-{summary.id}"] = add
    fresh = Campaign(f"{sent.name[:100]}’s case file")
    return (
        updates | likely | {_NEW: Place("Start a new campaign", fresh.state.name, fresh)} | others
    )


def _copy_key(place: Place, handoff: Handoff) -> str:
    """A key for the copy as it is now: another tab may change it before the update."""
    own = copy_in(place.campaign.state, handoff)
    return f"{place.campaign_id}-{version(place.campaign.state, own)}" if own else ""
