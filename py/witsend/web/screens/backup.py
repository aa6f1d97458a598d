"""Backups: exporting one campaign or all, and importing with a preview."""

from contextlib import suppress
from typing import NamedTuple

from witsend.campaign import Campaign
from witsend.campaign.save import Save, write_backup
from witsend.errors import Refused
from witsend.storage.backups import read_backup, write_rescue
from witsend.storage.store import BUDGET
from witsend.web.files import blaming_what_was_brought, brought, offer
from witsend.web.visit import File, Go, Routes, Screen, Visit

routes = Routes()


class Arrivals(NamedTuple):
    """The campaigns in a file, waiting for the GM's word."""

    campaigns: list[Campaign]


@routes.get("/backup")
@routes.get("~/backup")
def backups(visit: Visit) -> Screen:
    covers = [cover for cover in visit.app.shelf.covers() if not cover.deleted]
    values = {"covers": covers, "used": min(100, -(-visit.app.store.used() * 100 // BUDGET))}
    return Screen("backup.html", "Backups", values)


@routes.post("/backup/export")
def export(visit: Visit) -> File:
    """A damaged campaign is never left out: with one, the file holds the raw data of all."""
    shelf, which = visit.app.shelf, visit.form.value("which")
    covers = [c for c in shelf.covers() if c.id == which or not (which or c.deleted)]
    if not covers:
        raise Refused("There is no campaign to export.")
    try:
        text = write_backup(*(_whole(shelf.open(cover.id).campaign) for cover in covers))
    except Refused:
        text = write_rescue({k: v for cover in covers for k, v in shelf.raw(cover.id).items()})
    title = covers[0].name if len(covers) == 1 else "wits end campaigns"
    done = f"/backup/done/{','.join(cover.id for cover in covers)}?{visit.form.value('_how')}=true"
    return offer(visit, title, "json", text, done)


def _whole(campaign: Campaign) -> Save:
    """A save that is sure to import again."""
    for parcel in campaign.history.pages + campaign.history.recent:
        parcel.json()
    return campaign.save()


@routes.post("/backup/done/*")
def exported(visit: Visit, ids: str) -> Go:
    for campaign_id in ids.split(","):
        with suppress(Refused):
            campaign = visit.app.open(campaign_id).campaign
            campaign.prefs = campaign.prefs.but(backed_up=visit.request.now)
    copied = "copy" in visit.query
    return visit.back("Copied. Paste it somewhere safe." if copied else "Backed up.")


@routes.get("/backup/import")
def import_form(visit: Visit) -> Screen:
    return Screen("import.html", "Import a backup")


@routes.post("/backup/import")
def read(visit: Visit) -> Go:
    with blaming_what_was_brought(visit):
        visit.app.staged = Arrivals(read_backup(brought(visit)))
    return Go("/backup/preview")


@routes.get("/backup/preview")
def preview(visit: Visit) -> Screen | Go:
    if not isinstance(visit.app.staged, Arrivals):
        return Go("/backup/import")
    values = {"arrivals": visit.app.staged.campaigns, "taken": _names(visit)}
    return Screen("import_preview.html", "Import these?", values)


@routes.post("/backup/preview")
def confirm(visit: Visit) -> Go:
    """An import only ever adds."""
    arrivals = enumerate(visit.staged(Arrivals).campaigns)
    chosen = [campaign for index, campaign in arrivals if visit.form.ticked(f"take{index}")]
    if not chosen:
        raise Refused("Tick at least one campaign.")
    taken = _names(visit)
    for campaign in chosen:
        if campaign.state.name in taken:
            _rename_copy(campaign)
    volumes = [visit.app.shelf.add(campaign) for campaign in chosen]
    visit.app.staged = None
    return Go(f"/c/{volumes[0].id}" if len(volumes) == 1 else "/", "Imported.")


def _rename_copy(campaign: Campaign) -> None:
    """Through the journal, so that undoing an earlier change of name still works."""
    state = campaign.state.but(name=f"{campaign.state.name[:100]} (imported)")
    prefs, campaign.prefs = campaign.prefs, campaign.prefs.but(pending=None)
    campaign.commit(state, "prep", f"The campaign is now called {state.name}")
    campaign.prefs = prefs


def _names(visit: Visit) -> set[str]:
    return {cover.name for cover in visit.app.shelf.covers() if not cover.deleted}
