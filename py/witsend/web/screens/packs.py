"""Packs: exporting one, and importing one with a preview. `horrors` routes to these."""

from witsend.engine.registry import system
from witsend.sharing.files import read_pack, write_pack
from witsend.sharing.packs import Item, Pack, house_options, items, make_pack, take_pack
from witsend.web.files import blaming_the_upload, offer, uploaded
from witsend.web.visit import File, Go, Screen, Visit


def form(visit: Visit) -> Screen:
    state = visit.campaign.state
    counts = {
        "horrors": len(state.horrors),
        "tables": len(state.house.tables),
        "options": len(house_options(state.house)),
    }
    return Screen("horrors/pack.html", "Packs", {"counts": counts})


def export(visit: Visit) -> File:
    sorts, notes = visit.form.chosen("sorts"), visit.form.ticked("notes")
    pack = make_pack(visit.campaign.state, sorts, notes=notes)
    return offer(visit, f"{pack.name[:50]} pack", "json", write_pack(pack))


def read(visit: Visit) -> Go:
    with blaming_the_upload(visit):
        visit.app.staged = read_pack(uploaded(visit))
    return visit.go("/horrors/pack/preview")


def preview(visit: Visit) -> Screen | Go:
    pack = visit.app.staged
    if not isinstance(pack, Pack):
        return visit.go("/horrors/pack")
    found = items(visit.campaign.state, pack)
    values = {"pack": pack, "found": found, "changed_options": _changed_options}
    return Screen("horrors/pack_preview.html", "Import this pack?", values)


def confirm(visit: Visit) -> Go:
    pack = visit.staged(Pack)
    keys = {item.key for item in items(visit.campaign.state, pack) if visit.form.ticked(item.key)}
    entry = take_pack(visit.campaign, pack, keys)
    visit.app.staged = None
    return visit.go("/horrors", f"{entry.title}. Undo takes it all back.")


def _changed_options(item: Item) -> str:
    options = system(item.system).options
    old = item.old or dict(options())
    return ", ".join(
        f"{options.label(name)}: {_setting(old[name])} → {_setting(new)}"
        for name, new in item.new.items()
        if new != old[name]
    )


def _setting(value: object) -> object:
    return ("on" if value else "off") if isinstance(value, bool) else value
