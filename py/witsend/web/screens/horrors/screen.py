"""Saved horrors: the list, and the form for one."""

from witsend.adventures.horrors import delete_horror, named, save_horror, saved_horror
from witsend.adventures.models.horror import Horror, SavedHorror
from witsend.base.typed import folded
from witsend.web.screens.horrors import numbers as horror_numbers
from witsend.web.screens.horrors import whisper_rows
from witsend.web.screens.horrors.party_odds import PartyOdds
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("~/horrors")
def listing(visit: Visit) -> Screen:
    horrors = sorted(visit.campaign.state.horrors, key=lambda horror: folded(horror.name))
    values = {"horrors": horrors, "unsaved": _unsaved(visit)}
    return Screen("horrors/list.html", "Saved horrors", values)


@routes.get("~/horrors/new")
def new_form(visit: Visit) -> Screen:
    return _form(
        visit,
        "New horror",
        _unsaved(visit).get(visit.query.get("from", ""), Horror()),
        "/horrors/new",
    )


@routes.get("~/horrors/edit/*")
def edit_form(visit: Visit, horror_id: str) -> Screen:
    horror = saved_horror(visit.campaign.state, horror_id)
    visit.form.fill({"notes": horror.notes})
    return _form(visit, "Saved horror", horror, f"/horrors/edit/{horror_id}")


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
    """The recent horrors that are named but not saved, by position: no address holds a name."""
    state, recent = visit.campaign.state, enumerate(visit.campaign.prefs.recent)
    return {str(place): one for place, one in recent if one.name and not named(state, one.name)}


def _form(visit: Visit, title: str, horror: Horror, action: str) -> Screen:
    form, odds = visit.form, PartyOdds(visit.campaign)
    saved = horror if isinstance(horror, SavedHorror) else None
    form.fill({"name": horror.name, "public_name": horror.public_name, "line": horror.line})
    is_secret = visit.campaign.state.secrets.covers(saved.name if saved else form.value("name"))
    if is_secret and not form.ticked("_was_secret"):
        # So that a secret is revealed only by unticking a box that the GM saw.
        form.values["secret"] = ["true"]
    numbers = horror_numbers.fill(visit, horror, odds)
    values = {"numbers": numbers, "action": action, "saved": saved, "is_secret": is_secret}
    whispers = whisper_rows.fill(visit, saved.whispers if saved else ())
    return Screen("horrors/form.html", title, {**values, **whispers}, odds.job())


def _save(visit: Visit, horror_id: str) -> Go:
    campaign, form, before = visit.campaign, visit.form, visit.campaign.state
    given = {
        "name": form.value("name"),
        "notes": form.value("notes"),
        "secret": form.ticked("secret"),
        "public_name": form.value("public_name"),
        "line": form.value("line"),
        "whispers": whisper_rows.read(visit),
    }
    horror = SavedHorror.parse({"id": horror_id, **given})
    horror = horror.revised(**horror_numbers.read(visit))
    revealing = form.ticked("_was_secret") and not horror.secret
    entry = save_horror(campaign, horror, revealing=revealing)
    if campaign.state is before:
        return visit.go("/horrors", "Nothing changed.")
    return visit.go("/horrors", f"{entry.title}{', and revealed' if revealing else ''}.")
