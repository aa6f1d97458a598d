"""A collapse that a sedative has lifted is remembered across a page of the journal."""

from support.playing import Solo
from witsend.campaign.madness.scars import past_scars
from witsend.storage.campaigns import CampaignStorage
from witsend.storage.store import Store


def test_a_collapse_that_stays_away_after_a_reload_is_a_scar():
    sam, items = Solo("cortex", willpower=6, intelligence=6), {}
    sam.act("edit", stress=12)
    sam.act("sedate", die=12, hours=8, rolls={"sedative_stress": 12})
    while not sam.campaign.history.pages:
        sam.campaign.advance(rounds=1)
    stored = CampaignStorage(Store(items)).add(sam.campaign)
    campaign = CampaignStorage(Store(items)).open(stored.id).campaign
    assert past_scars(campaign, sam.id, 5) == []

    campaign.act(sam.id, "edit", willpower=12, intelligence=12, stress=0)
    campaign.advance(hours=8)
    assert [scar.name for scar in past_scars(campaign, sam.id, 5)] == ["Numb"]
