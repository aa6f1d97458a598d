"""Things to put in packs and hand-offs."""

from random import Random

from support.campaigns import dread, party
from support.house import edit_row
from witsend.adventures.horrors import save_horror
from witsend.adventures.models.horror import SavedHorror

GHOUL = SavedHorror(id="ghoul", name="Ghoul", checks={"traveller": {"loss": "1/1d6"}}, notes="Shy")


def own_table(title, table_id="ours"):
    rows = [{"id": "one", "name": "Fog"}, {"id": "two", "name": "Rain"}]
    table = {"id": table_id, "title": title, "source": "Ours", "rows": rows}
    return {"system": "own", "table": table}


def prepared():
    """A Traveller campaign with one of everything that a pack holds."""
    campaign = party()
    campaign.set_house(campaign.state.house.revised(tables=[own_table("Weather")]), "Added")
    edit_row(campaign, "traveller", "numbers", "multiplier", value=6)
    campaign.set_options("fuzion", dial=4)
    save_horror(campaign, GHOUL)
    return campaign


def burden(campaign, who, conditions):
    """Each condition has 2,000 characters that do not compress."""
    for number in range(conditions):
        effect = Random(number).randbytes(1_000).hex()
        campaign.act(who, "add_condition", kind="trauma", effect=effect)


def scarred(campaign, source="", secret=False):
    """As `dread`, but no one has so many Sanity Points that a 20 passes."""
    for character in campaign.state.party:
        if character.system == "palladium":
            campaign.act(character.id, "edit", points=10)
    return dread(campaign, source, secret)
