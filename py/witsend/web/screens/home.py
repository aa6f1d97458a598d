"""The list of campaigns: starting one, deleting one, and bringing one back."""

from witsend.api import Campaign
from witsend.engine.games import GAMES
from witsend.engine.tables import THEMES
from witsend.rules_text.starters import starters
from witsend.web.sample.party import sample_party
from witsend.web.screens.common.game_choice import first_screen
from witsend.web.visit import Go, Routes, Screen, Visit

routes = Routes()


@routes.get("/")
def campaigns(visit: Visit) -> Screen:
    """List the campaigns. With none, the page shows its own welcome, which needs no Python."""
    summaries = visit.app.storage.summaries()
    return (
        Screen("home.html", "Campaigns", {"summaries": summaries}) if summaries else Screen("", "")
    )


@routes.get("/home/new")
@routes.get("/home/new/*")
def new_form(visit: Visit, choice: str = "") -> Screen:
    """The form for a new campaign. `choice` is the game whose rules page the GM came from."""
    values = {"themes": THEMES, "starters": starters(), "choice": choice}
    return Screen("new.html", "New campaign", values)


@routes.post("/home/new")
def new(visit: Visit) -> Go:
    campaign = Campaign(visit.form.value("name"), themes_off=visit.form.chosen("themes_off"))
    screen = first_screen(campaign, visit.form.value("system"))
    return Go(f"/c/{visit.app.storage.add(campaign).id}{screen}")


@routes.post("/home/sample")
def sample(visit: Visit) -> Go:
    from witsend.web.sample.story import play_story  # the list of campaigns does without it

    choice = visit.form.value("sample", visit.form.value("system", next(iter(GAMES))))
    campaign = sample_party(choice, visit.form.chosen("themes_off"))
    play_story(campaign)
    return Go(f"/c/{visit.app.storage.add(campaign).id}")


@routes.post("/home/theme")
def theme(visit: Visit) -> Go:
    visit.app.configure(theme=visit.form.value("theme"))
    return visit.stay()


@routes.post("/home/*/delete")
def delete(visit: Visit, campaign_id: str) -> Go:
    stored = visit.app.open(campaign_id)
    stored.deleted = visit.request.now
    return Go("/", f"{stored.campaign.state.name} is deleted. You can bring it back here.")


@routes.post("/home/*/restore")
def restore(visit: Visit, campaign_id: str) -> Go:
    visit.app.storage.bring_back(visit.app.open(campaign_id))
    return Go(f"/c/{campaign_id}")


@routes.post("/home/*/erase")
def erase(visit: Visit, campaign_id: str) -> Go:
    """Erase a deleted campaign, unless another tab has brought it back meanwhile."""
    summaries = {summary.id: summary for summary in visit.app.storage.summaries()}
    summary = summaries.get(campaign_id)
    if summary is None or (
        summary.readable and not summary.deleted and not visit.form.has("damaged")
    ):
        return Go("/", "That campaign is no longer among the deleted, so it was left alone.")
    visit.app.erase(campaign_id)
    return Go("/", f"{summary.name} is erased for good.")
