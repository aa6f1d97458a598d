"""The stored summary of the journal's pages gives the scars that the pages themselves give."""

from functools import cache

import pytest

from witsend import Campaign
from witsend.campaign.madness.scars import SUMMARIZED, past_scars
from witsend.storage.campaigns import CampaignStorage
from witsend.storage.store import Store


def scar(campaign, who, name):
    """Three entries."""
    campaign.act(who, "add_condition", kind="trauma", name=name)
    campaign.advance(days=1)
    campaign.act(who, "remove_condition", condition=campaign.state.character(who).mind.serial)


@cache
def backup():
    campaign = Campaign("Long", seed=1)
    sam, kim = (campaign.add("traveller", name=name, end=9) for name in ("Sam", "Kim"))
    scar(campaign, kim, "Kim’s only")
    campaign.act(kim, "add_condition", kind="trauma", name="Kim’s last")
    for n in range(96):
        scar(campaign, sam, f"Scar {n}")
    return campaign.export()


class Saved:
    def __init__(self):
        self.items = {}
        self.id = CampaignStorage(Store(self.items)).add(Campaign.load(backup())).id
        self.sam, self.kim = (one.id for one in self.open().state.characters)

    def open(self):
        self.storage = CampaignStorage(Store(self.items))
        self.stored = self.storage.open(self.id)
        return self.stored.campaign

    def save(self):
        self.storage.save(self.stored)

    def keys(self, kind):
        return [key for key in self.items if f":1{kind}" in key]

    def fill_page(self):
        campaign = self.stored.campaign
        while len(campaign.history.pages) < 2:
            campaign.advance(days=1)
        self.save()


def names(campaign, who, most):
    return [scar.name for scar in past_scars(campaign, who, most)]


def test_the_latest_scars_are_known_without_reading_a_page():
    saved = Saved()
    saved.stored.campaign.act(saved.kim, "remove_condition", condition="trauma")
    saved.fill_page()
    plain = {who: past_scars(saved.open(), who) for who in (saved.sam, saved.kim)}
    assert len(plain[saved.sam]) == 96
    assert [scar.began.clock // 86_400 for scar in plain[saved.kim]] == [1, 0]

    saved.items |= dict.fromkeys(saved.keys("p"), "")
    campaign = saved.open()
    assert len(saved.keys("s")) == 1
    for who, scars in plain.items():
        assert past_scars(campaign, who, SUMMARIZED) == scars[:SUMMARIZED]


@pytest.mark.parametrize("damage", [None, "", "山"])
def test_without_its_summary_a_campaign_opens_saves_and_has_its_scars(damage):
    saved = Saved()
    [key] = saved.keys("s")
    del saved.items[key]
    saved.items |= {} if damage is None else {key: damage}
    campaign = saved.open()
    assert names(campaign, saved.kim, 5) == ["Kim’s only"]
    campaign.advance(days=1)
    saved.save()
    assert names(saved.open(), saved.kim, 5) == ["Kim’s only"]


def test_a_character_who_was_deleted_as_a_page_filled_comes_back_with_their_scars():
    saved = Saved()
    saved.stored.campaign.delete(saved.kim)
    saved.fill_page()
    campaign = saved.open()
    assert names(campaign, saved.sam, 1) == ["Scar 95"]
    while len(campaign.state.characters) < 2:
        campaign.undo()
    assert names(campaign, saved.kim, 5) == ["Kim’s only"]
