"""Exporting one campaign or all as a backup."""

from contextlib import suppress

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.campaign.journal.pages import page_has
from witsend.campaign.saves.opening import save_of
from witsend.campaign.saves.save import Save, write_backup
from witsend.campaign.saves.since_backup import note_backup
from witsend.storage.backups import write_rescue
from witsend.storage.store import BUDGET
from witsend.web.files import offer
from witsend.web.screens.backup.shared import routes
from witsend.web.visit import File, Go, Screen, Visit

_EXPORTED = {
    "download": "Download started. Check that the file is among your downloads.",
    "share": "Shared. Check that it has arrived.",
    "copy": "Copied. Paste it somewhere safe.",
}


@routes.get("/backup")
@routes.get("~/backup")
def backups(visit: Visit) -> Screen:
    summaries = [summary for summary in visit.app.storage.summaries() if not summary.deleted]
    used = min(100, -(-visit.app.store.used() * 100 // BUDGET))
    values = {"summaries": summaries, "used": used, "backup_file": visit.app.settings.backup_file}
    return Screen("backup/export.html", "Backups", values)


@routes.post("/backup/export")
def export(visit: Visit) -> File:
    """Export a backup. If any campaign is damaged, export the raw data of all instead."""
    storage, which = visit.app.storage, visit.form.value("which")
    summaries = [c for c in storage.summaries() if c.id == which or not (which or c.deleted)]
    if not summaries:
        raise Refused("There is no campaign to export.")
    try:
        text = write_backup(
            *(_checked_save(storage.open(summary.id).campaign) for summary in summaries)
        )
    except Refused:
        text = write_rescue(
            {k: v for summary in summaries for k, v in storage.raw(summary.id).items()}
        )
    title = summaries[0].name if len(summaries) == 1 else "wits end campaigns"
    ids = ",".join(summary.id for summary in summaries)
    return offer(visit, title, "json", text, f"/backup/done/{ids}")


def _checked_save(campaign: Campaign) -> Save:
    """A campaign's save, unless a piece of its journal will not unpack."""
    for page in campaign.history.pages:
        page_has(page, lambda _: False)
    for record in campaign.history.recent:
        record.json()
    return save_of(campaign)


@routes.post("/backup/done/*")
def exported(visit: Visit, ids: str) -> Go:
    """Record the backup once the page has handed the file over."""
    for campaign_id in ids.split(","):
        with suppress(Refused):
            note_backup(visit.app.open(campaign_id).campaign, visit.request.now)
    if (how := visit.query.get("how", "")) == "file":
        written = {"name": visit.form.value("name"), "written": visit.request.now}
        visit.app.configure(backup_file=written)
    return visit.stay(_EXPORTED.get(how, ""))


@routes.post("/backup/forget")
def forget_file(visit: Visit) -> Go:
    visit.app.configure(backup_file=None)
    return visit.stay("The file stays as it is, and will not be written again.")
