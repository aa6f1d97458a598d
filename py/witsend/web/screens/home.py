"""The list of campaigns: starting one, deleting one, and bringing one back."""

from witsend.campaign import Campaign
from witsend.campaign.state import SavedHorror
from witsend.systems.registry import GAMES, system
from witsend.systems.tables import THEMES
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("/")
def campaigns(visit: Visit) -> Screen:
    """With no campaigns, the page shows its own welcome, which needs no Python."""
    covers = visit.app.shelf.covers()
    return Screen("home.html", "Campaigns", {"covers": covers}) if covers else Screen("", "")


@routes.get("/home/new")
def new_form(visit: Visit) -> Screen:
    return Screen("new.html", "New campaign", {"themes": THEMES})


@routes.post("/home/new")
def new(visit: Visit) -> Go:
    campaign = Campaign(visit.form.value("name"))
    house = campaign.state.house.revised(themes_off=visit.form.chosen("themes_off"))
    campaign.state = campaign.state.but(house=house)
    system_id = visit.form.value("system")
    system(system_id)
    return Go(f"/c/{visit.app.shelf.add(campaign).id}/add/{system_id}")


@routes.post("/home/sample")
def sample(visit: Visit) -> Go:
    system_id = visit.form.value("sample", next(iter(GAMES)))
    rules = system(system_id)
    campaign = Campaign(f"Sample: {GAMES[system_id]}")
    horrors = tuple(
        SavedHorror.parse({"id": campaign.new_id(), "name": name, "checks": {system_id: check}})
        for name, check in rules.sample_horrors.items()
    )
    campaign.state = campaign.state.but(horrors=horrors)
    for name, inputs in rules.sample_party.items():
        campaign.add(system_id, name=name, **inputs)
    return Go(f"/c/{visit.app.shelf.add(campaign).id}")


@routes.post("/home/theme")
def theme(visit: Visit) -> Go:
    visit.app.configure(theme=visit.form.value("theme"))
    return visit.back()


@routes.post("/home/*/delete")
def delete(visit: Visit, campaign_id: str) -> Go:
    volume = visit.app.open(campaign_id)
    volume.deleted = visit.request.now
    return Go("/", f"{volume.campaign.state.name} is deleted. You can bring it back here.")


@routes.post("/home/*/restore")
def restore(visit: Visit, campaign_id: str) -> Go:
    visit.app.open(campaign_id).deleted = None
    return Go(f"/c/{campaign_id}")


@routes.post("/home/*/erase")
def erase(visit: Visit, campaign_id: str) -> Go:
    """Another tab may have brought the campaign back since this screen was drawn."""
    covers = {cover.id: cover for cover in visit.app.shelf.covers()}
    cover = covers.get(campaign_id)
    if cover is None or (cover.readable and not cover.deleted and not visit.form.has("damaged")):
        return Go("/", "That campaign is no longer among the deleted, so it was left alone.")
    visit.app.erase(campaign_id)
    return Go("/", f"{cover.name} is erased for good.")
