"""Which horrors are secret, and what else is kept from players."""

from itertools import islice

from witsend.api import Campaign
from witsend.campaign.secrets.commands import show_anyway
from witsend.campaign.secrets.model import name_key
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()
_LOOKED_BACK = 100  # entries, for the horrors that were met in them


@routes.get("~/secrets")
def listing(visit: Visit) -> Screen:
    secrets = visit.campaign.state.secrets
    met = {name_key(name): name for name in _met(visit.campaign) if name}
    # A renamed horror is listed by the name that it has now.
    hidden = {name_key(name): name for name in map(secrets.latest_name, secrets.names)}
    values = {
        "hidden": sorted(hidden.values(), key=name_key),
        "met": [met[key] for key in sorted(met) if not secrets.covers(met[key])],
        "print_secrets": visit.app.settings.print_secrets,
    }
    return Screen("secrets_page.html", "Secrets", values)


def _met(campaign: Campaign) -> list[str]:
    state, entries = campaign.state, islice(campaign.history.newest(), _LOOKED_BACK)
    names = [cause for _, entry in entries for cause in entry.causes]
    for character in state.characters:
        names += [mark.cause for mark in character.mind.marks()]
        names += [habit.source for habit in character.mind.habits]
    return [*map(state.secrets.latest_name, names), *(horror.name for horror in state.horrors)]


@routes.post("~/secrets/conceal")
def conceal(visit: Visit) -> Go:
    field = "horror" if visit.form.value("horror") else "name"  # a button's, or typed
    return visit.stay(f"{visit.campaign.conceal(visit.form.value(field)).title}.")


@routes.post("~/secrets/reveal")
def reveal(visit: Visit) -> Go:
    return visit.stay(f"{visit.campaign.reveal(visit.form.value('horror')).title}.")


@routes.post("~/secrets/show")
def show(visit: Visit) -> Go:
    show_anyway(visit.campaign, visit.form.value("checksums").split())
    return visit.stay("Players get those words. The horror stays secret.")


@routes.post("~/secrets/settings")
def settings(visit: Visit) -> Go:
    visit.campaign.set_prefs(hide_numbers=visit.form.ticked("hide_numbers"))
    visit.app.configure(print_secrets=visit.form.ticked("printing"))
    return visit.stay("Saved.")
