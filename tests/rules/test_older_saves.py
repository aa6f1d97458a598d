"""Characters that format 1 saved in the middle of trouble play on by today's rules."""

from pathlib import Path

import pytest

from witsend import Campaign


@pytest.fixture
def campaign():
    return Campaign.load(Path(__file__).with_name("three-games-format-1.json").read_bytes())


def test_an_older_major_phobia_costs_4_and_an_older_heart_attack_resolves(campaign):
    sam = campaign.state.characters[0].id
    campaign.act(sam, "vigor", passed=True, rolls={"rounds": 1})
    campaign.advance(rounds=1)
    assert campaign.sheet(sam)["conditions"] == ["phobia"]
    entry = campaign.act(sam, "check", source="Ghoul", rolls={"fear": 7, "fear_wild": 2})
    assert "4 against 4, a success" in entry.words()


def test_older_stress_stays_until_relieved_and_an_older_secret_shock_counts(campaign):
    john = campaign.state.characters[1].id
    campaign.end_session(choices={john: {"name": "Hears the choir", "cost": 3}})
    assert campaign.sheet(john)["stress"] == 5 + 5
    assert campaign.state.character(john).mind.conditions[0].secret
    campaign.end_session()
    assert campaign.sheet(john)["stress"] == 5


def test_an_older_sedative_wears_off_to_numb_which_the_gm_can_rule_worse(campaign):
    wren = campaign.state.characters[2].id
    campaign.advance(hours=1)
    assert (campaign.sheet(wren)["npc"], campaign.sheet(wren)["conditions"]) == (True, ["numb"])
    campaign.act(wren, "collapse", kind="catatonic")
    assert campaign.sheet(wren)["conditions"] == ["catatonic"]
