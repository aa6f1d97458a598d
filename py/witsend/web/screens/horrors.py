"""Saved horrors: the list, and the form for one."""

from witsend.adventures.horrors import delete_horror, save_horror, saved_horror
from witsend.base.errors import Refused
from witsend.base.typed import folded
from witsend.campaign.horror import Horror, SavedHorror
from witsend.engine.games import GAMES
from witsend.engine.running import read_check
from witsend.web.rendering import describe
from witsend.web.screens import packs
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()
routes.get("~/horrors/pack")(packs.form)
routes.post("~/horrors/pack/export")(packs.export)
routes.post("~/horrors/pack/import")(packs.read)
routes.get("~/horrors/pack/preview")(packs.preview)
routes.post("~/horrors/pack/preview")(packs.confirm)


@routes.get("~/horrors")
def listing(visit: Visit) -> Screen:
    horrors = sorted(visit.campaign.state.horrors, key=lambda horror: folded(horror.name))
    values = {"horrors": horrors, "unsaved": _unsaved(visit)}
    return Screen("horrors/list.html", "Saved horrors", values)


@routes.get("~/horrors/new")
def new_form(visit: Visit) -> Screen:
    recent = _unsaved(visit).get(visit.query.get("from", ""))
    return _form(visit, "New horror", recent, "/horrors/new")


@routes.get("~/horrors/edit/*")
def edit_form(visit: Visit, horror_id: str) -> Screen:
    horror = saved_horror(visit.campaign.state, horror_id)
    visit.form.fill({"notes": horror.notes})
    return _form(visit, horror.name, horror, f"/horrors/edit/{horror_id}")


@routes.post("~/horrors/new")
def new(visit: Visit) -> Go:
    return _save(visit, visit.campaign.new_id())


@routes.post("~/horrors/edit/*")
def edit(visit: Visit, horror_id: str) -> Go:
    return _save(visit, saved_horror(visit.campaign.state, horror_id).id)


@routes.post("~/horrors/delete/*")
def delete(visit: Visit, horror_id: str) -> Go:
    entry = delete_horror(visit.campaign, horror_id)
    return visit.go("/horrors", f"{entry.title}. Undo brings it back.")


def _unsaved(visit: Visit) -> dict[str, Horror]:
    """The recent horrors that have a name, but are not saved."""
    saved = {folded(horror.name) for horror in visit.campaign.state.horrors}
    return {
        h.name: h for h in visit.campaign.prefs.recent if h.name and folded(h.name) not in saved
    }


def _form(visit: Visit, title: str, horror: Horror | None, action: str) -> Screen:
    """The games in play come first, then any others that the horror has numbers for."""
    in_play, checks = visit.campaign.state.systems, horror.checks if horror else {}
    games = [*dict.fromkeys([*in_play, *(game for game in checks if game in GAMES)])]
    if horror:
        visit.form.fill({"name": horror.name, "secret": horror.secret})
    briefs = {}
    for game in games if in_play else GAMES:
        part = visit.form.at(game)
        # Once its fields are on the page, one that is not sent was cleared, and stays so.
        if not part.has("_drawn"):
            part.fill(checks.get(game, {}))
        part.fill({"_in": game in (checks if horror else in_play)})
        ticked = part.ticked("_in")
        briefs[game] = describe(visit.campaign.book(game), part.data())[1] if ticked else ""
    saved = horror if isinstance(horror, SavedHorror) else None
    return Screen("horrors/form.html", title, {"briefs": briefs, "action": action, "saved": saved})


def _save(visit: Visit, horror_id: str) -> Go:
    campaign, form = visit.campaign, visit.form
    given = {
        "name": form.value("name"),
        "notes": form.value("notes"),
        "secret": form.ticked("secret"),
    }
    horror, checks = SavedHorror.parse({"id": horror_id, **given}), {}
    for game in GAMES:
        if (part := form.at(game)).ticked("_in"):
            try:
                read_check(campaign.book(game), part.data())
            except Refused as refused:
                part.blame(refused)  # another game may have a field of the same name
                raise Refused(f"{GAMES[game]}: {refused}") from None
            checks[game] = part.data()
    horror = horror.revised(checks=checks)
    if horror in campaign.state.horrors:
        return visit.go("/horrors", "Nothing changed.")
    return visit.go("/horrors", f"{save_horror(campaign, horror).title}.")
