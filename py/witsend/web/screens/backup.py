"""Backups: exporting one campaign or all, and importing with a preview."""

from contextlib import suppress
from typing import NamedTuple

from witsend.api import Campaign
from witsend.base.errors import Refused
from witsend.campaign.save import Save, write_backup
from witsend.storage.backups import read_backup, write_rescue
from witsend.storage.store import BUDGET
from witsend.web.files import blaming_the_upload, offer, uploaded
from witsend.web.visit import File, Go, Routes, Screen, Visit

routes = Routes()


class BackupPreview(NamedTuple):
    """The campaigns in a file, waiting for the GM's word."""

    campaigns: list[Campaign]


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
        text = write_backup(*(_whole(storage.open(summary.id).campaign) for summary in summaries))
    except Refused:
        text = write_rescue(
            {k: v for summary in summaries for k, v in storage.raw(summary.id).items()}
        )
    title = summaries[0].name if len(summaries) == 1 else "wits end campaigns"
    ids = ",".join(summary.id for summary in summaries)
    done = f"/backup/done/{ids}?{visit.form.value('_how')}=true"
    return offer(visit, title, "json", text, done)


def _whole(campaign: Campaign) -> Save:
    """A save that is sure to import again."""
    for piece in campaign.history.pages + campaign.history.recent:
        piece.json()
    return campaign.save()


@routes.post("/backup/done/*")
def exported(visit: Visit, ids: str) -> Go:
    for campaign_id in ids.split(","):
        with suppress(Refused):
            campaign = visit.app.open(campaign_id).campaign
            campaign.set_prefs(backed_up=visit.request.now)
    copied = "copy" in visit.query
    return visit.back("Copied. Paste it somewhere safe." if copied else "Backed up.")


@routes.get("/backup/import")
def import_form(visit: Visit) -> Screen:
    return Screen("import.html", "Import a backup")


@routes.post("/backup/import")
def read(visit: Visit) -> Go:
    with blaming_the_upload(visit):
        visit.app.staged = BackupPreview(read_backup(uploaded(visit)))
    return Go("/backup/preview")


@routes.get("/backup/preview")
def preview(visit: Visit) -> Screen | Go:
    if not isinstance(visit.app.staged, BackupPreview):
        return Go("/backup/import")
    values = {"arrivals": visit.app.staged.campaigns, "taken": _names(visit)}
    return Screen("import_preview.html", "Import these?", values)


@routes.post("/backup/preview")
def confirm(visit: Visit) -> Go:
    """An import only ever adds."""
    arrivals = enumerate(visit.staged(BackupPreview).campaigns)
    chosen = [campaign for index, campaign in arrivals if visit.form.ticked(f"take{index}")]
    if not chosen:
        raise Refused("Tick at least one campaign.")
    taken = _names(visit)
    for campaign in chosen:
        if campaign.state.name in taken:
            _rename_copy(campaign)
    added = [visit.app.storage.add(campaign) for campaign in chosen]
    visit.app.staged = None
    return Go(f"/c/{added[0].id}" if len(added) == 1 else "/", "Imported.")


def _rename_copy(campaign: Campaign) -> None:
    """Through the journal, so that undoing an earlier change of name still works."""
    state = campaign.state.but(name=f"{campaign.state.name[:100]} (imported)")
    campaign.commit(state, "prep", f"The campaign is now called {state.name}")


def _names(visit: Visit) -> set[str]:
    return {summary.name for summary in visit.app.storage.summaries() if not summary.deleted}
