"""Backups: exporting one campaign or all, and importing with a preview."""

from contextlib import suppress

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.campaign.journal.pages import page_has
from witsend.campaign.saves.opening import save_of
from witsend.campaign.saves.save import Save, write_backup
from witsend.storage.backups import read_backup, write_rescue
from witsend.storage.store import BUDGET
from witsend.web.files import blaming_the_upload, offer, uploaded
from witsend.web.previews import still_open
from witsend.web.visit import File, Go, Routes, Screen, Visit

routes = Routes()
_EXPORTED = {
    "download": "Download started. Check that the file is among your downloads.",
    "share": "Shared. Check that it has arrived.",
    "copy": "Copied. Paste it somewhere safe.",
}


@routes.get("/backup")
@routes.get("~/backup")
def backups(visit: Visit) -> Screen:
    summaries = [summary for summary in visit.app.storage.summaries() if not summary.deleted]
    values = {"summaries": summaries, "used": min(100, -(-visit.app.store.used() * 100 // BUDGET))}
    return Screen("backup.html", "Backups", values)


@routes.post("/backup/export")
def export(visit: Visit) -> File:
    """A damaged campaign is never left out: with one, the file holds the raw data of all."""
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
    """The page has passed the file on. It cannot see whether the file was then kept."""
    for campaign_id in ids.split(","):
        with suppress(Refused):
            campaign = visit.app.open(campaign_id).campaign
            campaign.set_prefs(backed_up=visit.request.now)
    return visit.stay(_EXPORTED.get(visit.query.get("how", ""), _EXPORTED["download"]))


@routes.get("/backup/import")
def import_form(visit: Visit) -> Screen:
    return Screen("import.html", "Import a backup")


@routes.post("/backup/import")
def read(visit: Visit) -> Go:
    with blaming_the_upload(visit):
        visit.app.previews.backup = read_backup(uploaded(visit))
    return Go("/backup/preview")


@routes.get("/backup/preview")
def preview(visit: Visit) -> Screen | Go:
    if (contents := visit.app.previews.backup) is None:
        return Go("/backup/import")
    taken = {one.name.casefold() for one in visit.app.storage.summaries() if not one.deleted}
    values = {"contents": contents, "taken": taken}
    return Screen("import_preview.html", "Import these?", values, about=id(contents))


@routes.post("/backup/preview")
def confirm(visit: Visit) -> Go:
    """An import only ever adds."""
    offered = enumerate(still_open(visit.app.previews.backup).importable)
    chosen = [one for index, one in offered if visit.form.ticked(f"take{index}")]
    if not chosen:
        raise Refused("Tick at least one campaign.")
    added = []
    for campaign, _, losses in chosen:
        campaign.set_prefs(backed_up=visit.request.now)  # the file holds it just as it is now
        recovered = losses is not None
        word = "recovered" if recovered else "imported"
        added.append(visit.app.storage.add_copy(campaign, word, always=recovered))
    visit.app.previews.backup = None
    return Go(f"/c/{added[0].id}" if len(added) == 1 else "/", "Imported.")
