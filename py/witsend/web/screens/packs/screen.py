"""Packs: exporting one, and importing one with a preview."""

from witsend.sharing.files import read_pack, write_pack
from witsend.sharing.pack_import import items, take_pack
from witsend.sharing.packs import house_options, make_pack
from witsend.web.files import blaming_the_upload, offer, uploaded
from witsend.web.previews import still_open
from witsend.web.screens.packs.lines import pack_line
from witsend.web.visit import File, Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/packs")
def form(visit: Visit) -> Screen:
    state = visit.campaign.state
    counts = {
        "games": len(state.house.games),
        "horrors": len(state.horrors),
        "adventures": len(state.adventures),
        "tables": len(state.house.tables),
        "options": len(house_options(state.house)),
    }
    return Screen("packs/form.html", "Packs", {"counts": counts})


@routes.post("~/packs/export")
def export(visit: Visit) -> File:
    sorts, notes = visit.form.chosen("sorts"), visit.form.ticked("notes")
    pack = make_pack(visit.campaign.state, sorts, notes=notes)
    return offer(visit, f"{pack.name[:50]} pack", "json", write_pack(pack))


@routes.post("~/packs/import")
def read(visit: Visit) -> Go:
    with blaming_the_upload(visit):
        pack = read_pack(uploaded(visit))
        items(visit.campaign.state, pack)  # so that a pack that cannot fit is refused on this form
    visit.app.previews.pack = pack
    return visit.go("/packs/preview")


@routes.get("~/packs/preview")
def preview(visit: Visit) -> Screen | Go:
    if (pack := visit.app.previews.pack) is None:
        return visit.go("/packs")
    state = visit.campaign.state
    lines = [pack_line(item, state.house) for item in items(state, pack)]
    values = {"pack": pack, "lines": lines}
    return Screen("packs/preview.html", "Import this pack?", values, about=lines)


@routes.post("~/packs/preview")
def confirm(visit: Visit) -> Go:
    pack = still_open(visit.app.previews.pack)
    keys = {item.key for item in items(visit.campaign.state, pack) if visit.form.ticked(item.key)}
    entry = take_pack(visit.campaign, pack, keys)
    visit.app.previews.pack = None
    return visit.go("/horrors", f"{entry.title}. Undo takes it all back.")
