"""A save that will not open. It is never written to: it can be copied from, or downloaded."""

from witsend.base.errors import Refused
from witsend.campaign.journal.compressed import Damaged
from witsend.campaign.saves.save import Newer
from witsend.storage.backups import write_rescue
from witsend.storage.recovery import recover
from witsend.web.files import offer
from witsend.web.visit import File, Go, Routes, Screen, Visit

routes = Routes()


@routes.get("/damaged/*")
def damaged(visit: Visit, campaign_id: str) -> Screen | Go:
    try:
        visit.app.storage.open(campaign_id).campaign.history.verify()
    except (Damaged, Newer) as cause:
        newer = isinstance(cause, Newer)
        found = None if newer else recover(visit.app.store, campaign_id)
        title = "Saved by a newer version" if newer else "This save is damaged"
        values = {"id": campaign_id, "cause": str(cause), "found": found, "newer": newer}
        return Screen("damaged.html", title, values)
    return Go("/", "That campaign is sound.")


@routes.post("/damaged/*/recover")
def play_on(visit: Visit, campaign_id: str) -> Go:
    if (found := recover(visit.app.store, campaign_id)) is None:
        raise Refused("Nothing in that save can be read with certainty.")
    campaign = found.campaign
    campaign.set_prefs(backed_up=None, backed_up_to=None)
    stored = visit.app.storage.add_copy(campaign, "recovered", always=True)
    return Go(f"/c/{stored.id}", "This is a copy of what could be read.")


@routes.post("/damaged/*/raw")
def raw(visit: Visit, campaign_id: str) -> File:
    return offer(visit, "wits end rescue", "json", write_rescue(visit.app.storage.raw(campaign_id)))
